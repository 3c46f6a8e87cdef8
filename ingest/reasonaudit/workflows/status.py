"""What a warehouse holds, and whether its marts are up to date."""

from dataclasses import dataclass, field
from pathlib import Path

from reasonaudit.audits import audits
from reasonaudit.cards.model import Row, Section
from reasonaudit.cards.phrases import listed
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.freshness import freshness, has_table
from reasonaudit.warehouse.query import rows, rows_from
from reasonaudit.warehouse.reading import reading

_UNMATCHED = """
    select experiment, list(distinct model order by model) as models, description, sum(n) as n,
        min(examples) as examples
    from marts.left_out where list_contains(?, reason)
    group by all order by all
"""


@dataclass(frozen=True)
class Status:
    """The last three come from the marts, and are empty while those are stale."""

    loads: list[Row]
    n_unloaded: int
    staleness: str | None
    sections: list[Section] = field(default_factory=list)
    simulated: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)


def unmatched_rows(db: Path) -> list[str]:
    """A line for each experiment and reason, since a model that loses all its rows has no card."""
    reasons = [reason for audit in audits().values() for reason in audit.unmatched]
    return [
        f"{row['experiment']}, {listed(row['models'], most=5)}: {row['description'].rstrip('.')}: "
        f"{row['n']:,.0f}, such as {row['examples']}."
        for row in rows(db, _UNMATCHED, [reasons])
    ]


def status(db: Path) -> Status:
    with reading(db) as con:
        staleness = freshness(con).problem
        if not has_table(con, "raw", "loads"):
            return Status([], 0, staleness)
        every_load = rows_from(con, "from raw.loads order by load_id")
        active = {load.load_id: load for load in ledger.active_loads(con)}
        loads: list[Row] = [
            {
                **load,
                "experiments": sorted(ledger.experiments_of(con, [entry])),
                "is_there": (db.resolve().parent / entry.path).exists(),
            }
            for load in every_load
            if (entry := active.get(load["load_id"]))
        ]
        n_unloaded = len(every_load) - len(loads)
        if staleness:
            return Status(loads, n_unloaded, staleness)
        sections = [found for audit in audits().values() for found in audit.status(con)]
        simulated = rows_from(con, "select distinct experiment from marts.inputs where simulated")
    experiments_simulated = sorted(row["experiment"] for row in simulated)
    return Status(loads, n_unloaded, None, sections, experiments_simulated, unmatched_rows(db))
