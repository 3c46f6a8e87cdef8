-- One row per reading of a reply by a model. One whose own reply could not be read is none.
select *, {{ response_key() }} as response_key
from ({{ loaded_rows('answer_readings') }}) as loaded
where has_answer is not null
