"""Building a new warehouse from the SQL that dbt compiled for an earlier one.

Starting dbt takes far longer than a small audit's SQL. What it compiles depends on the project,
the arguments and the user's seed extensions, never on loaded rows, so it is kept and run again.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import duckdb
import yaml

from reasonaudit import __version__
from reasonaudit.bundled import project_root
from reasonaudit.folders import configs_folder
from reasonaudit.outputs import cache_folder, file_sha256
from reasonaudit.progress import Progress
from reasonaudit.warehouse.build import run_dbt
from reasonaudit.warehouse.connection import MEMORY_VARIABLE, Connection, writing
from reasonaudit.warehouse.memory import build_memory
from reasonaudit.warehouse.quoting import identifier, literal
from reasonaudit.warehouse.reading import reading

_PROJECT_PARTS = (
    "dbt_project.yml",
    "profiles.yml",
    "macros/**/*.*",
    "models/**/*.*",
    "seeds/**/*.*",
)
_MOST_RECORDINGS = 20
_BUILT = """
    select table_name, table_schema, replace(table_type, 'BASE ', '') from information_schema.tables
    where table_catalog = current_database() and table_schema not in ('raw', 'parsed')
"""


def _recording(db: Path, arguments: Sequence[str], environment: Mapping[str, str]) -> Path:
    """A file named after everything that dbt's SQL depends on."""
    root = project_root()
    files = [path for part in _PROJECT_PARTS for path in sorted(root.glob(part))]
    files += [configs_folder().resolve() / seed.name for seed in sorted(root.glob("seeds/*.csv"))]
    flags = sorted(item for item in os.environ.items() if item[0].startswith("DBT_"))
    versions = (__version__, metadata.version("dbt-core"), duckdb.__version__)
    digest = hashlib.sha256(repr((versions, db.name, arguments, environment, flags)).encode())
    for path in filter(Path.is_file, files):
        digest.update(os.fsencode(path) + bytes.fromhex(file_sha256(path)))
    return cache_folder() / "builds" / f"{digest.hexdigest()[:32]}.duckdb"


def _settings() -> Iterator[str]:
    """What dbt sets on connecting, but for the memory limit, which depends on the rows."""
    profiles = yaml.safe_load((project_root() / "profiles.yml").read_bytes())
    for name, value in profiles["reasonaudit"]["outputs"]["duckdb"]["settings"].items():
        if name != "memory_limit":
            yield f"set {name} = {literal(str(value))}"


def _statements(con: Connection, nodes: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """What dbt ran, in its order. Seeds are copied into the attached recording."""
    built = {name: (schema, form) for name, schema, form in con.execute(_BUILT).fetchall()}
    for node in nodes:
        kind, *_, name = node["unique_id"].split(".")
        sql = node["compiled_code"] or ""
        if kind in ("seed", "model"):
            schema, form = built[name]
            if kind == "seed":
                con.execute(f"create table recording.main.{name} as from {schema}.{name}")
                sql = f"from recording.main.{name}"
            # A contract puts a mart's columns in its own order.
            columns = ", ".join(map(identifier, con.table(f"{schema}.{name}").columns))
            yield f"create schema if not exists {schema}"
            yield f"create {form} {schema}.{name} as select {columns} from (\n{sql}\n)"
        elif sql.strip():
            yield sql


def _record(db: Path, nodes: Sequence[Mapping[str, Any]], recording: Path) -> None:
    draft = db.with_name("recording.duckdb")
    with writing(db) as con:
        con.execute(f"attach {literal(str(draft))} as recording")
        statements = [*_settings(), *_statements(con, nodes)]
        con.execute("create table recording.main.script as select ? as statements", [statements])
    # The cache only saves time, so one that cannot be written is no error.
    with suppress(OSError):
        recording.parent.mkdir(parents=True, exist_ok=True)
        Path(shutil.move(draft, recording.with_suffix(f".{os.getpid()}"))).replace(recording)
        by_age = sorted(recording.parent.iterdir(), key=lambda path: path.stat().st_mtime)
        for old in by_age[:-_MOST_RECORDINGS]:
            old.unlink()


def _replay(db: Path, recording: Path, memory: str, progress: Progress) -> bool:
    """False if there is no readable recording, or if its SQL fails, which dbt explains better."""
    with suppress(duckdb.Error), writing(db) as con:
        try:
            con.execute(f"attach {literal(str(recording))} as recording (read_only)")
            [(statements,)] = con.execute("from recording.main.script").fetchall()
        except duckdb.Error:
            return False
        con.execute(f"set memory_limit = {literal(memory)}")
        progress.start("Building the marts", total=len(statements))
        for statement in statements:
            con.execute(statement)
            progress.advance(1)
        return True
    return False


def build_once(
    db: Path, arguments: Sequence[str], environment: Mapping[str, str], progress: Progress
) -> None:
    """Build a temporary warehouse, alone in its folder, that has never been built."""
    recording = _recording(db, arguments, environment)
    with reading(db) as con:
        memory = build_memory(con)
    if not _replay(db, recording, memory, progress):
        built = run_dbt(
            db, [*arguments, "--write-json"], progress, {**environment, MEMORY_VARIABLE: memory}
        )
        # A file that was edited while dbt ran must not be filed under its old content.
        if recording == _recording(db, arguments, environment):
            _record(db, built.nodes, recording)
