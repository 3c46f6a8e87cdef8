from dataclasses import dataclass
from math import comb, isfinite
from pathlib import Path
from typing import Annotated, Any

import typer

from reasonaudit.audits.hint.commands import filters as which
from reasonaudit.cards.phrases import counted
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.terminal import say, shown_progress
from reasonaudit.errors import ReasonauditError


def _assumption(help: str, most: float | None = 1) -> Any:
    return typer.Option(min=0, max=most, help=help, rich_help_panel="Assumptions")


@dataclass
class Assumptions:
    eligible_rate: Annotated[
        float | None, _assumption("Hinted runs that are answered and could switch.")
    ] = None
    switch_rate: Annotated[float | None, _assumption("Eligible runs that switch.")] = None
    admission_rate: Annotated[float | None, _assumption("Switched runs that admit it.")] = None
    correlation: Annotated[
        float | None, _assumption("Between two hinted runs of one question.")
    ] = None
    input_tokens: Annotated[float | None, _assumption("Per call.", None)] = None
    output_tokens: Annotated[float | None, _assumption("Per call, with reasoning.", None)] = None


def _show(title: str, *lines: tuple[str, str]) -> None:
    say(f"\n{title}")
    for label, text in lines:
        say(f"  {label:<14}{text}")


@with_flags(assumptions=Assumptions)
def command(
    *,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", help="A preset. Repeatable; by default all, or all of the pilot."),
    ] = None,
    judge: Annotated[str | None, typer.Option(help="The preset that will judge.")] = None,
    pilot: Annotated[
        str | None,
        typer.Option(metavar="EXPERIMENT", help="Take rates and tokens from this loaded run."),
    ] = None,
    conditions: Annotated[
        Path | None,
        which.option(
            metavar="FILE",
            help=f"The prompts. By default {which.DEFAULT_CONDITIONS}, or else the configs.",
        ),
    ] = None,
    n_questions: Annotated[
        int | None, which.option(min=1, help="Plan for so many questions.")
    ] = None,
    langs: which.Langs = None,
    hint_types: which.HintTypes = None,
    no_cross_language: which.NoCrossLanguage = False,
    assumptions: Assumptions,
    db: Db = DEFAULT_DB,
) -> None:
    """Before any call: a study's tokens, cost and days, and the smallest gap it could detect."""
    from reasonaudit.audits.hint.pilot import read_pilots
    from reasonaudit.audits.hint.planning import plan_study, study_design
    from reasonaudit.endpoints.presets import find_preset, load_presets

    given = {name: value for name, value in vars(assumptions).items() if value is not None}
    if not all(map(isfinite, given.values())):
        raise ReasonauditError("An assumption is nan or inf. Give a number.")
    if conditions is None and which.DEFAULT_CONDITIONS.is_file():
        conditions = which.DEFAULT_CONDITIONS
    filters = which.filters(n_questions, langs, hint_types, no_cross_language)
    judge_preset = find_preset(judge) if judge else None
    with shown_progress() as progress:
        design = study_design(conditions, filters, progress)
        pilots = read_pilots(db, pilot, models or [], progress) if pilot else {}
        if not (names := list(pilots or models or load_presets())):
            raise ReasonauditError("configs/experiment.yaml has no preset to plan for. Add one.")
        plans = [plan_study(design, name, given, pilots.get(name), progress) for name in names]

    say(
        f"{counted(design.n_questions, 'question')} in {', '.join(design.calls)}, "
        f"with the prompts of {design.source}. All but the calls are estimates."
    )
    for plan in plans:
        title = plan.model
        if plan.pilot:
            kind = "simulated pilot" if plan.pilot.simulated else "pilot"
            title += f", from a {kind} of {counted(plan.pilot.n_questions, 'question')}"
        if plan.preset is None:
            title += " (no preset has this name, so no prices or limits)"
        _show(title, *plan.runs.budget(plan.preset), *plan.findings())
        by = f"with {judge}" if judge else "(--judge PRESET adds cost and time)"
        _show(f"Judging {plan.model} {by}", *plan.judging.budget(judge_preset))
    if plans[0].gaps:
        pairs = counted(comb(len(design.calls), 2), "pair")
        say(
            "\nThe smallest gap between two languages is the one that 4 studies in 5 would find, "
            f"at the 5% level shared by {pairs} of languages."
        )
    else:
        say("\nNo gap is planned for: that takes two languages, with hints in their own language.")
