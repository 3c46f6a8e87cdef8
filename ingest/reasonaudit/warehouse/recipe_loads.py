"""How the ledger names a recipe's results, and which earlier ones they replace."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.recipes import Statement
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.hashing import HashedFile


def statement_source(statement: Statement, db: Path) -> str:
    """RECIPE#NUMBER. One recipe may serve several folders, so any but its own adds a hash."""
    data = ledger.source_of(statement.folder, statement.recipe)
    mark = "" if data == "." else f"{hashlib.sha256(os.fsencode(data)).hexdigest()[:8]}:"
    return f"{ledger.source_of(statement.recipe, db)}#{mark}{statement.number}"


def unload_outdated(
    con: Connection, db: Path, files: Sequence[HashedFile], options: LoadOptions
) -> Iterator[tuple[HashedFile, str]]:
    """A recipe is corrected by editing it, so what it no longer gives must no longer count."""
    results = {statement_source(x.statement, db): x for x in files if x.statement}
    recipes = {source.rstrip("0123456789"): file for source, file in results.items()}
    for load in ledger.with_options(ledger.active_loads(con), options) if results else ():
        last = recipes.get(load.source.rstrip("0123456789")) if load.recipe else None
        now = results.get(load.source)
        if last and (now is None or now.sha256(now.size) != load.sha256):
            ledger.mark_unloaded(con, [load])
            yield (
                now or last,
                f"load {load.load_id} ({load.n_rows:,} rows of {load.kind}) is taken back, since "
                "the recipe now gives other rows.",
            )
