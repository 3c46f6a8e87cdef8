"""Which of a file's columns holds which field."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from reasonaudit.readers.kind import Kind
from reasonaudit.readers.kinds import ALIASES
from reasonaudit.readers.names import field_name

# A top-level key, then the steps into its value.
KeyPath = tuple[str, ...]


@dataclass
class Layout:
    """`sources` lists each field's columns, best first; `unknown` keys go to `extra`."""

    sources: dict[str, list[KeyPath]]
    unknown: list[str]
    mapped: set[str]

    @property
    def heads(self) -> list[str]:
        """The top-level keys that hold a field."""
        return list(dict.fromkeys(path[0] for paths in self.sources.values() for path in paths))


def find_layout(keys: Collection[str], kind: Kind, mapping: Mapping[str, str]) -> Layout:
    fields = set(kind.names)
    sources: dict[str, list[KeyPath]] = {}
    for field, column in mapping.items():
        if field in fields and (path := _path_of(column, keys)):
            sources[field] = [path]
    mapped = set(sources)
    taken = {paths[0][0] for paths in sources.values() if len(paths[0]) == 1}
    unknown = []
    for key in sorted(keys, key=lambda key: (key not in fields, field_name(key) not in fields)):
        name = field_name(key)
        field = name if name in fields else ALIASES.get(name, "")
        if key in taken:
            continue
        if field not in fields or field in sources or field in kind.also_kept:
            unknown.append(key)
        if field in fields and field not in mapped:
            sources.setdefault(field, []).append((key,))
    return Layout(sources, unknown, mapped)


def _path_of(column: str, keys: Collection[str]) -> KeyPath | None:
    if column in keys:
        return (column,)
    if alike := [key for key in keys if field_name(key) == field_name(column)]:
        return (alike[0],)
    path = tuple(re.sub(r"\[(\d+)\]", r".\1", column).split("."))
    return path if path[0] in keys else None
