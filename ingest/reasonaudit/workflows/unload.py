"""Taking loads back. Their rows stay in `raw`, and no longer count."""

from collections.abc import Sequence
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import listed, shown
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.connection import Connection, require_warehouse, transaction, writing
from reasonaudit.warehouse.ledger import Load

_SEE_STATUS = "Nothing was unloaded. `reasonaudit status` lists the loads."


def unload(
    db: Path, targets: Sequence[str | Path] = (), experiment: str | None = None
) -> list[Load]:
    """Unload by number, file or folder. `experiment` narrows those, or stands alone."""
    if not targets and experiment is None:
        raise ReasonauditError("Name a load's number, its file, or an --experiment to unload.")
    require_warehouse(db)
    with writing(db) as con, transaction(con):
        loads = ledger.active_loads(con)
        chosen = [load for target in targets for load in _named(target, loads, db)] or loads
        if experiment is not None:
            chosen = _of_experiment(con, chosen, loads, experiment)
        chosen = ledger.with_all_parts(chosen, loads)
        ledger.mark_unloaded(con, chosen)
    return chosen


def _named(target: str | Path, loads: list[Load], db: Path) -> list[Load]:
    # An unset shell variable must not stand for the current folder.
    if not str(target).strip():
        raise ReasonauditError(f"A load's number or path is empty. {_SEE_STATUS}")
    source = Path(ledger.source_of(Path(target), db))
    found = [load for load in loads if str(load.load_id) == target]
    folder = db.resolve().parent
    place = (folder / source).resolve()
    found = found or [x for x in loads if (folder / x.path).resolve().is_relative_to(place)]
    if not found:
        raise ReasonauditError(f"No active load has the number or path {target}. {_SEE_STATUS}")
    return found


def _of_experiment(con: Connection, chosen: list[Load], loads: list[Load], name: str) -> list[Load]:
    held = {load: ledger.experiments_of(con, [load]) for load in loads}
    found = [load for load in chosen if name in held[load]]
    if not found:
        raise ReasonauditError(f"No such load holds the experiment {shown(name)}. {_SEE_STATUS}")
    for load in ledger.with_all_parts(found, loads):
        if others := sorted(held[load] - {name}):
            raise ReasonauditError(
                f"Load {load.load_id} ({load.source}) also holds {listed(others)}, and a load is "
                f"taken back whole. Nothing was unloaded. To take it back all the same, run "
                f"`reasonaudit unload {load.load_id}`."
            )
    return found
