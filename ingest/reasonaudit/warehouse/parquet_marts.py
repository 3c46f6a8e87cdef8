"""A folder of shards and Spark's marts, as a small DuckDB file of views over their Parquet.

macros/spark_builds.sql writes the builds. Only the latest counts, whether or not it is whole.
"""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from reasonaudit import __version__
from reasonaudit.errors import ReasonauditError
from reasonaudit.outputs import cache_folder
from reasonaudit.warehouse import shards
from reasonaudit.warehouse.connection import Connection, transaction, writing
from reasonaudit.warehouse.quoting import identifier, literal
from reasonaudit.warehouse.shards import CONTENTS, LEDGER, UNLOADS, parquet

_BUILD_INFO = ("audit", "built_at", "ledger_state", "parser_version", "version", "vars")


def builds(folder: Path) -> list[Path]:
    return sorted(listing.parent for listing in folder.resolve().glob("builds/*T*-*/shards/"))


def _parts(table: Path) -> list[Path]:
    return sorted(table.glob("part-*.parquet"))


def _digest(names: Iterable[object]) -> str:
    return hashlib.sha256(os.fsencode("\n".join(map(str, names)))).hexdigest()[:32]


def views_of(folder: Path) -> Path:
    """The file of views for the folder as it is now. It is kept in the cache, and never changes."""
    if not shards.is_shard_folder(folder):
        raise ReasonauditError(
            f"{folder} is a folder, and holds no shards.\nWith --db, name a warehouse's file, or a "
            "folder that `reasonaudit load --to-parquet` has filled."
        )
    shards.check_folder(folder)
    present = shards.list_shards(folder)
    build = next(reversed(builds(folder)), None)
    has_ended = build and _parts(build / "shards" / "relations")
    parts = sorted(build.glob("*/*/part-*.parquet")) if build and has_ended else []
    home = cache_folder() / "views" / _digest([folder.resolve()])
    file = home / f"views-{_digest([__version__, *present, build, *parts])}.duckdb"
    if not file.exists():
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as place:
            draft = Path(place) / file.name
            with writing(draft) as con, shards.readable(folder), transaction(con):
                _add_shards(con, present)
                if build:
                    _add_build(con, build, present)
                read = [*parts, *(file for shard in present for file in shard.glob("*.parquet"))]
                con.execute(
                    "create table raw.files as select unnest(?::varchar[]) as path",
                    [[file.as_posix() for file in read]],
                )
            draft.replace(file)
        # The last few stay, for readers that have only just been told their names.
        with suppress(OSError):
            for old in sorted(home.glob("*.duckdb"), key=os.path.getmtime)[:-3]:
                old.unlink()
    return file


def _add_shards(con: Connection, present: list[Path]) -> None:
    for table, files in shards.read_ledger(con, present).items():
        if table not in (CONTENTS, LEDGER, UNLOADS):
            name = ".".join(map(identifier, table.split(".")))
            # A shard of an earlier format lacks the later columns.
            empty = con.table(name)
            nulls = ", ".join(
                f"null::{kind} as {identifier(column)}"
                for column, kind in zip(empty.columns, empty.types, strict=True)
            )
            rows = f"(select {nulls} limit 0) union all by name from {parquet(files)}"
            con.execute(f"drop table {name}; create view {name} as {rows}")


def _add_build(con: Connection, build: Path, present: list[Path]) -> None:
    con.execute("create schema marts")
    if not (described := _parts(build / "shards" / "relations")):
        columns = ", ".join(f"{name} varchar" for name in _BUILD_INFO)
        con.execute(f"create table marts.build_info ({columns})")
        return
    con.execute(f"insert into parsed.parser from {_table(build / 'parsed' / 'parser')}")
    con.execute(
        "create table raw.shards as select shard, built.shard is not null as is_built, "
        "present.shard is not null as is_present "
        f"from (select distinct shard from {_table(build / 'shards' / 'files')}) as built "
        "full join (select unnest(?::varchar[]) as shard) as present using (shard)",
        [[shard.name for shard in present]],
    )
    relations = con.execute(
        "select schema_name, table_name, view_sql, n_parts, description, columns "
        f"from {parquet(described)} order by position::integer"
    )
    for schema, table, view_sql, n_parts, description, columns in relations.fetchall():
        name = f"{identifier(schema)}.{identifier(table)}"
        con.execute(f"create schema if not exists {identifier(schema)}")
        query = view_sql or f"from {_table(build / schema / table, n_parts)}"
        con.execute(con.extract_statements(f"create view {name} as {query}")[0])
        if schema == "marts":
            con.execute(f"comment on view {name} is {literal(description)}")
            for column, comment in json.loads(columns).items():
                con.execute(f"comment on column {name}.{identifier(column)} is {literal(comment)}")


def _table(table: Path, n_parts: int | None = None) -> str:
    if len(parts := _parts(table)) < (n_parts or 1):
        raise ReasonauditError(
            f"{table} lacks some of its Parquet.\n"
            "If the build is being copied, let that finish. Otherwise run `reasonaudit build`."
        )
    return parquet(parts)


def delete_earlier_builds(folder: Path) -> None:
    for build in builds(folder)[:-1]:
        shutil.rmtree(build, ignore_errors=True)
