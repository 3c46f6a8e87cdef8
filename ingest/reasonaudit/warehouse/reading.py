"""Reading a warehouse, be it a file or a folder of shards."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from reasonaudit.warehouse.connection import (
    Connection,
    attach,
    engine,
    explained,
    require_warehouse,
)
from reasonaudit.warehouse.migrate import format_version
from reasonaudit.warehouse.parquet_marts import views_of


def file_to_read(db: Path) -> Path:
    """The warehouse itself or, for a folder of shards, a file of views over its Parquet."""
    return views_of(db) if db.is_dir() else db


@contextmanager
def reading(db: Path) -> Iterator[Connection]:
    """A read-only connection. It blocks writers, so hold it for one query."""
    file = file_to_read(db)
    require_warehouse(file)
    with explained(db), closing(engine()) as con:
        attach(con, file, "read_only")
        format_version(con, db)
        yield con
