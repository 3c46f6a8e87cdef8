"""Whether the marts can be trusted: whole, and built from today's loads, configs and release."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from reasonaudit import __version__, text
from reasonaudit.folders import configs_folder
from reasonaudit.outputs import file_sha256
from reasonaudit.warehouse.connection import Connection, reading

Audit = Literal["trace", "hint", "rubric"]
AUDITS: tuple[Audit, ...] = get_args(Audit)


@dataclass(frozen=True)
class Freshness:
    """`is_whole` is false for marts of two builds or another release; no card may be made."""

    is_whole: bool
    problem: str | None


def has_table(con: Connection, schema: str, table: str) -> bool:
    """A view counts too, as over a folder of shards."""
    where = "where database_name = current_database() and schema_name = $1"
    found = con.execute(
        f"select 1 from duckdb_tables() {where} and table_name = $2 "
        f"union all select 1 from duckdb_views() {where} and view_name = $2",
        [schema, table],
    )
    return bool(found.fetchall())


def is_over_parquet(con: Connection) -> bool:
    """Whether these are views over a folder of shards. raw.files then lists what they read."""
    return has_table(con, "raw", "files")


def ledger_state(con: Connection) -> str:
    """The same text as stg_ledger_state gives, which cannot be read before the first build."""
    if not has_table(con, "raw", "loads"):
        return "0:0"
    [(loads, unloaded)] = con.execute(
        "select count(*), count(unloaded_at) from raw.loads"
    ).fetchall()
    return f"{loads}:{unloaded}"


def _shards_changed(con: Connection) -> bool:
    """Shards can be deleted, so the ledger's counts alone may come out as before."""
    changed = "select 1 from raw.shards where is_built != is_present limit 1"
    return has_table(con, "raw", "shards") and bool(con.execute(changed).fetchall())


def _builds(con: Connection) -> list[dict[str, Any]]:
    """Every column, since those of an earlier release are fewer."""
    found = con.execute("from marts.build_info")
    names = [column[0] for column in found.description]
    return [dict(zip(names, row, strict=True)) for row in found.fetchall()]


def changed_configs(con: Connection) -> list[Path]:
    """The configs that are not as the last whole build found them."""
    built = next((build.get("configs", "{}") for build in _builds(con)), "{}")
    hashes = {configs_folder() / name: sha256 for name, sha256 in json.loads(built).items()}
    return [
        path
        for path, sha256 in hashes.items()
        if sha256 != (file_sha256(path) if path.is_file() and path.stat().st_size else None)
    ]


def freshness(con: Connection, audit: str | None = None) -> Freshness:
    """The state of one audit's marts, or of all three."""
    if not has_table(con, "marts", "build_info"):
        return Freshness(False, "the marts have not been built")
    wanted = [audit] if audit else list(AUDITS)
    builds = _builds(con)
    if builds and (version := builds[0]["version"]) != __version__:
        return Freshness(False, f"the marts are out of date, as reasonaudit {version} built them")
    builds = [build for build in builds if build["audit"] in wanted]
    if len(builds) < len(wanted):
        running = "is still running, " if is_over_parquet(con) else ""
        return Freshness(
            False, f"the last build {running}failed, was interrupted or built only some models"
        )
    build = builds[0]
    if build["ledger_state"] != ledger_state(con) or _shards_changed(con):
        return Freshness(True, "files were loaded or unloaded after the last build")
    # A warehouse that is read away from its study has no configs to be compared with.
    if configs_folder().is_dir() and (changed := changed_configs(con)):
        return Freshness(True, f"{changed[0]} changed after the last build")
    if build["parser_version"] not in (None, text.PARSER_VERSION):
        again = " (load the files into a new folder)" if is_over_parquet(con) else ""
        return Freshness(
            True, f"the rules for reading answers changed after the text was read{again}"
        )
    return Freshness(True, None)


def built_vars(con: Connection) -> dict[str, Any]:
    """The dbt vars that the last whole build was given."""
    if not has_table(con, "marts", "build_info"):
        return {}
    found = con.execute("select vars from marts.build_info limit 1").fetchall()
    return json.loads(found[0][0]) if found else {}


def staleness(db: Path, audit: str | None = None) -> str | None:
    """Why the marts cannot be trusted, or None when they can."""
    with reading(db) as con:
        return freshness(con, audit).problem
