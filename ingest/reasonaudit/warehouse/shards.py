"""A folder of Parquet shards. It only grows, and each shard appears by one rename.

shards/NAME/raw.run_logs.parquet   a file for each table that the shard has rows of
shards/NAME/unloads.parquet        the loads that it takes back, if any
shards/NAME/contents.parquet       its files, with the row ids of each load and experiment
drafts/NAME/                       a shard being written, which nothing reads

macros/shards.sql reads the same layout on Spark.
"""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from reasonaudit.errors import ReasonauditError
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.migrate import FORMAT_VERSION
from reasonaudit.warehouse.quoting import literal

CONTENTS = "contents"
UNLOADS = "unloads"
LEDGER = "raw.loads"
# Spark and DuckDB read a path as a pattern.
_PATTERN_CHARACTERS = "*?[]{}\\"


def is_shard_folder(folder: Path) -> bool:
    return (folder / "shards").is_dir()


def check_folder(folder: Path) -> None:
    """Refuse a place where shards cannot go. One that does not exist yet is fine."""
    if odd := set(folder.resolve().as_posix()) & set(_PATTERN_CHARACTERS):
        raise ReasonauditError(
            f"The path {folder.resolve()} holds {' '.join(sorted(odd))}, which Spark reads as a "
            "pattern. Choose another folder for the shards."
        )
    if folder.exists() and not folder.is_dir():
        raise ReasonauditError(f"{folder} is a file. Name a folder for the shards.")
    if any(folder.glob("[!.]*")) and not is_shard_folder(folder):
        raise ReasonauditError(
            f"{folder} holds other files, and no shards. Name a new or empty folder for them."
        )


def list_shards(folder: Path) -> list[Path]:
    return sorted(folder.resolve().glob("shards/[!._]*/"))


def parquet(files: Iterable[Path]) -> str:
    """The files as one relation."""
    paths = ", ".join(literal(file.as_posix()) for file in files)
    return f"read_parquet([{paths}], hive_partitioning = false, union_by_name = true)"


def _incomplete(file: Path) -> ReasonauditError:
    return ReasonauditError(
        f"The shard {file.parent} lacks {file.name}.\n"
        "If it is being copied, let that finish. Otherwise delete it and load its files again."
    )


def read_ledger(con: Connection, shards: list[Path]) -> dict[str, list[Path]]:
    """Fill an empty warehouse's raw.loads from the shards. Gives the files of each table."""
    if not shards:
        return {}
    files = {CONTENTS: [shard / f"{CONTENTS}.parquet" for shard in shards]}
    if missing := next((file for file in files[CONTENTS] if not file.exists()), None):
        raise _incomplete(missing)
    listed = con.execute(
        f"select distinct filename, relation, format from {parquet(files[CONTENTS])} order by all"
    )
    for contents, relation, version in listed.fetchall():
        file = Path(contents).with_name(f"{relation}.parquet")
        if version > FORMAT_VERSION:
            raise ReasonauditError(
                f"The shard {file.parent} has format {version}, and this reasonaudit reads up to "
                f"{FORMAT_VERSION}.\nUpgrade reasonaudit to open it."
            )
        if not file.exists():
            raise _incomplete(file)
        files.setdefault(relation, []).append(file)
    if LEDGER in files:
        con.execute(f"insert into raw.loads by name from {parquet(files[LEDGER])}")
    if UNLOADS in files:
        con.execute(f"""
            update raw.loads set unloaded_at = unloads.unloaded_at
            from (
                select load_id, min(unloaded_at) as unloaded_at from {parquet(files[UNLOADS])}
                group by load_id
            ) as unloads
            where loads.load_id = unloads.load_id
        """)
    return files


@contextmanager
def readable(folder: Path) -> Iterator[None]:
    """Explain a Parquet file that is damaged."""
    try:
        yield
    except (duckdb.InvalidInputException, duckdb.IOException, duckdb.BinderException) as error:
        raise ReasonauditError(
            f"{folder} holds a file that cannot be read: {str(error).splitlines()[0]}\n"
            "Copy it again. Or delete the shard or build that it is in, and make that again."
        ) from None


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """A new folder for a shard's files. It is deleted unless `publish` has moved it."""
    draft = (
        folder.resolve() / "drafts" / f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{secrets.token_hex(6)}"
    )
    (folder / "shards").mkdir(parents=True, exist_ok=True)
    draft.mkdir(parents=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_files(con: Connection, draft: Path, queries: Mapping[str, str]) -> None:
    for name, query in queries.items():
        file = draft / f"{name}.parquet"
        # Small row groups, so that opening one transcript reads little text.
        con.execute(
            f"copy ({query}) to {literal(str(file))} (compression zstd, row_group_size 16384)"
        )
        with file.open("rb+") as written:
            os.fsync(written.fileno())


def publish(draft: Path) -> Path:
    return draft.rename(draft.parent.with_name("shards") / draft.name)
