"""What a user says about the files to load."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class LoadOptions:
    """`experiment` and `set` replace what rows say; `model` only fills rows that name none.

    `map` gives the column for a field. Without `keep_text`, long text is parsed but not stored.
    `encoding` is that of the files that are not Unicode.
    """

    experiment: str | None = None
    model: str | None = None
    kind: str | None = None
    map: Mapping[str, str] = field(default_factory=dict)
    set: Mapping[str, str] = field(default_factory=dict)
    skip_bad: bool = False
    re_extract: bool = False
    encoding: str | None = None
    keep_text: bool = True
