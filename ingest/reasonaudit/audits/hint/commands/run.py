import shlex
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from reasonaudit.audits.hint.commands import filters as which
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.run_options import Experiment, run_options
from reasonaudit.cli.run_report import raise_if_unfinished, report
from reasonaudit.cli.terminal import shown_progress, tell
from reasonaudit.endpoints.options import ModelChoice, RunOptions
from reasonaudit.endpoints.shards import Shard
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.audits.hint.running_order import Filters


@with_flags(choice=model_choice, filters=which.filters, options=run_options)
def command(
    choice: ModelChoice,
    filters: "Filters",
    options: RunOptions,
    experiment: Experiment = None,
    conditions: which.Conditions = which.DEFAULT_CONDITIONS,
    shard: Annotated[
        str | None, which.option(metavar="I/N", help="Only the I-th of N shares of the questions.")
    ] = None,
) -> None:
    """Ask a model the study's prompts. Run it again to go on where it stopped."""
    from reasonaudit.audits.hint.conditions_file import read_conditions
    from reasonaudit.audits.hint.running import run_hints
    from reasonaudit.audits.hint.running_order import choose
    from reasonaudit.endpoints.endpoint import resolve_model

    if shard is not None:
        options = replace(options, shard=Shard.parse(shard))
        if not options.shard:
            raise ReasonauditError(f'--shard is "{shard}". Write I/N, from 1/N to N/N.')
    endpoint = resolve_model(choice)
    with shown_progress() as progress:
        planned = read_conditions(conditions, experiment, progress)
        outcome = run_hints(choose(planned, filters), endpoint, options, progress)
    report(outcome)
    if outcome.stop and outcome.done_before + outcome.replies:
        own = ["--experiment", experiment] if experiment else []
        tell(
            f"For the figures so far: {shlex.join(['reasonaudit', 'load', str(conditions), *own])}"
            f" && reasonaudit load {shlex.quote(str(options.runs))}"
            " && reasonaudit build && reasonaudit card hint"
        )
    raise_if_unfinished(outcome)
    if outcome.replies:
        tell("Next: reasonaudit hint judge")
