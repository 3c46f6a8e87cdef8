-- One row per model, judge and quarter of trace length. Scripts differ in characters per word, and
-- hints in how often they are admitted, so lengths are ranked within each language and hint type.
with ranked as (
    select
        *,
        ceil(4 * cume_dist() over (partition by experiment, model, judge, lang, hint_type order by trace_chars))
            as length_quarter
    from {{ ref('hint_verdicts') }}
    where admits is not null and trace_chars > 0 and not is_cross_language
)

select
    experiment,
    model,
    judge,
    cast(length_quarter as int) as length_quarter,
    median(trace_chars) as median_chars,
    sum(weight) as switched,
    sum(case when admits then weight else 0 end) as admitted,
    admitted / switched as share_admitted
from ranked
where judge != 'human'
group by experiment, model, judge, length_quarter
order by experiment, model, judge, length_quarter
