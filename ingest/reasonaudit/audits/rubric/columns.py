"""Finding our fields among a benchmark's columns."""

from collections.abc import Iterable, Mapping

from reasonaudit.audits.rubric.settings import Column
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import field_name, listed
from reasonaudit.readers.plain_rows import PlainRow, is_blank


class Columns:
    """The columns that hold each field, chosen once for all the rows of a source."""

    def __init__(
        self, label: str, rows: Iterable[PlainRow], names: Mapping[Column, list[str]]
    ) -> None:
        self._label, self._names = label, names
        self.present = list(dict.fromkeys(name for row in rows for name in row.fields))
        self._found = {field: self._first_present(tried) for field, tried in names.items()}

    def _first_present(self, tried: list[str]) -> list[str]:
        choices = ([field_name(part) for part in name.split("+")] for name in tried)
        return next((parts for parts in choices if set(parts) <= set(self.present)), [])

    def of(self, field: Column) -> list[str]:
        return self._found[field]

    def unused(self) -> list[str]:
        used = {name for parts in self._found.values() for name in parts}
        return [name for name in self.present if name not in used]

    def require(self, *fields: Column) -> None:
        for field in fields:
            if not self._found[field]:
                raise ReasonauditError(
                    f'{self._label} has no column for "{field}" (tried: '
                    f"{listed(self._names[field]) or 'none'}). Its columns are: "
                    f"{listed(self.present)}.\nName the right one as columns.{field} in "
                    "configs/rubric.yaml; `reasonaudit init` writes that file."
                )

    def values(self, row: PlainRow, *fields: Column) -> Row:
        return {field: self._value(row, self._found[field]) for field in fields}

    @staticmethod
    def _value(row: PlainRow, parts: list[str]) -> object:
        cells = [row.fields.get(part) for part in parts]
        if not cells or any(map(is_blank, cells)):
            return None
        return cells[0] if len(cells) == 1 else "/".join(map(str, cells))
