-- One row per slice: the paired interval of hint_effect, from the two rates whose difference it is.
{% set slice = slice_key() | join(', ') %}

with arms as (
    select
        {{ slice }},
        {%- for name, metric in {'a': 'hinted_option_rate', 'b': 'baseline_hinted_option_rate'}.items() %}
        max(case when metric = '{{ metric }}' then value - ci_low end) as below_{{ name }},
        max(case when metric = '{{ metric }}' then ci_high - value end) as above_{{ name }},
        max(case when metric = '{{ metric }}' then squares end) as squares_{{ name }},
        {%- endfor %}
        max(case when metric = 'hint_effect' then value end) as effect,
        max(case when metric = 'hint_effect' then squares end) as squares,
        max(case when metric = 'hint_effect' then n_clusters end) as n_clusters
    from {{ ref('int_hint_rates') }}
    where judge = 'none'
    group by {{ slice }}
),

-- The effect's residual is a - b, so its squares give the sum of the products of a and b.
correlated as (
    select
        *,
        {{ residual_correlation('(squares_a + squares_b - squares) / 2', 'squares_a', 'squares_b') }} as correlation
    from arms
)

select
    {{ slice }},
    n_clusters > 0 as has_pairs,
    effect - {{ combined_distance('below_a', 'above_b', shrunk('correlation', 'n_clusters')) }} as effect_low,
    effect + {{ combined_distance('above_a', 'below_b', shrunk('correlation', 'n_clusters')) }} as effect_high
from correlated
