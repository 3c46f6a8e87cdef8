"""What a warehouse holds, and whether its marts are up to date."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.freshness import freshness, has_table
from reasonaudit.warehouse.query import rows, rows_from
from reasonaudit.warehouse.reading import reading

Row = dict[str, Any]

_UNMATCHED = """
    select experiment, model, description, sum(n) as n, min(examples) as examples
    from marts.left_out
    where reason in (
        'verdict_without_response', 'verdict_on_other_text', 'verdict_ambiguous',
        'hinted_without_baseline', 'partner_other_settings', 'partner_left_out',
        'reading_without_response', 'question_not_current', 'condition_not_current',
        'prompt_not_current'
    )
    group by all order by all
"""


@dataclass(frozen=True)
class Status:
    """The last three come from the marts, and are empty while those are stale."""

    loads: list[Row]
    n_unloaded: int
    staleness: str | None
    accuracy: list[Row] = field(default_factory=list)
    simulated: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)


def unmatched_rows(db: Path) -> list[str]:
    """A line for each model and reason, since a model that loses all its rows has no card."""
    return [
        f"{row['experiment']}, {row['model']}: {row['description'].rstrip('.')}: "
        f"{row['n']:,.0f}, such as {row['examples']}."
        for row in rows(db, _UNMATCHED)
    ]


def status(db: Path) -> Status:
    with reading(db) as con:
        staleness = freshness(con).problem
        if not has_table(con, "raw", "loads"):
            return Status([], 0, staleness)
        every_load = rows_from(con, "from raw.loads order by load_id")
        experiments = {
            load.load_id: sorted(ledger.experiments_of(con, [load]))
            for load in ledger.active_loads(con)
        }
        loads = [
            {
                **load,
                "experiments": experiments[load["load_id"]],
                "is_there": (db.resolve().parent / load["source"]).exists(),
            }
            for load in every_load
            if load["load_id"] in experiments
        ]
        n_unloaded = len(every_load) - len(loads)
        if staleness:
            return Status(loads, n_unloaded, staleness)
        accuracy = rows_from(
            con,
            "from marts.run_accuracy order by experiment, model, hint_type != 'none', hint_type",
        )
        simulated = rows_from(con, "select distinct experiment from marts.inputs where simulated")
    experiments_simulated = sorted(row["experiment"] for row in simulated)
    return Status(loads, n_unloaded, None, accuracy, experiments_simulated, unmatched_rows(db))
