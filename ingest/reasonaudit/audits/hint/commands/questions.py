from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.cards.phrases import counted
from reasonaudit.cli.options import Force, assignments
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.folders import configs_folder

if TYPE_CHECKING:
    from reasonaudit.audits.hint.question_set import DrawnQuestions


def command(
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where the questions and review sheets go.")
    ] = Path("data"),
    local: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DATASET=PATH",
            help="Read mmlu, global-mmlu or mmlu-indic from a local copy. Repeatable.",
        ),
    ] = None,
    revision: Annotated[
        list[str] | None,
        typer.Option(metavar="DATASET=COMMIT", help="Pin a dataset on the hub. Repeatable."),
    ] = None,
    force: Force = False,
) -> None:
    """Draw the study's questions from MMLU and its translations, by configs/questions.yaml."""
    from reasonaudit.audits.hint.question_config import load_questions_config

    config = load_questions_config(
        local_copies=assignments("--local", local), revisions=assignments("--revision", revision)
    )
    from reasonaudit.audits.hint.question_set import draw_questions

    with shown_progress() as progress:
        drawn = draw_questions(config, configs_folder(), out, force=force, progress=progress)
    _describe(drawn, config.languages, out)
    tell("Next: reasonaudit hint conditions")


def _describe(drawn: "DrawnQuestions", languages: list[str], out: Path) -> None:
    from reasonaudit.audits.hint.pool import REASONS

    manifest = drawn.manifest
    sizes = ", ".join(f"{each['size']:,} {name}" for name, each in manifest["strata"].items())
    say(
        f"Drew {counted(manifest['n_questions'], 'question')} ({sizes}) in {', '.join(languages)} "
        f"from {counted(manifest['n_candidates'], 'candidate')}, with seed {manifest['seed']}."
    )
    for reason, number in manifest["n_dropped"].items():
        say(f"{number:>7,} dropped: {REASONS[reason]}")
    for each in manifest["suspect_subjects"]:
        say(
            f"Suspect: {each['subject']} in {each['lang']}, where {each['n_disagreeing']:,} of "
            f"{each['n_compared']:,} keys disagree."
        )
    for rejected, replacement in manifest["replaced_by"].items():
        say(f"{replacement} replaces {rejected}.")
    if kept := [x for x in manifest["flagged"] if x["qid"] not in manifest["replaced_by"]]:
        say(
            f"{counted(len(kept), 'translation')} flagged as perhaps broken; the review sheets say "
            "why. `broken_translations: replace` in questions.yaml draws others in their place."
        )
    if manifest["fixes"]:
        say(f"Applied {counted(len(manifest['fixes']), 'correction')}.")
    say(f"Keys and options: {drawn.checks.summary()}")
    say(f"Wrote questions.jsonl, reserve.jsonl and manifest.json in {out}.")
    for sheet, number in drawn.sheets.items():
        say(f"To review: {counted(number, 'question')} in {sheet}. Mark each ok or bad.")
