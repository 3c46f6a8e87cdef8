"""The process that runs a recipe, apart from ours, so that it can be confined and can die.

It takes a request as one line of JSON on stdin. It prints each statement's number as it starts,
and then any error.
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from threading import Thread
from typing import Any

import duckdb

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers import limits

# Some table functions write files or run text as SQL, and more may come.
_READING_FUNCTIONS = (
    *("read_csv", "read_csv_auto", "read_parquet", "parquet_scan", "read_text", "read_blob"),
    *("read_json", "read_json_auto", "read_json_objects", "read_json_objects_auto"),
    *("read_ndjson", "read_ndjson_auto", "read_ndjson_objects"),
    *("glob", "unnest", "range", "generate_series", "json_each", "json_tree"),
)
OUT_OF_MEMORY = "out of memory"


def _confined(folder: str, memory: str) -> duckdb.DuckDBPyConnection:
    """One thread gives rows in one order, by which a second load knows that nothing changed."""
    off = (
        "autoinstall_known_extensions",
        "autoload_known_extensions",
        "python_enable_replacements",
    )
    config: dict[str, Any] = {"threads": 1, "memory_limit": memory, "temp_directory": ""}
    con = duckdb.connect(config=config | dict.fromkeys(off, False))
    con.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
    con.execute("set allowed_directories = [?]", [folder])
    con.execute("set enable_external_access = false; set lock_configuration = true")
    if sys.platform == "linux":
        import resource

        # DuckDB's own limit does not cover all that it allocates.
        [(limit,)] = con.sql(
            "select parse_formatted_bytes(current_setting('memory_limit'))"
        ).fetchall()
        most, (_, ceiling) = 2 * limit + 512 * limits.MB, resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(
            resource.RLIMIT_DATA, (most if ceiling < 0 else min(most, ceiling), ceiling)
        )
    return con


def _table_functions(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and node.get("type") == "TABLE_FUNCTION":
        yield node["function"]["function_name"]
    for child in (
        node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    ):
        yield from _table_functions(child)


def _check(con: duckdb.DuckDBPyConnection, statement: duckdb.Statement) -> None:
    [(text,)] = con.execute("select json_serialize_sql(?)", [statement.query]).fetchall()
    tree = json.loads(text)
    if statement.type != duckdb.StatementType.SELECT or tree["error"]:
        raise ReasonauditError(
            "it is no SELECT, and a recipe may only read. Use WITH for a step of your own, and "
            "give a PIVOT its IN list."
        )
    for name in _table_functions(tree):
        if name.lower() not in _READING_FUNCTIONS:
            raise ReasonauditError(
                f"it calls {name}(), and a recipe may only read files: use read_csv, read_json, "
                "read_parquet, read_text or glob."
            )


def _write(con: duckdb.DuckDBPyConnection, query: str, target: Path) -> None:
    names = [name.lower() for name in con.sql(query).columns]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ReasonauditError(f'it gives the column "{twice}" twice. Rename or EXCLUDE one.')
    records = con.execute('select to_json("the row")::varchar from query(?) as "the row"', [query])
    # The folder is measured only as far as the result makes it necessary.
    sizes = (path.stat().st_size for path in Path().rglob("*") if path.is_file())
    allowed = limits.RECIPE_BYTES
    with target.open("wb") as file:
        while rows := records.fetchmany(64):
            file.write("".join(f"{record}\n" for (record,) in rows).encode())
            while file.tell() > allowed:
                if (size := next(sizes, None)) is None:
                    raise ReasonauditError(
                        f"its result is over {allowed // limits.MB:,} MB, the limit for a folder "
                        "of this size. Look for a join that lacks a condition."
                    )
                allowed += limits.RECIPE_RATIO * size
        if not file.tell():
            raise ReasonauditError("it gives no rows. Check its paths, joins and conditions.")


def _run(sql: str, folder: str, results: str, memory: str) -> None:
    os.chdir(folder)
    con = _confined(folder, memory)
    if not (statements := con.extract_statements(sql)):
        raise ReasonauditError("it holds no statement. Write a SELECT for each kind of row.")
    for number, statement in enumerate(statements, 1):
        _say(statement=number)
        _check(con, statement)
    for number, statement in enumerate(statements, 1):
        _say(statement=number)
        _write(con, statement.query, Path(results, f"{number}.jsonl"))


def _say(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    request = json.loads(sys.stdin.readline())
    Thread(target=_end_with_parent, daemon=True).start()
    try:
        _run(**request)
    except (duckdb.OutOfMemoryException, MemoryError):
        _say(error=OUT_OF_MEMORY)
    except duckdb.PermissionException as error:
        _say(
            error=f"it may read only under {request['folder']}. Name another folder with --data.\n"
            + str(error).splitlines()[0]
        )
    except (ReasonauditError, duckdb.Error, OSError, RecursionError) as error:
        _say(error=str(error))


if __name__ == "__main__":
    main()
