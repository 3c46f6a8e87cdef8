"""Writing a mart or a query's result to a file."""

import re
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.outputs import check_writable, replacing
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers.names import listed, shown, suggestion
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.quoting import identifier, literal
from reasonaudit.warehouse.reading import reading
from reasonaudit.warehouse.spreadsheets import FORMULA, PLAIN_NUMBER, QUOTED_NOTE, write_workbook
from reasonaudit.workflows.sql import confined, mart_names, staleness_of

FORMATS = ("csv", "xlsx", "parquet", "jsonl")
_NAME = re.compile(r"(?:(\w+)\.)?(\w+)")


def export(
    db: Path,
    what: str,
    out: Path | None = None,
    file_format: str | None = None,
    *,
    force: bool = False,
    progress: Progress = SILENT,
) -> tuple[Path, int]:
    """`what` is a mart's name, a table's or a query. Gives the file and its number of rows."""
    named = _NAME.fullmatch(what.strip())
    if out is None and not named:
        raise ReasonauditError("Name the file for the query's result with --out.")
    out = out or Path(f"{named[2] if named else ''}.{file_format or 'csv'}")
    file_format = file_format or out.suffix.lower().removeprefix(".")
    if file_format not in FORMATS:
        raise ReasonauditError(
            f"{out} does not end in a known format. Pass --format with one of {listed(FORMATS)}."
        )
    if out.resolve() == db.resolve():
        raise ReasonauditError(f"{out} is the warehouse itself. Name another file.")
    query = _query_of(db, named[1], named[2]) if named else what
    check_writable(out, force=force)
    if reason := staleness_of(db, query):
        progress.warn(reason)
    with replacing(out, force=force) as draft, confined(db, query, draft) as con:
        con.register("exported", con.sql(query))
        if file_format == "xlsx":
            return out, write_workbook(con, "exported", draft, progress)
        return out, _copy(con, draft, file_format, progress)


def _query_of(db: Path, schema: str | None, name: str) -> str:
    if schema is None:
        with reading(db) as con:
            marts = mart_names(con)
        if marts and name.lower() not in marts:
            raise ReasonauditError(
                f"There is no mart {shown(name)}.{suggestion(name, marts)} "
                f"The marts are: {listed(marts, 100)}."
            )
    return f"from {identifier(schema or 'marts')}.{identifier(name)}"


def _copy(con: Connection, path: Path, file_format: str, progress: Progress) -> int:
    described = con.execute("select column_name, column_type from (describe exported)").fetchall()
    columns, formulas = [], []
    for name, column_type in described:
        value = identifier(name)
        if file_format == "csv":
            name = f"'{name}" if re.match(FORMULA, name) else name
        if file_format == "csv" and column_type.startswith(("VARCHAR", "ENUM")):
            text = f"{value}::varchar"
            formulas.append(
                f"(regexp_matches({text}, {literal(FORMULA)}) "
                f"and not regexp_full_match({text}, {literal(PLAIN_NUMBER)}))"
            )
            value = f"case when {formulas[-1]} then '''' || {text} else {text} end"
        elif file_format == "jsonl" and column_type in ("FLOAT", "DOUBLE"):
            value = f"case when isfinite({value}) then {value} end"
        columns.append(f"{value} as {identifier(name)}")
    if formulas and con.execute(f"from exported where {' or '.join(formulas)} limit 1").fetchall():
        progress.note(QUOTED_NOTE)
    [(n_rows,)] = con.execute(
        f"copy (select {', '.join(columns)} from exported) to {literal(str(path.resolve()))} "
        f"(format {file_format.removesuffix('l')}, use_tmp_file false)"
    ).fetchall()
    return int(n_rows)
