{# What two rates over the same clusters share, for differences and for corrected rates. #}

{# How far a cluster's successes `y` lie from what the rate expects of its weight `n`; NULL without weight. #}
{% macro residual(y, n, rate) -%}
    case when {{ n }} > 0 then {{ y }} - {{ rate }} * {{ n }} end
{%- endmacro %}


{# The correlation of two rates' residuals, from the sum of their products; 0 where undefined. #}
{% macro residual_correlation(products, squares_a, squares_b) -%}
    coalesce({{ products }} / nullif(sqrt({{ squares_a }} * {{ squares_b }}), 0), 0e0)
{%- endmacro %}


{# A positive correlation is shrunk, so that a difference of near-identical rates keeps a width. #}
{% macro shrunk(correlation, n_clusters) -%}
    case when {{ correlation }} > 0 then {{ correlation }} * {{ n_clusters }} / ({{ n_clusters }} + 4) else {{ correlation }} end
{%- endmacro %}


{# The distance from a difference to one of its limits (Newcombe 1998, method 10). #}
{% macro combined_distance(a, b, correlation) -%}
    case
        when {{ a }} + {{ b }} is not null
            then sqrt(greatest(power({{ a }}, 2) + power({{ b }}, 2) - 2 * {{ correlation }} * ({{ a }}) * ({{ b }}), 0e0))
    end
{%- endmacro %}
