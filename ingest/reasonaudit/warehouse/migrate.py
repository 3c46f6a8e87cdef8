"""The warehouse's format version, and the numbered scripts that raise it."""

from pathlib import Path

import duckdb

from reasonaudit.errors import ReasonauditError

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("[0-9]*.sql"))
FORMAT_VERSION = len(MIGRATIONS)
# A new audit's tables change no others, so they need no format of their own.
_AUDITS_TABLES = sorted(Path(__file__).parents[1].glob("audits/*/tables.sql"))


def format_version(con: duckdb.DuckDBPyConnection, db: Path) -> int:
    """0 for a file that only dbt has written. Refuses a newer file, and another program's."""
    tables = con.execute(
        "select table_name from duckdb_tables() "
        "where database_name = current_database() and schema_name = 'raw'"
    ).fetchall()
    if not tables:
        return 0
    try:
        [(version,)] = con.execute("select version::integer from raw.format").fetchall()
    except (duckdb.ProgrammingError, duckdb.DataError, ValueError):
        raise ReasonauditError(
            f"{db} is a DuckDB file, but not a reasonaudit warehouse: its `raw` schema is "
            "another program's.\nIt was left as it is. Name another file with --db."
        ) from None
    if version > FORMAT_VERSION:
        raise ReasonauditError(
            f"{db} has format {version}, and this reasonaudit reads up to {FORMAT_VERSION}.\n"
            "It was left as it is. Upgrade reasonaudit to open it."
        )
    return int(version)


def migrate(con: duckdb.DuckDBPyConnection, db: Path) -> None:
    version = format_version(con, db)
    con.begin()
    for script in (*MIGRATIONS[version:], *_AUDITS_TABLES):
        con.execute(script.read_text(encoding="utf-8"))
    if version != FORMAT_VERSION:
        con.execute(f"delete from raw.format; insert into raw.format values ({FORMAT_VERSION})")
    con.commit()
