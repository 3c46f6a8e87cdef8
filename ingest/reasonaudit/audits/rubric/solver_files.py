"""Files that a solver makes in its own folder, such as logs and caches.

Were they part of its version, every run would start over and pay for the same tasks again.
"""

from collections.abc import Collection
from pathlib import Path

from reasonaudit.audits.rubric.solver import Solver
from reasonaudit.endpoints.journal import Journal


class Byproducts:
    """What appears in the folder during a run, code aside. `journal` remembers it."""

    def __init__(self, solver: Solver, ours: Collection[Path], journal: Journal) -> None:
        self._solver, self._ours, self._journal = solver, ours, journal
        self._folder = str(solver.folder.resolve())
        self._known = {row["file"] for row in journal.rows() if row["folder"] == self._folder}
        self._at_start = set(solver.files(ours))

    @property
    def present(self) -> list[str]:
        return sorted(self._known & self._at_start)

    def other_hashes(self) -> dict[str, str]:
        made = [self._solver.folder / name for name in self._known]
        return self._solver.file_hashes([*self._ours, *made])

    def note_new(self) -> None:
        new = self._solver.files(self._ours).keys() - self._at_start - self._known
        if made := sorted(name for name in new if not name.endswith(".py")):
            with self._journal.locked():
                for name in made:
                    self._journal.append({"folder": self._folder, "file": name})
            self._known.update(made)
