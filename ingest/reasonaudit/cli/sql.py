from typing import Annotated

import typer

from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.rows import TABLE_ROWS, Format, show_rows

_MARTS = "select 'marts.' || name as name from (show tables from marts)"


def command(
    query: Annotated[
        str,
        typer.Argument(help='A query such as "from marts.metrics", or the name of an analysis.'),
    ],
    output_format: Annotated[
        Format, typer.Option("--format", help="json is one array of objects.")
    ] = "table",
    db: Db = DEFAULT_DB,
) -> None:
    """Query the warehouse. Nothing can be changed, and no other file can be read."""
    from reasonaudit.workflows.analyses import runnable_sql
    from reasonaudit.workflows.sql import run_query

    # DuckDB would list only the schema `main`, which is empty.
    is_listing = query.lower().replace(";", "").split() == ["show", "tables"]
    query = _MARTS if is_listing else runnable_sql(query)
    most_rows = TABLE_ROWS if output_format == "table" else None
    show_rows(run_query(db, query, most_rows), output_format)
