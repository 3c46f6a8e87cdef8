"""Time a query through the Python API, which opens the warehouse anew for each.

python benchmarks/probes/query.py DB QUERY REPEATS
"""

import json
import sys
import timeit

from reasonaudit import Warehouse

if __name__ == "__main__":
    db, query, repeats = sys.argv[1:]
    warehouse = Warehouse(db)
    rows = warehouse.sql(query).to_dicts()
    seconds = timeit.repeat(lambda: warehouse.sql(query), number=1, repeat=int(repeats))
    print(json.dumps({"rows": rows, "seconds": seconds}))
