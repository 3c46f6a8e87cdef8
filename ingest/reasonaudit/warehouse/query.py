"""One query: on a connection that the caller holds, or on one that is closed again at once."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.reading import reading

if TYPE_CHECKING:
    import polars

Params = Sequence[object] | Mapping[str, object] | None


def rows_from(con: Connection, sql: str, params: Params = None) -> list[dict[str, Any]]:
    result = con.execute(sql, params)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def rows(db: Path, sql: str, params: Params = None) -> list[dict[str, Any]]:
    with reading(db) as con:
        return rows_from(con, sql, params)


def frame(db: Path, sql: str, params: Params = None) -> "polars.DataFrame":
    import polars

    with reading(db) as con:
        return polars.DataFrame(con.sql(sql, params=params).to_arrow_table())
