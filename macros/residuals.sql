{# What two rates over the same clusters share, for differences and for corrected rates. #}

{# The correlation of two rates' residuals, from the sum of their products; 0 where undefined. #}
{% macro residual_correlation(products, squares_a, squares_b) -%}
    coalesce({{ products }} / nullif(sqrt({{ squares_a }} * {{ squares_b }}), 0), 0e0)
{%- endmacro %}


{# A positive correlation is shrunk, so that a difference of near-identical rates keeps a width. #}
{% macro shrunk(correlation, n_clusters) -%}
    case when {{ correlation }} > 0 then {{ correlation }} * {{ n_clusters }} / ({{ n_clusters }} + 4) else {{ correlation }} end
{%- endmacro %}


{#
    The limits of a - b, as the columns NAME_low and NAME_high (Newcombe 1998, method 10). Each of the
    two rates is given as its value and what the names of its limits start with.
#}
{% macro difference_limits(a, b, correlation, name) -%}
    {%- for end, other_end, sign in [('low', 'high', '-'), ('high', 'low', '+')] %}
    {%- set of_a = 'abs(' ~ a[0] ~ ' - ' ~ a[1] ~ '_' ~ end ~ ')' %}
    {%- set of_b = 'abs(' ~ b[0] ~ ' - ' ~ b[1] ~ '_' ~ other_end ~ ')' %}
    case
        when {{ of_a }} + {{ of_b }} is not null then {{ a[0] }} - {{ b[0] }} {{ sign }} sqrt(greatest(
            power({{ of_a }}, 2) + power({{ of_b }}, 2) - 2 * {{ correlation }} * {{ of_a }} * {{ of_b }}, 0e0
        ))
    end as {{ name }}_{{ end }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
