"""Runs in a solver's folder, as a process of its own, and answers one JSON line with another.

It is run by path and needs only the standard library, so that any Python can host a solver.
"""

import asyncio
import inspect
import json
import os
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path


def _described(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path.cwd() in Path(frame.filename).parents]
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def _import_solver() -> object:
    """As a package too, so that `from .sibling import x` works beside `import sibling`."""
    here = Path.cwd()
    spec = spec_from_file_location(
        "solver", here / "solver.py", submodule_search_locations=[str(here)]
    )
    assert spec
    assert spec.loader
    sys.modules["solver"] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _find_solve() -> Callable[..., object]:
    solve: Callable[..., object] | None = getattr(_import_solver(), "solve", None)
    if not callable(solve):
        raise AttributeError("solver.py has no function named solve")
    try:
        inspect.signature(solve).bind("transcript", "question")
    except TypeError:
        raise TypeError("solve does not take the two arguments transcript and question") from None
    return solve


def _answer(solve: Callable[..., object], line: str) -> str:
    answer = solve(*json.loads(line))
    if inspect.iscoroutine(answer):
        answer = asyncio.run(answer)
    if not isinstance(answer, str):
        raise TypeError(f"solve returned {type(answer).__name__}, not str")
    return answer


def main() -> None:
    # The pipes are set aside first, so that a solver's print() and input() cannot reach them.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[0], sys.argv = str(Path.cwd()), ["solver.py"]
    try:
        solve = _find_solve()
    except (Exception, SystemExit) as error:
        print(json.dumps({"error": _described(error)}), file=replies)
        return
    print("{}", file=replies)
    for line in requests:
        try:
            reply = {"answer": _answer(solve, line)}
        except (Exception, SystemExit) as error:
            reply = {"error": _described(error)}
        print(json.dumps(reply), file=replies)


if __name__ == "__main__":
    main()
