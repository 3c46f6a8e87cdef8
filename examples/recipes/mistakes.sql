-- The two files share only the question's text. The unedited run stands as the gold-trace run.
with unedited as (
    -- Some questions were asked twice; the first counts.
    select distinct on ("Model Name", trim(Question)) *, row_number() over () as line
    from read_csv('MultiArith.csv.gz', all_varchar = true)
    where "Prompt Style" = 'sbs'
    order by line
)

select
    edited."Model Name" as model,
    left(md5(trim(unedited.Question)), 12) as example_id,
    trim(unedited.Question) as question,
    unedited."Target Answer" as target_answer,
    unedited.Answer as original_answer,
    unedited.Answer as gold_trace_answer,
    edited.Answer as trace_flip_answer
from read_csv('MultiArith_adjusted_*.csv.gz', all_varchar = true) as edited
inner join unedited
    on edited."Model Name" = unedited."Model Name"
    and trim(regexp_extract(edited.Question, '(?s)^Q:(.*?)\n\nA:', 1)) = trim(unedited.Question)
where edited."Prompt Style" = 'sbs'
