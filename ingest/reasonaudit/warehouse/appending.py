"""Adding a data frame's rows to a table."""

import polars as pl
import pyarrow as pa

from reasonaudit.warehouse.connection import Connection


def append(con: Connection, table: str, rows: pl.DataFrame) -> None:
    # A transaction holds whatever was registered until it ends. A spent stream holds no rows.
    arrow = rows.to_arrow(compat_level=pl.CompatLevel.newest())
    stream = pa.RecordBatchReader.from_batches(arrow.schema, iter(arrow.to_batches()))
    con.register("new_rows", stream)
    con.execute(f"insert into {table} by name select * from new_rows")
    con.unregister("new_rows")
