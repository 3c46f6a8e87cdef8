from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.run_options import Experiment
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.endpoints.options import ModelChoice


@with_flags(choice=model_choice)
def command(
    choice: ModelChoice,
    lang: Annotated[str, typer.Option(help="The language of configs/hints.yaml to turn back.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the sheet goes.")] = Path(
        "data"
    ),
    experiment: Experiment = None,
) -> None:
    """Have a model turn a language's wording back into English, as a sheet to review."""
    from reasonaudit.audits.hint.backtranslation import backtranslate
    from reasonaudit.audits.hint.wording import load_hints
    from reasonaudit.endpoints.endpoint import resolve_model

    hints, endpoint = load_hints(), resolve_model(choice)
    with shown_progress() as progress:
        sheet = backtranslate(hints, lang, endpoint, experiment or "default", out, progress)
    say(f"Wrote {sheet}")
    tell(
        "Compare back_translation with english, and correct configs/hints.yaml where they differ.\n"
        "A back-translation shows a change of meaning, but not wording that sounds unnatural."
    )
