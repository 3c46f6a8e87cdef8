"""A solver's folder, and a process that runs it."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from reasonaudit.bundled import project_root
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.errors import ReasonauditError

_HOST = Path(__file__).with_name("solver_host.py")
_LONGEST_ANSWER_BYTES = 2**30
_SHORTEST_SECRET = 8
_SECONDS_TO_EXIT = 2


def solver_folder(given: Path) -> Path:
    """The folder itself; where there is none, the bundled solver of that name."""
    bundled = project_root() / "solvers" / given.name
    return bundled if len(given.parts) == 1 and not given.exists() and bundled.is_dir() else given


@dataclass(frozen=True)
class Solver:
    folder: Path
    name: str
    environment: Mapping[str, str] = field(repr=False)
    python: str
    timeout_s: float | None
    concurrency: int

    def __post_init__(self) -> None:
        if not (self.folder / "solver.py").is_file():
            raise ReasonauditError(
                f"{self.folder} is not a folder with a solver.py in it. A solver is a folder "
                "whose solver.py defines solve(transcript, question) -> str."
            )
        if self.name.lower() in ("", "all"):
            raise ReasonauditError(f'"{self.name}" cannot name a solver in results. Pass --name.')

    def without_secrets(self, text: str) -> str:
        for name, value in self.environment.items():
            is_secret = any(word in name.upper() for word in ("KEY", "TOKEN", "SECRET", "PASSWORD"))
            if is_secret and len(value) >= _SHORTEST_SECRET:
                text = text.replace(value, f"<{name}>")
        return text


class SolverProcess:
    """Starts when first asked, and again after a crash or a time-out."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._process: asyncio.subprocess.Process | None = None

    async def solve(self, transcript: object, question: str) -> Row:
        """The fields `answer` and `error`, one of which is None."""
        if self._process is None:
            await self._start()
        request = json.dumps([transcript, question], default=str).encode() + b"\n"
        try:
            reply = await asyncio.wait_for(self._exchange(request), self._solver.timeout_s)
        except TimeoutError:
            await self.stop()
            reply = {"error": f"No answer within {self._solver.timeout_s:g} seconds."}
        error = reply.get("error")
        return {
            "answer": reply.get("answer"),
            "error": error and self._solver.without_secrets(error),
        }

    async def stop(self, *, gently: bool = False) -> None:
        process, self._process = self._process, None
        if process is None or process.stdin is None:
            return
        process.stdin.close()
        if gently:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _SECONDS_TO_EXIT)
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
        await process.wait()

    async def _start(self) -> None:
        solver = self._solver
        self._process = await asyncio.create_subprocess_exec(
            *(solver.python, "-B", "-u", _HOST),
            cwd=solver.folder,
            env=solver.environment,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=_LONGEST_ANSWER_BYTES,
            # Out of reach of Ctrl-C, which would otherwise be logged as the solver's failure.
            start_new_session=True,
        )
        if error := (await self._exchange(b"")).get("error"):
            await self.stop(gently=True)
            raise ReasonauditError(
                f"{solver.folder / 'solver.py'} cannot be used: {solver.without_secrets(error)}\n"
                "It must import cleanly and define solve(transcript, question) -> str. "
                "If it needs packages of its own, name their interpreter with --python."
            )

    async def _exchange(self, request: bytes) -> Row:
        process = self._process
        assert process
        assert process.stdin
        assert process.stdout
        process.stdin.write(request)
        if (line := await process.stdout.readline()).endswith(b"\n"):
            return dict(json.loads(line))
        await self.stop(gently=True)
        return {"error": f"The solver's process ended with code {process.returncode}."}
