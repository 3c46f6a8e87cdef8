"""From what is loaded to marts."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from reasonaudit.progress import SILENT, Progress
from reasonaudit.warehouse.build import BuildResult, run_dbt
from reasonaudit.warehouse.connection import MEMORY_VARIABLE, write_lock, writing
from reasonaudit.warehouse.freshness import built_vars, staleness
from reasonaudit.warehouse.memory import build_memory
from reasonaudit.warehouse.parse import refresh_parsed
from reasonaudit.warehouse.reading import reading

WITHOUT_TESTS = ("--exclude-resource-type", "test", "--exclude-resource-type", "unit_test")


def build(
    db: Path,
    *,
    select: str | None = None,
    run_tests: bool = True,
    dbt_vars: Mapping[str, object] | None = None,
    dbt_options: Sequence[str] = (),
    progress: Progress = SILENT,
) -> BuildResult:
    """Run `dbt build`, on every model unless the dbt selector `select` narrows it."""
    arguments = list(dbt_options)
    if dbt_vars:
        arguments += ["--vars", json.dumps(dict(dbt_vars))]
    if select:
        arguments += ["--select", select]
    if not run_tests:
        arguments += WITHOUT_TESTS
    with write_lock(db):
        with writing(db) as con:
            refresh_parsed(con)
            memory = build_memory(con)
        return run_dbt(db, arguments, progress, {MEMORY_VARIABLE: memory})


def ensure_built(
    db: Path, audits: Sequence[str] = (), progress: Progress = SILENT, select: str | None = None
) -> None:
    """If one of these audits, or of all, is stale, build with the last vars and no tests.

    No card can be read after a build that `select` narrows. Nor does it record its vars, so
    where there are any, `select` is passed over.
    """
    if any(staleness(db, audit) for audit in audits) if audits else staleness(db):
        with reading(db) as con:
            dbt_vars = built_vars(con)
        select = None if dbt_vars else select
        build(db, select=select, run_tests=False, dbt_vars=dbt_vars, progress=progress)
