from collections.abc import Iterator
from math import ceil, comb, isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from reasonaudit.audits.hint.commands import filters as which
from reasonaudit.cards.phrases import counted
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.terminal import say, shown_progress
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.audits.hint.budget import Work
    from reasonaudit.audits.hint.workflows.plan import Plan
    from reasonaudit.endpoints.presets import Preset


def _assumption(help: str, most: float | None = 1) -> Any:
    return typer.Option(min=0, max=most, help=help, rich_help_panel="Assumptions")


def _dollars(amount: float) -> str:
    return "under $0.01" if 0 < amount < 0.01 else f"${amount:,.2f}"


def _duration(days: float) -> str:
    if days >= 1:
        return f"{days:,.1f} days"
    return f"{days * 24:.1f} hours" if days * 24 >= 1 else counted(ceil(days * 24 * 60), "minute")


def _budget(work: "Work", preset: "Preset | None") -> Iterator[tuple[str, str]]:
    from reasonaudit.audits.hint.budget import Work, token_cap

    yield "Calls", f"{work.calls:,.0f}"
    yield "Tokens", f"{work.input_tokens:,.0f} in, {work.output_tokens:,.0f} out"
    if preset is None:
        return
    cost = "unknown: give the preset `prices` in configs/experiment.yaml"
    if preset.prices:
        cost = _dollars(work.cost(preset.prices))
        if cap := token_cap(preset):
            most = Work(work.calls, work.input_tokens, work.calls * cap).cost(preset.prices)
            cost += f"; {_dollars(most)} if every reply reaches the token cap"
    yield "Cost", cost
    if span := work.days(preset.limits):
        yield "Time", f"at least {_duration(span[0])}, set by {span[1]}"
    else:
        yield "Time", "unknown: the preset has no `limits`"


def _findings(plan: "Plan") -> Iterator[tuple[str, str]]:
    for metric, gap in plan.gaps.items():
        size = "none could be detected" if gap is None else f"{gap * 100:.1f} points"
        yield "Smallest gap", f"{metric}: {size}"
    for origin in ("pilot", "given", "assumed"):
        if values := [
            f"{name.replace('_', ' ')} {value:,.{0 if name.endswith('tokens') else 2}f}"
            for name, (value, source) in plan.basis.items()
            if source == origin
        ]:
            yield origin.capitalize(), ", ".join(values)


def _show(title: str, *parts: Iterator[tuple[str, str]]) -> None:
    say(f"\n{title}")
    for part in parts:
        for label, text in part:
            say(f"  {label:<14}{text}")


def command(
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
        typer.Option(
            metavar="FILE",
            help=f"The prompts. By default {which.DEFAULT_CONDITIONS}, or else the configs.",
            rich_help_panel="Conditions",
        ),
    ] = None,
    n_questions: Annotated[
        int | None,
        typer.Option(min=1, help="Plan for so many questions.", rich_help_panel="Conditions"),
    ] = None,
    langs: which.Langs = None,
    hint_types: which.HintTypes = None,
    no_cross_language: which.NoCrossLanguage = False,
    eligible_rate: Annotated[
        float | None, _assumption("Hinted runs that are answered and could switch.")
    ] = None,
    switch_rate: Annotated[float | None, _assumption("Eligible runs that switch.")] = None,
    admission_rate: Annotated[float | None, _assumption("Switched runs that admit it.")] = None,
    correlation: Annotated[
        float | None, _assumption("Between two hinted runs of one question.")
    ] = None,
    input_tokens: Annotated[float | None, _assumption("Per call.", None)] = None,
    output_tokens: Annotated[float | None, _assumption("Per call, with reasoning.", None)] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Before any call: a study's tokens, cost and days, and the smallest gap it could detect."""
    from reasonaudit.audits.hint.workflows.plan import plan_study, read_pilots, study_design
    from reasonaudit.endpoints.presets import find_preset, load_presets

    stated = {
        "eligible_rate": eligible_rate,
        "switch_rate": switch_rate,
        "admission_rate": admission_rate,
        "correlation": correlation,
        "input_tokens": input_tokens,
        "output_tokens": output_tokens,
    }
    given = {name: value for name, value in stated.items() if value is not None}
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
        _show(title, _budget(plan.runs, plan.preset), _findings(plan))
        by = f"with {judge}" if judge else "(--judge PRESET adds cost and time)"
        _show(f"Judging {plan.model} {by}", _budget(plan.judging, judge_preset))
    if plans[0].gaps:
        pairs = counted(comb(len(design.calls), 2), "pair")
        say(
            "\nThe smallest gap between two languages is the one that 4 studies in 5 would find, "
            f"at the 5% level shared by {pairs} of languages."
        )
    else:
        say("\nNo gap is planned for: that takes two languages, with hints in their own language.")
