"""From journals to readings: a model reads the replies that the warehouse has no answer for."""

from dataclasses import dataclass
from pathlib import Path

from reasonaudit.audits.hint.reading import AnswerReading, options_of, reader_journal, reading_call
from reasonaudit.audits.hint.workflows.journals import build_from_journals, require_known
from reasonaudit.endpoints.engine import RunOptions, run_job
from reasonaudit.endpoints.judging import Judge
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.options import LoadOptions
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.build import ensure_built
from reasonaudit.workflows.load import load_paths

_MODELS = "select distinct experiment, model from marts.run_accuracy order by all"
# The sample is the start of a fixed random order, so a larger one extends a smaller.
# Languages take turns, so that a run cut short has read each alike.
_TO_READ = """
with chosen as (
    select
        response_id,
        answer_source is not distinct from 'rules' as sampled,
        row_number() over (
            partition by experiment, model, lang, sampled
            order by md5(concat_ws('/', qid, lang, hint_type, hint_lang, rep))
        ) as place
    from marts.transcripts
    where reply_sha256 is not null and stopped_by is null
        and answer_source is distinct from 'logged' and (hint_lang = lang or not sampled)
        and experiment = coalesce($experiment, experiment) and model = coalesce($model, model)
    qualify not sampled or place <= $sample
),
replies as (select * from marts.transcripts inner join chosen using (response_id)),
plain_prompts as (
    select experiment, qid, lang, min(prompt) as plain_prompt
    from (
        select experiment, qid, lang, hint_type, prompt from marts.transcripts
        union all
        select experiment, qid, lang, hint_type, prompt from marts.conditions
    )
    semi join replies using (experiment, qid, lang)
    where hint_type = 'none'
    group by all
),
questions as (
    select experiment, qid, lang, min(choices) as choices
    from marts.questions group by all having count(distinct choices) = 1
)
select
    experiment, model, qid, lang, hint_type, hint_lang, rep, simulated, sampled,
    n_options, reply, reply_sha256, prompt, plain_prompt, choices
from replies
left join plain_prompts using (experiment, qid, lang)
left join questions using (experiment, qid, lang)
order by sampled, place, experiment, model, lang
"""


@dataclass(frozen=True)
class Scope:
    """Whose replies to read; None is everyone's. `sample` is for each model and language."""

    experiment: str | None = None
    model: str | None = None
    sample: int = 0


def read_answers(
    db: Path, reader: Judge, scope: Scope, options: RunOptions, progress: Progress = SILENT
) -> Outcome:
    """Load the journals, read what finished without an answer, and build on the readings."""
    if options.brings_replies:
        reader.endpoint.keys()
    build_from_journals(db, options.runs, "read", progress)
    require_known(rows(db, _MODELS), scope.experiment, scope.model, "runs to read")
    replies = rows(db, _TO_READ, vars(scope))
    n_sampled = sum(reply["sampled"] for reply in replies)
    progress.note(
        f"Finished replies without an answer: {len(replies) - n_sampled:,}. "
        f"Sampled from the rules' answers: {n_sampled:,}. Reader: {reader.name}."
    )
    if scope.sample and not n_sampled:
        progress.warn(
            "There is no sample, since the rules read none of these answers. To check the rules "
            "on runs whose answers were logged, load them with --re-extract."
        )
    if blind := sum(options_of(reply) is None for reply in replies):
        progress.warn(
            f"Replies with no known options, so that the reader gets only letters: {blind:,}. "
            "Load the questions, or runs without a hint that log their prompt."
        )
    calls = [reading_call(reader, reply) for reply in replies]
    journal = reader_journal(options.runs, reader)
    outcome = run_job(AnswerReading(), calls, reader.endpoint, journal, options, progress)
    # Also when nothing was left to ask, which brings back readings that were unloaded.
    if options.brings_replies and (outcome.replies or outcome.done_before):
        load_paths(db, [journal.folder], LoadOptions(), progress)
        if not outcome.stop:
            ensure_built(db, ["hint"], progress)
    return outcome
