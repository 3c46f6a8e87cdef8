"""`reasonaudit unload`."""

from typing import Annotated

import typer

from reasonaudit.cards.phrases import counted
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.terminal import say, tell


def command(
    targets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LOAD]...", help="A load's number, or its file or folder."),
    ] = None,
    experiment: Annotated[
        str | None, typer.Option("--experiment", help="Take back this experiment's loads.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Take loads back. What they had superseded counts again."""
    from reasonaudit.warehouse.shards import is_shard_folder
    from reasonaudit.workflows.shards import unload_from_parquet
    from reasonaudit.workflows.unload import unload

    take_back = unload_from_parquet if is_shard_folder(db) else unload
    for load in take_back(db, targets or [], experiment):
        rows = counted(load.n_rows, "row")
        say(f"Unloaded {load.source}: {rows} of {load.kind} (load {load.load_id}).")
    tell("Run `reasonaudit build` to bring the figures up to date.")
