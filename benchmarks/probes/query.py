"""Time a query on an open connection, and through the API, which opens one each time.

python benchmarks/probes/query.py DB QUERY REPEATS
"""

import json
import sys
import timeit
from collections.abc import Callable

import duckdb
import polars as pl

from reasonaudit import Warehouse


def timed(ask: Callable[[], pl.DataFrame], repeats: int) -> dict[str, object]:
    return {"rows": ask().to_dicts(), "seconds": timeit.repeat(ask, number=1, repeat=repeats)}


if __name__ == "__main__":
    db, query, repeats = sys.argv[1], sys.argv[2], int(sys.argv[3])
    with duckdb.connect(db, read_only=True) as con:
        held = timed(lambda: pl.DataFrame(con.sql(query).to_arrow_table()), repeats)
    opened = timed(lambda: Warehouse(db).sql(query), repeats)
    print(json.dumps({"on an open connection": held, "by `Warehouse.sql`": opened}))
