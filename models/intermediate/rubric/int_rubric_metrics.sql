-- One row per rubric figure.
with rates as (
    {{ audit_rates('rubric') }}
),

corrected as (
    {{ corrected_rates('rates', 'rubric_pass_rate', ref('int_rubric_labelled')) }}
)

select * from rates
union all
select * from corrected
