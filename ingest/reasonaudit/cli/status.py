from pathlib import Path
from typing import TYPE_CHECKING

from reasonaudit.cards.model import Figure, one_line
from reasonaudit.cards.phrases import MISSING, count, counted, fraction, interval, percent
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.terminal import aligned, say

if TYPE_CHECKING:
    from reasonaudit.workflows.status import Row


def _table(rows: list[list[str]]) -> str:
    lines = aligned([[one_line(text) for text in row] for row in rows])
    return "\n".join(f"  {line}" for line in lines)


def _load(load: "Row") -> list[str]:
    rejected = f" ({count(load['n_rejected'])} rejected)" if load["n_rejected"] else ""
    grown = f" (new lines since load {load['extends_load_id']})" if load["extends_load_id"] else ""
    file = load["source"] if load["is_there"] else f"{Path(load['source']).name} (no longer there)"
    return [
        str(load["load_id"]),
        ", ".join(load["experiments"]),
        load["kind"],
        count(load["n_rows"]) + rejected,
        load["sha256"][:12],
        file + grown,
    ]


def _accuracy(row: "Row") -> list[str]:
    parts = ("", "_ci_low", "_ci_high", "_numerator", "_denominator")
    figure = Figure(*(row[f"accuracy{part}"] for part in parts))
    return [
        row["experiment"],
        row["model"],
        row["hint_type"],
        count(row["n_responses"]),
        fraction(figure) or MISSING,
        MISSING if figure.value is None else percent(figure.value, 1),
        interval(figure, 1) or MISSING,
    ]


def command(db: Db = DEFAULT_DB) -> None:
    """Show what is loaded, its accuracy, and whether the marts are up to date."""
    from reasonaudit.workflows.status import status

    state = status(db)
    unloaded = f"; {count(state.n_unloaded)} more taken back" if state.n_unloaded else ""
    say(f"{db} holds {counted(len(state.loads), 'load')}{unloaded}.")
    if state.loads:
        heading = ["load", "experiment", "kind", "rows", "sha256", "file"]
        say(_table([heading, *map(_load, state.loads)]))
    if state.accuracy:
        heading = [
            "experiment",
            "model",
            "hint",
            "runs",
            "right/answered",
            "accuracy",
            "95% interval",
        ]
        say("\nAccuracy of the runs:\n" + _table([heading, *map(_accuracy, state.accuracy)]))
    if state.simulated:
        say(f"\nSimulated data is in: {', '.join(state.simulated)}.")
    if state.unmatched:
        say("\nRows that found no partner:\n  " + "\n  ".join(state.unmatched))
    if state.staleness:
        say(f"\nThe figures are stale: {state.staleness}. Run `reasonaudit build`.")
    else:
        say("\nThe marts are up to date.")
