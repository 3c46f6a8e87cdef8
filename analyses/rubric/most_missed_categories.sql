-- One row per solver, judge and category, the lowest pass rate first.
select
    experiment,
    model,
    judge,
    category,
    rubric_pass_rate_denominator - rubric_pass_rate_numerator as missed,
    rubric_pass_rate_denominator as scored,
    rubric_pass_rate,
    rubric_pass_rate_ci_low as ci_low,
    rubric_pass_rate_ci_high as ci_high
from {{ ref('rubric_by_category') }}
where rubric_pass_rate is not null and judge != 'human'
order by experiment, model, judge, rubric_pass_rate, category
