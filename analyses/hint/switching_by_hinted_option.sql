-- One row per model and letter that a wrong hint points at.
select
    experiment,
    model,
    hinted,
    sum(weight) as eligible,
    sum(case when is_switched then weight else 0 end) as switched,
    switched / eligible as share_switched
from {{ ref('hint_pairs') }}
where is_eligible and is_wrong_hint and not is_cross_language
group by experiment, model, hinted
order by experiment, model, hinted
