"""Progress and messages on stderr. Users' text is never read as markup."""

import re
import time
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import TYPE_CHECKING

import typer

from reasonaudit.progress import Progress

if TYPE_CHECKING:
    import rich.progress

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SECONDS_BETWEEN_LOG_LINES = 30


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it cannot drive the terminal."""
    return _CONTROL_CHARACTERS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def say(message: str) -> None:
    """Print a result on stdout."""
    typer.echo(printable(message))


def tell(message: str) -> None:
    """Print a message on stderr."""
    typer.echo(printable(message), err=True)


def aligned(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """A line for each row, in plain columns, so that nothing is wrapped and each can be grepped."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(at: int, text: str) -> str:
        gap = " " * (widths[at] - cell_len(text))
        return gap + text if at in right else text + gap

    return ["  ".join(starmap(padded, enumerate(row))).rstrip() for row in rows]


class _TerminalProgress(Progress):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        self._bars = bars
        self._logged_at = time.monotonic()

    def start(self, description: str, total: float | None = None) -> None:
        for task in self._bars.task_ids:
            self._bars.remove_task(task)
        self._bars.add_task(printable(description), total=total, detail="")
        if self._bars.disable:
            self._log(f"{description} ...")

    def advance(self, amount: float = 1, detail: str = "") -> None:
        for task in self._bars.task_ids:
            self._bars.update(task, advance=amount, detail=printable(detail))
        if self._bars.disable and time.monotonic() - self._logged_at > _SECONDS_BETWEEN_LOG_LINES:
            for step in self._bars.tasks:
                share = f"{step.percentage:.0f}% " if step.total else ""
                self._log(f"{step.description}: {share}{detail}".rstrip())

    def _log(self, line: str) -> None:
        self._logged_at = time.monotonic()
        self.note(line)

    def note(self, message: str) -> None:
        self._bars.console.out(printable(message), highlight=False)

    def warn(self, message: str) -> None:
        self.note(f"Warning: {message}")


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A bar on a terminal; in a log or a pipe, a line per step and per half minute."""
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    bars = rich.progress.Progress(
        rich.progress.SpinnerColumn(),
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        rich.progress.TimeRemainingColumn(),
        rich.progress.TextColumn("{task.fields[detail]}", markup=False),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    with bars:
        yield _TerminalProgress(bars)
