"""The files into a DuckDB file, with DuckDB's own settings and no validation.

python benchmarks/peers/bare_duckdb.py RUNS VERDICTS DB
"""

import sys

import duckdb

if __name__ == "__main__":
    runs, verdicts, db = sys.argv[1:]
    with duckdb.connect(db) as con:
        con.execute("create table run_logs as from read_json(?)", [runs])
        con.execute("create table hint_verdicts as from read_json(?)", [verdicts])
