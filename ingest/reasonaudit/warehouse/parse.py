"""The `parsed` tables: what Python reads out of text, done once for each parser version."""

import polars as pl

from reasonaudit import text
from reasonaudit.warehouse.appending import append
from reasonaudit.warehouse.connection import Connection, transaction
from reasonaudit.warehouse.load_hooks import parsers

_BATCH_ROWS = 20_000


def unless_blank(text: pl.Expr) -> pl.Expr:
    """Null for what Python's `strip` would leave empty."""
    return pl.when(text.str.contains(r"[^\s\x1c-\x1f]")).then(text)


def refresh_parsed(con: Connection) -> None:
    """Parse every row again if the parser has changed since. Call it outside a transaction."""
    version = text.PARSER_VERSION
    if con.execute("select version from parsed.parser").fetchall() == [(version,)]:
        return
    # Rows that were loaded without their text cannot be read again.
    has_text = (
        "load_id in (select load_id from raw.loads where options not like '%\"keep_text\":%')"
    )
    with transaction(con):
        for table, parser in parsers().items():
            con.execute(
                f"delete from parsed.{table} "
                f"where row_id in (select row_id from raw.{table} where {has_text})"
            )
            [(last,)] = con.execute(f"select coalesce(max(row_id), 0) from raw.{table}").fetchall()
            for first in range(1, last + 1, _BATCH_ROWS):
                found = con.sql(
                    f"select row_id, {', '.join(parser.inputs)} from raw.{table} "
                    f"where row_id between {first} and {first + _BATCH_ROWS - 1} and {has_text}"
                )
                if (rows := pl.DataFrame(found.to_arrow_table())).height:
                    append(con, f"parsed.{table}", parser.parse(rows))
        con.execute("delete from parsed.parser")
        con.execute("insert into parsed.parser values (?)", [version])
