"""A recipe: a file of SELECT statements, each of whose results is loaded as a file would be."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers import limits, recipe_process
from reasonaudit.readers.opening import decode_whole
from reasonaudit.readers.secrets import masked

_LONGEST_ERROR = 1500


@dataclass(frozen=True)
class Statement:
    """One of a recipe's statements. `text` is the whole recipe, and `rows` a file of the result."""

    recipe: Path
    folder: Path
    text: str
    number: int
    rows: Path

    @property
    def place(self) -> Path:
        """What stands for a file's path in messages."""
        return Path(f"{self.recipe}, statement {self.number}")


def _without_keys(text: str) -> str:
    return str(pl.select(masked(pl.lit(text))).item())


def run_recipe(
    recipe: Path, data: Path | None, results: Path, memory: str | None, progress: Progress
) -> list[Statement]:
    """Run it on the files under `data`, or beside it, and write its results into a new folder."""
    folder = (data or recipe.parent).resolve()
    if recipe.stat().st_size > limits.MB:
        raise ReasonauditError(
            f"{recipe} is over 1 MB, the limit for a recipe. Keep data in files."
        )
    text, memory = decode_whole(recipe, progress, None), memory or limits.RECIPE_MEMORY
    results.mkdir()
    progress.start(f"Running {recipe}")
    request = {"sql": text, "folder": str(folder), "results": str(results), "memory": memory}
    news = _ask(request)
    number = int(news.get("statement", 0))
    if error := news.get("error"):
        if error == recipe_process.OUT_OF_MEMORY:
            error = (
                f"it needs more than {memory} of memory, and was stopped. Look for a join that "
                "lacks a condition, or set REASONAUDIT_MEMORY_LIMIT higher."
            )
        place = f"{recipe}, statement {number}" if number else recipe
        raise ReasonauditError(
            f"{place}: {_without_keys(error)[:_LONGEST_ERROR].rstrip()}\nNothing was loaded."
        )
    return [
        Statement(recipe, folder, _without_keys(text), n, results / f"{n}.jsonl")
        for n in range(1, number + 1)
    ]


def _ask(request: dict[str, str]) -> dict[str, str]:
    """The last that the process said under each heading."""
    command = [sys.executable, "-P", "-m", recipe_process.__name__]
    news: dict[str, str] = {}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdin
        assert process.stdout
        try:
            print(json.dumps(request), file=process.stdin, flush=True)
            for line in process.stdout:
                news |= json.loads(line)
            code = process.wait()
        finally:
            process.kill()
    # An allocation that fails where DuckDB does not expect it ends the process by a signal.
    ended = recipe_process.OUT_OF_MEMORY if code < 0 else f"its process ended with status {code}."
    return {"error": ended} | news if code else news
