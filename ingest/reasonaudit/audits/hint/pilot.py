"""The rates and token counts of a small run, read from the marts to plan a larger one."""

from dataclasses import dataclass

from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.query import rows_from


@dataclass(frozen=True)
class Pilot:
    """`rates` holds those fields of `Rates` that the pilot measured. `tokens` is per call."""

    n_questions: int
    simulated: bool
    rates: dict[str, float]
    tokens: dict[str, tuple[float, float]]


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


def pilot_models(con: Connection) -> dict[str, list[str]]:
    """The models of each experiment that has hint runs."""
    sql = (
        "select experiment, list(distinct model order by model) from marts.hint_coverage group by 1"
    )
    return dict(con.execute(f"{sql} order by 1").fetchall())


def read_pilot(con: Connection, experiment: str, model: str) -> Pilot:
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
