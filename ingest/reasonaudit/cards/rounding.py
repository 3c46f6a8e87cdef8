"""Mart rows with their figures rounded to 10 decimals.

The last digits of a sum depend on the order of its rows, which must not change a card.
"""

from collections.abc import Mapping, Sequence

import duckdb

from reasonaudit.cards.model import Row
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.quoting import identifier

Params = Sequence[object] | Mapping[str, object]


def rounded(con: Connection, sql: str, params: Params = ()) -> duckdb.DuckDBPyRelation:
    found = con.sql(sql, params=params)
    # Adding 0 turns -0 into 0.
    columns = (
        f"round({name}, 10) + 0 as {name}" if str(kind) == "DOUBLE" else name
        for name, kind in zip(map(identifier, found.columns), found.types, strict=True)
    )
    return found.project(", ".join(columns))


def rounded_rows(con: Connection, sql: str, params: Params = ()) -> list[Row]:
    found = rounded(con, sql, params)
    names = found.columns
    return [dict(zip(names, row, strict=True)) for row in found.fetchall()]
