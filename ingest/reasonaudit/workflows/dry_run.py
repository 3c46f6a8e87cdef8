"""What a load would do, found by doing it in a warehouse that is thrown away."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from reasonaudit.cards.model import Cell, Row, Section, Table
from reasonaudit.cards.phrases import count, counted
from reasonaudit.progress import Progress
from reasonaudit.readers.kind import Kind
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.names import listed
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.query import rows_from
from reasonaudit.warehouse.quoting import identifier
from reasonaudit.warehouse.reading import reading
from reasonaudit.workflows.audit import audits_with_results, build_for_cards, temporary_warehouse
from reasonaudit.workflows.load import LoadOptions, LoadResult, load_paths

_FIRST_ROWS = 3
_MOST_GROUPS = 60
_CELL_WIDTH = 30


def dry_run(
    paths: Sequence[Path], options: LoadOptions, progress: Progress, data: Path | None = None
) -> list[Section]:
    with temporary_warehouse() as db:
        results = load_paths(db, paths, options, progress, data=data)
        alike: dict[str, list[LoadResult]] = {}
        for result in results:
            if result.status in ("loaded", "grown") and result.kind:
                alike.setdefault(result.kind, []).append(result)
            else:
                progress.note(f"Would skip {result.path}: {result.note}.")
        if present := audits_with_results(set(alike)):
            build_for_cards(db, present, (), progress)
        with reading(db) as con:
            sections = [x for kind in alike for x in _of_kind(con, KINDS[kind], alike[kind])]
            return sections + [found for one in present if (found := one.pairs(con))]


def _of_kind(con: Connection, kind: Kind, results: Sequence[LoadResult]) -> Iterator[Section]:
    columns = dict.fromkeys(pair for result in results for pair in result.columns.items())
    read = {column: field for column, field in columns if field}
    unused = [column for column, field in columns if not field]
    n_rows = counted(sum(result.n_rows for result in results), "row")
    yield Section(
        f"{kind.name}: {n_rows}, from {listed([str(result.path) for result in results], 3)}",
        _table([{"column": column, "field": field} for column, field in read.items()]),
        [f'Kept in "extra", but not used: {listed(unused, 100)}.'] if unused else [],
    )
    yield _counts(con, kind)
    yield _first_rows(con, kind, read)


def _counts(con: Connection, kind: Kind) -> Section:
    names = ("experiment", "model", "judge", *kind.treatment[:1])
    groups = ", ".join(identifier(name) for name in names if name in kind.fields)
    found = rows_from(
        con, f"select {groups}, count(*) as rows from raw.{kind.table} group by all order by all"
    )
    shown = [{**row, "rows": count(row["rows"])} for row in found[:_MOST_GROUPS]]
    more = len(found) - len(shown)
    return Section(f"{kind.name}, counted", _table(shown), [f"And {more:,} more."] * bool(more))


def _first_rows(con: Connection, kind: Kind, read: Mapping[str, str]) -> Section:
    names = [x for x in kind.fields if x in (*read.values(), *kind.required, *kind.present)]
    columns = ", ".join(f"{identifier(name)}::varchar as {identifier(name)}" for name in names)
    first = f"from raw.{kind.table} order by load_id, line, row_id limit {_FIRST_ROWS}"
    found = rows_from(con, f"select {columns} {first}")
    # A line for each field, since a row is wider than a terminal.
    turned = [
        {"field": name, **{f"row {at}": _short(row[name]) for at, row in enumerate(found, 1)}}
        for name in names
    ]
    return Section(f"{kind.name}, the first rows", _table(turned))


def _short(text: str | None) -> str | None:
    return f"{text[: _CELL_WIDTH - 1]}…" if text and len(text) > _CELL_WIDTH else text


def _table(rows: Sequence[Row]) -> Table | None:
    """Less the columns that are empty."""
    names = [x for x in rows[0] if any(row[x] is not None for row in rows)] if rows else []
    cells = [[Cell(row[name] or "") for name in names] for row in rows]
    return Table(names, cells) if names else None
