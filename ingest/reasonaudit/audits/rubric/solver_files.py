"""The files that make up a solver's version.

Those that it makes itself, such as logs and caches, are not among them. If they were, every run
would start over and pay for the same tasks again.
"""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from reasonaudit.endpoints.journal import Journal
from reasonaudit.outputs import file_sha256


class SolverFiles:
    """`journal` remembers what appeared in the folder during a run, code aside."""

    def __init__(self, folder: Path, ours: Collection[Path], journal: Journal) -> None:
        self._root, self._journal = folder.resolve(), journal
        self._ours = {path.resolve() for path in ours}
        self._made = {row["file"] for row in journal.rows() if row["folder"] == str(self._root)}
        self._at_start = set(self._names())
        self.made_before = sorted(self._made & self._at_start)

    def hashes(self) -> dict[str, str]:
        names = (name for name in self._names() if name not in self._made)
        return {name: file_sha256(self._root / name) for name in names}

    def note_new(self) -> None:
        new = set(self._names()) - self._at_start - self._made
        if made := sorted(name for name in new if not name.endswith(".py")):
            with self._journal.locked():
                for name in made:
                    self._journal.append({"folder": str(self._root), "file": name})
            self._made.update(made)

    def _names(self) -> Iterator[str]:
        for parent, folders, names in os.walk(self._root):
            folders[:] = [name for name in folders if self._counts(Path(parent, name))]
            for path in (Path(parent, name) for name in names):
                if self._counts(path) and path.is_file():
                    yield path.relative_to(self._root).as_posix()

    def _counts(self, path: Path) -> bool:
        """Whether it could change an answer: not hidden files, bytecode or a venv."""
        is_aside = path.name.startswith((".", "__pycache__")) or path in self._ours
        return not (is_aside or (path / "pyvenv.cfg").exists())
