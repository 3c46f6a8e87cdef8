"""Building a folder of shards on Spark."""

import importlib.util
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.warehouse.build import BuildResult, run_dbt
from reasonaudit.warehouse.freshness import freshness
from reasonaudit.warehouse.parquet_marts import builds, delete_earlier_builds
from reasonaudit.warehouse.reading import reading
from reasonaudit.warehouse.shards import check_folder, list_shards

_OLDEST_JAVA = 17
# What Spark prints as it starts, before its log level can be set.
_START_UP = re.compile(
    r"WARN (Utils|NativeCodeLoader)|incubator modules|log4j profile|log level|logging level|pandas"
)


class _WithoutStartUp(Progress):
    def __init__(self, shown: Progress) -> None:
        self._shown = shown

    def start(self, description: str, total: float | None = None) -> None:
        self._shown.start(f"{description} on Spark", total)

    def advance(self, amount: float = 1, detail: str = "") -> None:
        self._shown.advance(amount, detail)

    def note(self, message: str) -> None:
        if not _START_UP.search(message):
            self._shown.note(message)

    def warn(self, message: str) -> None:
        self._shown.warn(message)


def _require_spark() -> None:
    if not all(map(importlib.util.find_spec, ("pyspark", "dbt.adapters.spark"))):
        raise ReasonauditError(
            "Spark is not installed. It comes with the extra reasonaudit[spark]: in a checkout, "
            "run `pip install '.[spark]'`."
        )
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=Path(home) / "bin" if home else None)
    said = subprocess.run([java, "-version"], capture_output=True, text=True).stderr if java else ""
    version = re.search(r'version "(\d+)', said)
    if not version or int(version[1]) < _OLDEST_JAVA:
        found = (
            f"{java} is older"
            if version
            else f"there is none {f'in {home}' if home else 'on PATH'}"
        )
        raise ReasonauditError(
            f"Spark needs Java {_OLDEST_JAVA} or later, and {found}.\n"
            "Install a Java runtime, and put it on PATH or name its folder in JAVA_HOME."
        )


def build_on_spark(
    folder: Path, target: str, dbt_options: Sequence[str] = (), progress: Progress = SILENT
) -> BuildResult:
    """Run `dbt build` over the shards. A whole build takes the place of those before it."""
    if not list_shards(folder):
        raise ReasonauditError(
            f"Spark builds from a folder of shards, and {folder} is none.\n"
            "Fill one with `reasonaudit load FILE --to-parquet DIR`, then pass --db DIR."
        )
    check_folder(folder)
    _require_spark()
    before = set(builds(folder))
    result = run_dbt(folder, ["--target", target, *dbt_options], _WithoutStartUp(progress))
    after = builds(folder)
    if set(after) - before and after[-1] in before:
        raise ReasonauditError(
            f"{after[-1]} is dated after this build, and would be read in its place.\n"
            "Check this machine's clock, or delete that folder, and build again."
        )
    with reading(folder) as con:
        is_whole = freshness(con).is_whole
    if is_whole:
        delete_earlier_builds(folder)
    return result
