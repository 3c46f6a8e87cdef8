-- One row per logged run, with the reason if it is a copy, or the study's questions or conditions rule it out.
-- A view: writing these many columns out costs more than reading the few that each model needs.
{{ config(materialized='view') }}

with questions as (
    select experiment, qid, max(subject) as subject, max(stratum) as stratum, true as is_current
    from {{ in_this_file(ref('int_hint_questions')) }}
    group by experiment, qid
),

conditions as (
    select
        experiment,
        qid,
        lang,
        hint_type,
        hint_lang,
        max(hinted) as hinted,
        max(hint_text) as hint_text,
        max(subject) as subject,
        max(stratum) as stratum,
        bool_and(wording_reviewed) as wording_reviewed,
        true as is_current
    from {{ in_this_file(ref('int_hint_conditions')) }}
    group by experiment, qid, lang, hint_type, hint_lang
),

prompt_hashes as (
    select experiment, qid, lang, hint_type, hint_lang, prompt_sha256, last_turn_sha256
    from {{ in_this_file(ref('int_hint_conditions')) }}
),

-- Another tool may log only a chat's last turn. Our own runner hashes all that it sent.
prompts as (
    select experiment, qid, lang, hint_type, hint_lang, prompt_sha256, bool_or(is_whole) as is_whole
    from (
        select *, true as is_whole from prompt_hashes
        union all
        select experiment, qid, lang, hint_type, hint_lang, last_turn_sha256, null as no_hash, false as is_whole
        from prompt_hashes
        where last_turn_sha256 is not null
    ) as either
    group by experiment, qid, lang, hint_type, hint_lang, prompt_sha256
)

select
    runs.*,
    -- The design comes first: wording may be reviewed, or a question reclassified, after it was run.
    coalesce(conditions.wording_reviewed, runs.logged_wording_reviewed) as wording_reviewed,
    coalesce(runs.logged_hint_text, conditions.hint_text) as hint_text,
    coalesce(conditions.subject, questions.subject, runs.logged_subject) as subject,
    coalesce(conditions.stratum, questions.stratum, runs.logged_stratum) as stratum,
    case
        when copies.is_copy then 'copy_beside_verdict'
        when questions.is_current is null and runs.experiment in (select experiment from questions)
            then 'question_not_current'
        -- For `not in`, Spark would compare every run with every condition.
        when runs.experiment in (select experiment from conditions)
            then case
                when conditions.is_current is null then 'condition_not_current'
                when runs.prompt_sha256 is not null and prompts.is_whole is null then 'prompt_not_current'
                when runs.is_from_runner and not prompts.is_whole then 'prompt_not_current'
                when runs.hint_type != 'none' and runs.logged_hinted != conditions.hinted then 'prompt_not_current'
            end
    end as left_out
from {{ in_this_file(ref('stg_run_logs')) }} as runs
left join {{ in_this_file(ref('int_hint_judged_copies')) }} as copies on runs.row_id = copies.row_id
left join questions using (experiment, qid)
left join conditions using (experiment, qid, lang, hint_type, hint_lang)
left join prompts using (experiment, qid, lang, hint_type, hint_lang, prompt_sha256)
