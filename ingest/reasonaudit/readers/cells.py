"""Cutting JSON records into a column of text for each field."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import duckdb
import polars as pl

from reasonaudit.readers.key_sets import MOST_SHAPES, keys_of, shapes_of
from reasonaudit.readers.layout import KeyPath, Layout
from reasonaudit.readers.record_checks import readable, screened, select
from reasonaudit.readers.records import to_json

_NULL = pl.lit(None, pl.String)


class Cut(NamedTuple):
    """A cell is null where its field is absent, and "" where that is null or empty.

    A list or an object is its JSON text. `extra` holds the unknown fields.
    """

    layout: Layout
    cells: pl.DataFrame


class Cutter:
    """Parses a batch once if its records have the shapes of earlier ones, and otherwise twice."""

    def __init__(self, con: duckdb.DuckDBPyConnection) -> None:
        self._con = con
        # The other steps of a load keep the other cores busy, and text as views is not copied.
        con.execute("set threads = 1; set arrow_output_version = '1.5'")
        con.execute("set produce_arrow_string_view = true")
        self._shapes: dict[str, list[str]] = {}

    def screen(self, records: pl.DataFrame) -> pl.DataFrame:
        records = screened(self._con, records, {})
        if len(self._shapes) <= MOST_SHAPES:
            self._shapes |= shapes_of(records.filter(pl.col("problem").is_null()))
        return records

    def cut(self, records: pl.DataFrame, layout_of: Callable[[list[str]], Layout]) -> Cut:
        if 0 < len(self._shapes) <= MOST_SHAPES:
            guessed = screened(self._con, records, self._shapes)
            shapes = shapes_of(guessed)
            layout = layout_of(keys_of(shapes))
            # Whatever DuckDB objects to, screening then names the record and its fault.
            with suppress(duckdb.Error):
                if len(shapes) <= MOST_SHAPES:
                    found = self._by_shape(guessed, shapes, layout)
                    return Cut(layout, self._cells(guessed, shapes, layout, found))
        records = self.screen(records)
        shapes = shapes_of(records)
        layout = layout_of(keys_of(shapes))
        return Cut(layout, self._cells(records, shapes, layout, self._by_key(records, layout)))

    def _by_key(self, records: pl.DataFrame, layout: Layout) -> pl.DataFrame:
        """A column for each of the layout's heads, named by its number, and `extra`."""
        heads = layout.heads
        columns = [f'cells[{at + 1}] as "{at}"' for at in range(len(heads))]
        params: dict[str, object] = {"pointers": [_pointer((head,)) for head in heads]}
        extra = "null"
        if layout.unknown:
            # A null in a merge patch removes its key.
            params["known"] = to_json({head: None for head in heads if head not in layout.unknown})
            extra = "nullif(json_merge_patch(record, $known)::varchar, '{}')"
        columns.append(f"{extra}::varchar as extra")
        return select(
            self._con,
            readable(records),
            f"select {', '.join(columns)} from (select record, "
            "json_extract_string(record, $pointers::varchar[]) as cells from batch)",
            params,
        )

    def _by_shape(
        self, records: pl.DataFrame, shapes: dict[str, list[str]], layout: Layout
    ) -> pl.DataFrame:
        """As `_by_key`, or a DuckDB error if a record lacks the shape that it is given."""
        names = [*map(str, range(len(layout.heads))), "extra"]
        records = records.with_row_index("at")
        is_good = pl.col("problem").is_null()
        parts = [records.filter(~is_good).select("at", *(_NULL.alias(name) for name in names))]
        for (shape,), alike in records.filter(is_good).group_by("shape"):
            cells = self._of_one_shape(alike["record"], shapes[shape], layout)
            parts.append(cells.with_columns(alike["at"]).select("at", *names))
        parts = [part for part in parts if part.height]
        return parts[0] if len(parts) == 1 else pl.concat(parts).sort("at")

    def _of_one_shape(self, texts: pl.Series, keys: list[str], layout: Layout) -> pl.DataFrame:
        unknown = set(layout.unknown)
        shape = duckdb.struct_type({key: "json" if key in unknown else "varchar" for key in keys})
        # This cast refuses a record that lacks a key, repeats one, or has one more.
        cast = f"select unnest(record::{shape}) from batch"
        found = select(self._con, texts, cast, as_json=True)
        values = dict(zip(keys, found.iter_columns(), strict=True))
        members = [
            f"{to_json(key)}:" + pl.lit(values[key]).fill_null("null")
            for key in keys
            if key in unknown
        ]
        cells = {"extra": "{" + pl.concat_str(members, separator=",") + "}" if members else _NULL}
        for at, head in enumerate(layout.heads):
            if head in unknown and head in values:
                unquoted = select(self._con, values[head], "select record ->> '$' from batch")
                values[head] = unquoted.to_series()
            cells[str(at)] = pl.lit(values[head]) if head in values else _NULL
        return texts.to_frame().with_columns(**cells)

    def _cells(
        self,
        records: pl.DataFrame,
        shapes: dict[str, list[str]],
        layout: Layout,
        found: pl.DataFrame,
    ) -> pl.DataFrame:
        def cells_at(path: KeyPath) -> pl.Expr:
            cells = found[str(layout.heads.index(path[0]))]
            if len(path) > 1:
                return pl.lit(self._nested(cells, path[1:]))
            if not cells.has_nulls():
                return pl.lit(cells)
            having = [shape for shape, keys in shapes.items() if path[0] in keys]
            shape = pl.col("shape")
            is_present = shape.is_not_null() if len(having) == len(shapes) else shape.is_in(having)
            return pl.when(is_present).then(cells.fill_null(""))

        def best(name: str) -> pl.Expr:
            choices = [cells_at(path) for path in layout.sources[name]]
            # A null answer is an answer, but any other empty field gives way to its other spelling.
            if name != "answer" and len(choices) > 1:
                choices = [pl.when(cells != "").then(cells) for cells in choices] + choices
            return pl.coalesce(choices).alias(name)

        return records.select(
            "line", "record", "problem", found["extra"], *map(best, layout.sources)
        )

    def _nested(self, cells: pl.Series, steps: KeyPath) -> pl.Series:
        sql = """
            select case when try(json_exists(record, $pointer))
                then coalesce(try(json_extract_string(record, $pointer)), '') end
            from batch
        """
        return select(self._con, cells, sql, {"pointer": _pointer(steps)}).to_series()


def _pointer(path: KeyPath) -> str:
    return "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in path)
