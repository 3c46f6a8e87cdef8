-- One row per model, language of the question and script of the trace.
select experiment, model, lang as asked_in, trace_lang as reasoned_in, trace_script, share, ci_low, ci_high
from {{ ref('trace_languages') }}
order by experiment asc, model asc, asked_in asc, share desc, trace_script asc
