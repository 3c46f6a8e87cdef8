"""What a load tells its caller."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class LoadResult:
    """What became of a file. `n_rows` counts the rows added; `note` says why none were.

    `columns` gives the field that each of its columns became, or None for one that is only kept.
    """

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
    columns: Mapping[str, str | None] = field(default_factory=dict, repr=False, compare=False)
