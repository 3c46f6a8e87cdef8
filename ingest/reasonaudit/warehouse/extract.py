"""One experiment's rows as Parquet files, and a new warehouse made from them."""

from pathlib import Path

import duckdb

from reasonaudit.errors import ReasonauditError
from reasonaudit.warehouse.connection import Connection, transaction
from reasonaudit.warehouse.ledger import ACTIVE
from reasonaudit.warehouse.quoting import literal


def _tables_of_rows(con: Connection) -> list[str]:
    found = con.execute(
        "select table_name from duckdb_columns() where database_name = current_database() "
        "and schema_name = 'raw' and column_name = 'experiment' order by 1"
    )
    return [name for (name,) in found.fetchall()]


def write_extract(con: Connection, experiment: str, folder: Path) -> None:
    """The experiment's loaded rows with their ledger. Other experiments' rows stay behind."""
    ours = f"experiment = {literal(experiment)} and {ACTIVE}"
    queries = {name: f"from raw.{name} where {ours}" for name in _tables_of_rows(con)}
    loads = " union ".join(f"select load_id {query}" for query in queries.values())
    # Folder names may be private, and all that matters is which loads came from one file.
    queries["loads"] = (
        "select * replace (dense_rank() over (order by source) || '/' || file_name as source) "
        f"from raw.loads where load_id in ({loads})"
    )
    folder.mkdir(parents=True)
    for name, query in queries.items():
        target = literal(str(folder / f"{name}.parquet"))
        con.execute(f"copy ({query} order by load_id) to {target} (compression zstd)")


def read_extract(con: Connection, folder: Path) -> None:
    """Fill an empty warehouse. Its text is parsed anew at the next build."""
    with transaction(con):
        for name in ["loads", *_tables_of_rows(con)]:
            if not (file := folder / f"{name}.parquet").exists():
                continue
            try:
                con.execute(f"insert into raw.{name} by name from read_parquet(?)", [str(file)])
            except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IntegrityError) as error:
                raise ReasonauditError(
                    f"{file.name} in the bundle cannot be read: {error}\nAsk for a new bundle."
                ) from None
        con.execute("delete from parsed.parser")
