"""What a load tells its caller."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class LoadResult:
    """What became of a file. `n_rows` counts the rows added; `note` says why none were."""

    path: Path
    status: Literal["loaded", "grown", "unchanged", "skipped"]
    kind: str | None = None
    load_id: int | None = None
    n_rows: int = 0
    n_rejected: int = 0
    experiments: tuple[str, ...] = ()
    note: str = ""
    warnings: tuple[str, ...] = ()
    mapped: frozenset[str] = field(default=frozenset(), repr=False)
