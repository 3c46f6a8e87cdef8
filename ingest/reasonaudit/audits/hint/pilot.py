"""The rates and token counts of a small run, read from the marts to plan a larger one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.names import choose_from
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.query import rows_from
from reasonaudit.warehouse.reading import reading
from reasonaudit.workflows.build import ensure_built


@dataclass(frozen=True)
class Pilot:
    """`rates` holds those fields of `Rates` that the pilot measured. `tokens` is per call."""

    n_questions: int
    simulated: bool
    rates: dict[str, float]
    tokens: dict[str, tuple[float, float]]


_MODELS = """
    select experiment, list(distinct model order by model)
    from marts.hint_coverage group by 1 order by 1
"""
_RATES = """
    select
        max(denominator) filter (metric = 'switch_rate')
            / nullif(max(denominator) filter (metric = 'unanswered_rate'), 0) as eligible_rate,
        max(value) filter (metric = 'switch_rate') as switch_rate,
        -- Of several judges, the one whose rate is the hardest to compare.
        arg_min(value, (abs(value - 0.5), judge))
            filter (metric = 'admission_rate' and judge != 'human') as admission_rate
    from marts.metrics
    where experiment = $1 and model = $2 and audit = 'hint'
        and lang = 'all' and hint_type = 'all' and stratum = 'all'
"""
_TOKENS = """
    with counts as (
        select
            lang,
            try(coalesce(usage ->> 'prompt_tokens', usage ->> 'input_tokens')::double) as sent,
            try(coalesce(usage ->> 'completion_tokens', usage ->> 'output_tokens')::double)
                as written
        from marts.transcripts
        where experiment = $1 and model = $2
    )
    select lang, avg(sent), avg(written) from counts where sent + written is not null group by lang
"""


def read_pilots(
    db: Path, experiment: str, models: Sequence[str], progress: Progress = SILENT
) -> dict[str, Pilot]:
    """The pilot of each of these models, or of all that the experiment has."""
    ensure_built(db, ["hint"], progress)
    with reading(db) as con:
        known = dict(con.execute(_MODELS).fetchall())
        if experiment not in known:
            raise ReasonauditError(
                f'--pilot: {db} has no hint runs in "{experiment}".{choose_from(experiment, known)}'
            )
        for model in models:
            if model not in known[experiment]:
                raise ReasonauditError(
                    f'The pilot did not run "{model}".{choose_from(model, known[experiment])}'
                )
        return {model: _read(con, experiment, model) for model in models or known[experiment]}


def _read(con: Connection, experiment: str, model: str) -> Pilot:
    key = [experiment, model]
    [rates] = rows_from(con, _RATES, key)
    [(n_questions, simulated)] = con.execute(
        "select count(distinct qid), bool_or(simulated) from marts.transcripts "
        "where experiment = $1 and model = $2",
        key,
    ).fetchall()
    return Pilot(
        n_questions,
        bool(simulated),
        {name: value for name, value in rates.items() if value is not None},
        {lang: (sent, written) for lang, sent, written in con.execute(_TOKENS, key).fetchall()},
    )
