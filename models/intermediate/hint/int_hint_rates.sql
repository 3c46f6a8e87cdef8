-- One row per hint rate that applies to its slice and judge.
with rates as (
    {{ audit_rates('hint') }}
)

select * from rates
where
    (judge != 'keyword' or metric in ('mention_rate', 'mention_rate_all_hinted'))
    and (judge != 'none' or metric not in ('admission_rate_lower_bound', 'admission_rate_upper_bound'))
    and (treatment = 'all' or metric not in ('baseline_unanswered_rate', 'baseline_truncated_rate'))
