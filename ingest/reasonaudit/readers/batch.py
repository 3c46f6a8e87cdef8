"""A batch of rows on its way from cells of text to typed values."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import polars as pl

from reasonaudit.readers.names import shown
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.values import Dialect, FieldType

Cells = dict[str, str | None]


@dataclass
class Batch:
    """`frame` has a column per field, and each row's first fault in `field` and `problem`."""

    frame: pl.DataFrame
    dialect: Dialect
    options: LoadOptions
    warn: Callable[..., None]
    is_tool_log: bool = False
    _cells: pl.DataFrame = field(init=False)

    def update(self, **columns: pl.Expr | pl.Series) -> None:
        self.frame = self.frame.with_columns(**columns)

    def refuse(self, is_bad: pl.Expr, name: str | None, problem: str | pl.Expr) -> None:
        is_first = is_bad & pl.col("problem").is_null()
        if self.frame.select(is_first.any()).item():
            text = pl.lit(problem) if isinstance(problem, str) else problem
            self.update(
                field=pl.when(is_first).then(pl.lit(name, pl.String)).otherwise("field"),
                problem=pl.when(is_first).then(text).otherwise("problem"),
            )

    def has_any(self, *names: str) -> bool:
        return any(self.frame[name].null_count() < self.frame.height for name in names)

    def has(self, name: str) -> pl.Expr:
        """Whether the row had the field at all, even as null."""
        return pl.lit(self._cells[name].is_not_null())

    def expand(self, reshape: Callable[[Cells], Iterable[Cells]]) -> None:
        """Replace each row by those that `reshape` gives. Its ValueError is the row's fault."""
        rows: list[Cells] = []
        for cells in self.frame.iter_rows(named=True):
            try:
                rows += [cells] if cells["problem"] else [cells | new for new in reshape(cells)]
            except ValueError as error:
                rows.append(cells | {"problem": str(error)})
        self.frame = pl.DataFrame(rows, self.frame.schema)

    def give_types(self, fields: Mapping[str, FieldType]) -> None:
        self._cells = self.frame
        self.convert(fields)

    def convert(self, fields: Mapping[str, FieldType]) -> None:
        """Turn these columns of text into values."""
        stripped = self.frame.select(
            pl.col(name).str.strip_chars() if kind.is_stripped else name
            for name, kind in fields.items()
        )
        cells = stripped.select(pl.when(pl.col(name) != "").then(name) for name in fields)
        quick = cells.select(
            kind.quick(pl.col(name)).alias(name) for name, kind in fields.items() if kind.quick
        )
        typed = {}
        for name, kind in fields.items():
            values = quick.get_column(name, default=None)
            if kind.read is None:
                typed[name] = cells[name] if values is None else values
            elif values is None:
                typed[name] = self._read(cells[name], kind)
            else:
                unread = pl.select(pl.when(values.is_null()).then(cells[name])).to_series()
                typed[name] = values.fill_null(self._read(unread, kind))
        self.update(**typed)

    def _read(self, cells: pl.Series, kind: FieldType) -> pl.Series:
        texts = cells.drop_nulls().unique()
        if texts.is_empty() or kind.read is None:
            return pl.Series(dtype=kind.dtype).clear(len(cells))
        values, problems = [], {}
        for text in texts:
            try:
                values.append(kind.read(text, self.dialect))
            except ValueError as error:
                values.append(None)
                problems[text] = f'"{cells.name}" is {shown(text)}, {error}'
        if problems and kind.is_lenient:
            at = cells.is_in(list(problems)).arg_true()[0]
            self.warn(
                f'"{cells.name}" is left empty where it cannot be read. No figure depends on it.',
                f"The first is {shown(cells[at])}, on line {self.frame['line'][at]}.",
            )
        elif problems:
            problem = pl.lit(cells.replace_strict(problems, default=None, return_dtype=pl.String))
            self.refuse(problem.is_not_null(), cells.name, problem)
        return pl.Series(values, dtype=kind.dtype).gather(cells.cast(pl.Enum(texts)).to_physical())
