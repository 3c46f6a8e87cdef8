"""`reasonaudit load`, and the load flags that `audit` shares."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.audits import audits
from reasonaudit.cli.options import DEFAULT_DB, Db, assignments
from reasonaudit.cli.terminal import say, shown_progress
from reasonaudit.readers.options import LoadOptions

if TYPE_CHECKING:
    from reasonaudit.workflows.load import LoadResult

Experiment = Annotated[
    str | None,
    typer.Option("--experiment", help="Load under this experiment, whatever the rows say."),
]
Model = Annotated[str | None, typer.Option("--model", help="The model of rows that name none.")]
Kind = Annotated[
    str | None,
    typer.Option(
        "--kind",
        help="What the files hold, where their content does not show it, such as "
        + ", ".join(audit.result_kinds[0] for audit in audits().values()),
    ),
]
Map = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="FIELD=COLUMN", help="Read a field from a column or dotted path."
    ),
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="FIELD=VALUE", help="Give a field one value in every row."),
]
SkipBad = Annotated[
    bool, typer.Option("--skip-bad", help="Load the good rows; keep the bad in raw.rejects.")
]
ReExtract = Annotated[
    bool, typer.Option("--re-extract", help="Read answers from the replies, even where logged.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The encoding of the files that are not UTF-8.")
]
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder that a .sql recipe reads, if not its own."),
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show how the files would be read, and store nothing.")
]


def show_dry_run(paths: list[Path], options: LoadOptions, data: Path | None) -> None:
    from reasonaudit.cli.sections import section_text
    from reasonaudit.workflows.dry_run import dry_run

    with shown_progress() as progress:
        sections = dry_run(paths, options, progress, data)
    say("\n\n".join([*map(section_text, sections), "This was a dry run: nothing was stored."]))


def describe(result: "LoadResult") -> str:
    if result.status in ("skipped", "unchanged"):
        return f"{result.status.capitalize()} {result.path}: {result.note}."
    rows = f"{result.n_rows:,}{' new' * (result.status == 'grown')} row{'s' * (result.n_rows != 1)}"
    rejected = f", {result.n_rejected:,} rejected" if result.n_rejected else ""
    into = f", experiment {', '.join(result.experiments)}" if result.experiments else ""
    return f"Loaded {result.path}: {rows} of {result.kind}{rejected} (load {result.load_id}{into})."


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders or recipes.")
    ],
    experiment: Experiment = None,
    model: Model = None,
    kind: Kind = None,
    mapping: Map = None,
    constants: Set = None,
    skip_bad: SkipBad = False,
    re_extract: ReExtract = False,
    encoding: Encoding = None,
    data: Data = None,
    dry_run: DryRun = False,
    db: Db = DEFAULT_DB,
    to_parquet: Annotated[
        Path | None,
        typer.Option(
            "--to-parquet",
            metavar="DIR",
            help="Write a Parquet shard into this folder, for Spark, instead of the warehouse. "
            "Many machines may do so at once.",
        ),
    ] = None,
) -> None:
    """Load result files into the warehouse: all of them, or none."""
    from reasonaudit.warehouse.shards import is_shard_folder
    from reasonaudit.workflows.load import load_paths
    from reasonaudit.workflows.shards import load_to_parquet

    pairs = assignments("--map", mapping), assignments("--set", constants)
    options = LoadOptions(experiment, model, kind, *pairs, skip_bad, re_extract, encoding)
    if dry_run:
        show_dry_run(paths, options, data)
        return
    with shown_progress() as progress:
        if to_parquet or is_shard_folder(db):
            results, shard = load_to_parquet(to_parquet or db, paths, options, progress, data=data)
        else:
            results, shard = load_paths(db, paths, options, progress, data=data), None
    for result in results:
        say(describe(result))
    if shard:
        say(f"Wrote the shard {shard}.")
