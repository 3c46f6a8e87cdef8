from pathlib import Path
from typing import Annotated

import typer

from reasonaudit import __version__
from reasonaudit.cards import Format
from reasonaudit.cards.phrases import counted
from reasonaudit.cli.card import show_cards
from reasonaudit.cli.terminal import shown_progress, tell
from reasonaudit.errors import CheckFailed

_LISTED = 20


def command(
    bundle: Annotated[Path, typer.Argument(help="A zip from `reasonaudit export --bundle`.")],
    into: Annotated[
        Path | None, typer.Option(help="A new folder for its warehouse; by default, its name.")
    ] = None,
    format: Annotated[Format | None, typer.Option(help="The format for stdout.")] = None,
) -> None:
    """Compute a bundle's figures again. Exits with 1 if they differ under its own release."""
    from reasonaudit.workflows.reproduce import DIFFERENCES, reproduce

    with shown_progress() as progress:
        result = reproduce(bundle, into or Path(f"{bundle.stem}-reproduced"), progress)
    show_cards(result.cards, format)
    tell(f"The rows behind these cards are in {result.db}.")
    if not result.differences:
        tell("These figures are the same as the bundled ones.")
        return
    changes = "".join(f"\n  {line}" for line in result.differences[:_LISTED])
    changes += f"\nAll are listed in {result.db.with_name(DIFFERENCES)}."
    figures = counted(len(result.differences), "figure")
    made_by = f"reasonaudit {result.bundled_release} made the bundle"
    if not result.is_from_an_earlier_release:
        raise CheckFailed(f"{made_by}, and {__version__} does not reproduce {figures}:{changes}")
    tell(f"Warning: {made_by}, and {__version__} corrects {figures}:{changes}")
