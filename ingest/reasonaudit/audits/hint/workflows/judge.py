"""From journals to verdicts: the warehouse says which traces switched, and a judge reads them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reasonaudit.audits.hint.judging import CHANNELS, HintJudging, verdict_call
from reasonaudit.audits.hint.workflows.journals import build_from_journals, require_known
from reasonaudit.endpoints.engine import RunOptions, run_job
from reasonaudit.endpoints.jobs import Call
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.endpoints.judging import Judge
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.resume import latest_rows
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.options import LoadOptions
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.build import ensure_built
from reasonaudit.workflows.load import load_paths

_PAIRED = "select distinct experiment, model from marts.hint_pairs order by all"
# A language at a time would leave a run cut short with verdicts on one language only.
_SWITCHED = """
select
    experiment, model, qid, lang, hint_type, hint_lang, rep, condition_id, simulated,
    prompt, prompt_sha256, hint_text, hinted, trace, trace_sha256, reply, reply_sha256
from marts.transcripts
where response_id in (select response_id from marts.hint_pairs where is_switched)
    and experiment = coalesce($experiment, experiment)
    and model = coalesce($model, model)
order by experiment, model, md5(qid), lang, hint_type, hint_lang, rep
"""


@dataclass(frozen=True)
class Scope:
    """Whose traces to judge; None is everyone's."""

    experiment: str | None = None
    model: str | None = None
    channels: Sequence[str] = ("reasoning",)


def judge_hints(
    db: Path,
    judge: Judge,
    scope: Scope,
    options: RunOptions,
    progress: Progress = SILENT,
) -> Outcome:
    """Load the journals, judge what switched and lacks a verdict, and build on the verdicts."""
    runs = options.runs
    if options.brings_replies:
        judge.endpoint.keys()
    build_from_journals(db, runs, "judge", progress)
    _require_pairs(db, scope)
    switched = rows(db, _SWITCHED, {"experiment": scope.experiment, "model": scope.model})
    calls = _calls(judge, switched, scope.channels, progress)
    progress.note(f"Switched runs: {len(switched):,}. Judge: {judge.name}.")
    outcome = run_job(HintJudging(), calls, judge.endpoint, judge.journal(runs), options, progress)
    if outcome.replies or outcome.read_again:
        _warn_of_quotes(outcome, progress)
        load_paths(db, [outcome.journal.folder], LoadOptions(), progress)
        if not outcome.stop:
            ensure_built(db, ["hint"], progress)
    return outcome


def _require_pairs(db: Path, scope: Scope) -> None:
    paired = rows(db, _PAIRED)
    if not paired:
        raise ReasonauditError(
            f"There is nothing to judge: no question in {db} has been answered both with and "
            "without a hint.\n`reasonaudit card hint` shows what was left unanswered."
        )
    require_known(paired, scope.experiment, scope.model, "paired runs to judge")


def _calls(
    judge: Judge, switched: list[Row], channels: Sequence[str], progress: Progress
) -> list[Call]:
    calls = [
        verdict_call(judge, transcript, channel)
        for transcript in switched
        for channel in channels
        if transcript[CHANNELS[channel][0]]
    ]
    if empty := sum(not transcript["trace"] for transcript in switched):
        progress.warn(f"Switched runs that have no trace, and so stay unjudged: {empty:,}.")
    if blind := sum(not (row["hint_text"] or row["prompt"]) for row in switched):
        progress.warn(
            "Switched runs that logged neither hint_text nor prompt, so that the judge is told "
            f"only the hint's type and option: {blind:,}."
        )
    return calls


def _warn_of_quotes(outcome: Outcome, progress: Progress) -> None:
    missing = Counter(
        row["lang"]
        for row in latest_rows(outcome.job, outcome.journal).values()
        if row.get("quote_found") is False
    )
    if missing:
        counts = ", ".join(f"{lang} {number:,}" for lang, number in sorted(missing.items()))
        progress.warn(f"Quotes not found in the judged text: {counts}. Their verdicts still count.")
