"""Files that are read and parsed in the background, ahead of their turn to be stored."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import NamedTuple

import polars as pl

from reasonaudit.progress import Progress
from reasonaudit.readers.kind import Kind
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.prefetch import Prefetch
from reasonaudit.readers.reader import FileReader, Resumption
from reasonaudit.warehouse.connection import Connection, engine
from reasonaudit.warehouse.hashing import HashedFile
from reasonaudit.warehouse.load_hooks import hooks_of

# DuckDB pauses to write each row group, and reading goes on meanwhile.
_BATCHES_AHEAD = 3


class Ready(NamedTuple):
    """A batch to store. Its `row_id` counts from 0."""

    rows: pl.DataFrame
    parsed: pl.DataFrame | None
    bad: pl.DataFrame


class Reading:
    """One pass over a file. What goes wrong is raised only when its outcome is asked for."""

    def __init__(self, open_reader: Callable[[], FileReader], options: LoadOptions) -> None:
        self._opener = ThreadPoolExecutor(1)
        self._reader = self._opener.submit(open_reader)
        self.batches = Prefetch(self._ready(options), _BATCHES_AHEAD)

    @property
    def reader(self) -> FileReader:
        return self._reader.result()

    def _ready(self, options: LoadOptions) -> Generator[Ready, None, None]:
        kind = self.reader.kind
        parser = hooks_of(kind).parser
        is_bad = pl.col("problem").is_not_null()
        with closing(self.reader.batches()) as batches:
            for batch in batches:
                bad = batch["line", "field", "problem", "record"].filter(is_bad)
                rows = batch.drop("record", "field").filter(~is_bad).drop("problem")
                rows = rows.with_columns(row_id=pl.int_range(rows.height))
                # A load that will be refused is only counted.
                if bad.height and not options.skip_bad:
                    parser = None
                parsed = parser.parse(rows) if parser and rows.height else None
                if not options.keep_text:
                    rows = _without_text(rows, parsed, kind)
                yield Ready(rows, parsed, bad)

    def close(self) -> None:
        self.batches.close()
        self._opener.shutdown()


def _without_text(rows: pl.DataFrame, parsed: pl.DataFrame | None, kind: Kind) -> pl.DataFrame:
    needs_text = hooks_of(kind).needs_text
    if needs_text is None or parsed is None:
        return rows.drop("extra", *kind.long_text)
    kept = (pl.when(needs_text(parsed)).then(name) for name in kind.long_text if name != "prompt")
    return rows.with_columns(kept).drop("extra", "prompt", *kind.incidental, strict=False)


class StagedRows:
    """The readings that are under way: at most one of each file."""

    def __init__(self, options: LoadOptions, progress: Progress) -> None:
        self._options, self._progress = options, progress
        self._started: dict[HashedFile, tuple[Resumption | None, Reading, Connection]] = {}
        self._spare_engines: list[Connection] = []

    def reading(self, file: HashedFile, resumed: Resumption | None = None) -> Reading:
        """The reading from that place on, which is started unless it has been."""
        if file not in self._started or self._started[file][0] != resumed:
            self.finish(file)
            con = self._spare_engines.pop() if self._spare_engines else engine()
            open_reader = partial(
                FileReader,
                file.statement or file.path,
                file.size,
                self._options,
                con,
                self._progress,
                resumed,
            )
            self._started[file] = resumed, Reading(open_reader, self._options), con
        return self._started[file][1]

    def finish(self, file: HashedFile) -> None:
        if file in self._started:
            _, reading, con = self._started.pop(file)
            reading.close()
            self._spare_engines.append(con)

    def close(self) -> None:
        for file in list(self._started):
            self.finish(file)
        for con in self._spare_engines:
            con.close()
