from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.cards.phrases import counted
from reasonaudit.cli.load import Set
from reasonaudit.cli.options import Force, assignments
from reasonaudit.cli.terminal import say, shown_progress, tell


def command(
    questions: Annotated[
        Path, typer.Option(metavar="FILE", help="The questions, in any form that `load` reads.")
    ] = Path("data/questions.jsonl"),
    out: Annotated[Path, typer.Option(metavar="FILE", help="The conditions file to write.")] = Path(
        "data/conditions.jsonl"
    ),
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="FIELD=COLUMN", help="A column of the questions. Repeatable."
        ),
    ] = None,
    constants: Set = None,
    require_reviewed: Annotated[
        bool, typer.Option("--require-reviewed", help="Refuse wording that is not reviewed.")
    ] = False,
    force: Force = False,
) -> None:
    """Write every prompt of the study, from its questions and configs/hints.yaml."""
    from reasonaudit.audits.hint.wording import load_hints
    from reasonaudit.audits.hint.workflows.conditions import write_conditions

    with shown_progress() as progress:
        written = write_conditions(
            questions,
            load_hints(),
            out,
            columns=assignments("--map", columns),
            constants=assignments("--set", constants),
            require_reviewed=require_reviewed,
            force=force,
            progress=progress,
        )
    say(
        f"Wrote {counted(written.n_conditions, 'prompt')} to {out}: "
        f"{written.n_conditions // written.n_questions} for each of "
        f"{counted(written.n_questions, 'question')}, in {', '.join(written.languages)}."
    )
    if written.unreviewed:
        tell(
            f"Warning: this wording is unreviewed, and cards will say so: "
            f"{', '.join(written.unreviewed)}.\nHave a speaker check it in configs/hints.yaml, or "
            "see `reasonaudit hint backtranslate`. Wording changed later must be run again."
        )
    tell("Next: reasonaudit hint plan, then reasonaudit hint smoke --model PRESET")
