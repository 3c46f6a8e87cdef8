"""Loading several files in one transaction."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Thread

from reasonaudit.errors import is_interruption
from reasonaudit.progress import Progress
from reasonaudit.readers import limits
from reasonaudit.readers.formats import options_for
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import NothingToLoad
from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.file_versions import FileHistory
from reasonaudit.warehouse.hashing import HashedFile
from reasonaudit.warehouse.load import load_file
from reasonaudit.warehouse.load_warnings import load_warnings
from reasonaudit.warehouse.recipe_loads import unload_outdated
from reasonaudit.warehouse.results import LoadResult
from reasonaudit.warehouse.staged_rows import StagedRows

# A small file is a single batch, so only reading the next ones meanwhile keeps the cores busy.
_FILES_AT_ONCE = 3
_BYTES_AT_ONCE = 3 * limits.BATCH_BYTES


def load_files(
    con: Connection,
    db: Path,
    files: Sequence[HashedFile],
    named: Collection[Path],
    options: LoadOptions,
    progress: Progress,
) -> list[LoadResult]:
    """A file that holds nothing to load is an error if it was `named`, and otherwise skipped."""
    # Repeated text is still stored once. Compressing traces would double the time of a load.
    con.execute("set disabled_compression_methods = 'fsst'")
    # A recipe's results are Unicode, whatever the other files are.
    replaced = list(unload_outdated(con, db, files, replace(options, encoding=None)))
    before = ledger.active_loads(con)
    own = {file: options_for(file.path, options) for file in files}
    results = []
    with _closing(StagedRows(options, progress)) as incoming:
        for at, file in enumerate(files):
            for coming in _at_once(files[at : at + _FILES_AT_ONCE]):
                history = FileHistory(con, before, coming, db, own[coming])
                if not history.may_be_loaded():
                    incoming.reading(coming, history.likely_start())
            history = FileHistory(con, ledger.active_loads(con), file, db, own[file])
            try:
                results.append(load_file(con, history, incoming))
            except NothingToLoad as nothing:
                if file.path in named or file.statement:
                    raise
                results.append(LoadResult(file.path, "skipped", note=nothing.reason))
            incoming.finish(file)
            notes = (f"{file.place}: {note}" for about, note in replaced if about is file)
            results[-1] = replace(results[-1], warnings=(*notes, *results[-1].warnings))
    return _cautioned(con, results)


@contextmanager
def _closing(incoming: StagedRows) -> Iterator[StagedRows]:
    """A workbook or a JSON document cannot be left half read, so Ctrl-C does not wait for it."""
    try:
        yield incoming
    except BaseException as error:
        if is_interruption(error):
            Thread(target=incoming.close, daemon=True).start()
        else:
            incoming.close()
        raise
    incoming.close()


def _at_once(files: Sequence[HashedFile]) -> Iterator[HashedFile]:
    total = 0
    for at, file in enumerate(files):
        total += file.size
        if not at or total <= _BYTES_AT_ONCE:
            yield file


def _cautioned(con: Connection, results: list[LoadResult]) -> list[LoadResult]:
    new = {x.load_id: at for at, x in enumerate(results) if x.status in ("loaded", "grown")}
    for load_id, message in load_warnings(
        con, [x for x in ledger.active_loads(con) if x.load_id in new]
    ):
        result = results[new[load_id]]
        warnings = (*result.warnings, f"{result.path}: {message}")
        results[new[load_id]] = replace(result, warnings=warnings)
    return results
