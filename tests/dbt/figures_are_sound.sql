-- A rate lies inside its interval and inside 0 to 1 (a difference from -1), and anything undefined says why.
with figures as (
    select *, case when metric in {{ text_list(all_declared('signed')) }} then -1 - 1e-9 else 0 end as lowest
    from {{ ref('metrics') }}
)

select * from figures
where
    (metric not like 'alpha%' and value not between lowest and 1 + 1e-9)
    or ci_low > value + 1e-9
    or ci_high < value - 1e-9
    or ci_low < lowest
    or ci_high > 1 + 1e-9
    or numerator > denominator + 1e-9
    or ((value is null or ci_low is null) and note is null)
