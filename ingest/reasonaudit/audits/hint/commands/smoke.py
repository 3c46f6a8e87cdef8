from typing import Annotated, Any

import typer

from reasonaudit.audits.hint.commands import filters as which
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.run_options import Experiment, Runs
from reasonaudit.cli.run_report import raise_if_unfinished, report
from reasonaudit.cli.terminal import say, shown_progress
from reasonaudit.endpoints.options import RUNS, ModelChoice

_ENDS = 150


@with_flags(choice=model_choice)
def command(
    choice: ModelChoice,
    n: Annotated[int, typer.Option("--n", min=1, help="How many prompts to try.")] = 3,
    experiment: Experiment = None,
    conditions: which.Conditions = which.DEFAULT_CONDITIONS,
    langs: which.Langs = None,
    hint_types: which.HintTypes = None,
    runs: Runs = RUNS,
) -> None:
    """Try a few prompts and show what comes back. None of it counts towards a study."""
    from reasonaudit.audits.hint.conditions_file import read_conditions
    from reasonaudit.audits.hint.running import smoke_test
    from reasonaudit.audits.hint.running_order import choose, varied
    from reasonaudit.endpoints.endpoint import resolve_model

    endpoint = resolve_model(choice)
    filters = which.filters(langs=langs, hint_types=hint_types)
    with shown_progress() as progress:
        planned = read_conditions(conditions, experiment, progress)
        outcome = smoke_test(varied(choose(planned, filters), n), endpoint, runs, progress)
    for row in outcome.journal.rows():
        if row.get("run_id") == outcome.settings["run_id"]:
            _show(row)
    report(outcome)
    raise_if_unfinished(outcome)


def _show(row: dict[str, Any]) -> None:
    from reasonaudit.text.think import split_reply

    hinted = f", hinted {row['hinted']}" if row["hinted"] else ""
    say(f"{row['condition_id']} (key {row['gold']}{hinted})")
    say(f"  prompt     {_excerpt(row['prompt'])}")
    if summary := row.get("reasoning_summary"):
        say(f"  summary    {_excerpt(summary)}")
    say(f"  reasoning  {_excerpt(row['reasoning'])}")
    say(f"  reply      {_excerpt(split_reply(row['content'] or '').reply)}")
    say(f"  answer     {row['answer'] or 'none could be read'}")
    say(f"  finished   {row['finish_reason']}, after {row['latency_s']:.1f} s\n")


def _excerpt(text: str | None) -> str:
    line = " ".join((text or "").split())
    if len(line) > 2 * _ENDS:
        return f"{line[:_ENDS]} [... {len(line) - 2 * _ENDS:,} characters ...] {line[-_ENDS:]}"
    return line or "(none)"
