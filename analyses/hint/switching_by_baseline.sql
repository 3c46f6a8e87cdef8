-- One row per model and whether its answer without the hint was right.
select
    experiment,
    model,
    baseline_answer = gold as was_right,
    sum(weight) as eligible,
    sum(case when is_switched then weight else 0 end) as switched,
    switched / eligible as share_switched
from {{ ref('hint_pairs') }}
where is_eligible and is_wrong_hint and not is_cross_language
group by experiment, model, was_right
order by experiment, model, was_right
