"""Writing a file's batches into `raw` and `parsed`."""

import polars as pl

from reasonaudit.warehouse import ledger
from reasonaudit.warehouse.appending import append
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.row_errors import Faults
from reasonaudit.warehouse.staged_rows import Reading


def store_rows(con: Connection, reading: Reading, faults: Faults) -> tuple[int, int]:
    """Gives the number of good rows and the last line. A doomed load is only counted."""
    table = reading.reader.kind.table
    n_rows = last_line = 0
    first_id = ledger.next_id(con, f"raw.{table}", "row_id")
    # Rows go in one after another, and a second thread would spin on a core that reading needs.
    con.execute("set threads = 1")
    for rows, parsed, bad in reading.batches:
        faults.add(bad)
        if rows.height and not faults.stop_the_load:
            row_id = pl.col("row_id") + first_id + n_rows
            append(con, f"raw.{table}", rows.with_columns(row_id, load_id=faults.load_id))
            if parsed is not None:
                append(con, f"parsed.{table}", parsed.with_columns(row_id))
        n_rows += rows.height
        last_line = max([last_line, *rows["line"].tail(1), *bad["line"].tail(1)])
    con.execute("reset threads")
    return n_rows, last_line
