"""Bringing a copy of a large file up to date by writing only the pieces that differ.

A build rewrites the marts, while the transcripts, most of the file, stay where they are.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Self

PIECE_BYTES = 1 << 18


class Patch:
    """The changes wait in `scratch`, so that the copy stays readable until `apply`."""

    def __init__(self, copy: Path, scratch: Path) -> None:
        self._copy, self._scratch = copy, scratch
        self._size = 0
        self.offsets: list[int] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.unlink(missing_ok=True)

    def read_changes(self, source: Path) -> Iterator[None]:
        """Yields after each piece, so that the caller can give up early."""
        if not self._copy.exists():
            # In one call: piece by piece, each would wait its turn behind the starting server.
            shutil.copyfile(source, self._scratch)
            self._size = self._scratch.stat().st_size
            yield
            return
        with (
            source.open("rb") as new,
            self._copy.open("rb") as old,
            self._scratch.open("wb") as changes,
        ):
            while piece := new.read(PIECE_BYTES):
                if piece != old.read(len(piece)):
                    self.offsets.append(self._size)
                    changes.write(piece)
                self._size += len(piece)
                yield

    def apply(self) -> None:
        if self._scratch.stat().st_size == self._size:
            self._scratch.replace(self._copy)
            return
        with self._scratch.open("rb") as changes, self._copy.open("r+b") as copy:
            for offset in self.offsets:
                copy.seek(offset)
                copy.write(changes.read(PIECE_BYTES))
            copy.truncate(self._size)
