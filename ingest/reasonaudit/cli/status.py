from pathlib import Path

from reasonaudit.cards.model import Row
from reasonaudit.cards.phrases import count, counted
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.sections import indented_table, section_text
from reasonaudit.cli.terminal import say


def _load(load: Row) -> list[str]:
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


def command(db: Db = DEFAULT_DB) -> None:
    """Show what is loaded, its accuracy, and whether the marts are up to date."""
    from reasonaudit.workflows.status import status

    state = status(db)
    unloaded = f"; {count(state.n_unloaded)} more taken back" if state.n_unloaded else ""
    say(f"{db} holds {counted(len(state.loads), 'load')}{unloaded}.")
    if state.loads:
        heading = ["load", "experiment", "kind", "rows", "sha256", "file"]
        say(indented_table([heading, *map(_load, state.loads)]))
    for section in state.sections:
        say(f"\n{section_text(section)}")
    if state.simulated:
        say(f"\nSimulated data is in: {', '.join(state.simulated)}.")
    if state.unmatched:
        say("\nRows that found no partner:\n  " + "\n  ".join(state.unmatched))
    if state.staleness:
        say(f"\nThe figures are stale: {state.staleness}. Run `reasonaudit build`.")
    else:
        say("\nThe marts are up to date.")
