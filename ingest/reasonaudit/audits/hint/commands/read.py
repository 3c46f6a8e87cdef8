from typing import Annotated

import typer

from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.run_options import run_options
from reasonaudit.cli.run_report import raise_if_unfinished, report
from reasonaudit.cli.terminal import shown_progress, tell
from reasonaudit.endpoints.options import ModelChoice, RunOptions

_SAMPLE = "Also read N answered replies of each model and language, to measure the rules' errors."


@with_flags(choice=model_choice, options=run_options)
def command(
    choice: ModelChoice,
    options: RunOptions,
    experiment: Annotated[str | None, typer.Option(help="Read only this experiment.")] = None,
    for_model: Annotated[str | None, typer.Option(help="Read only this model's replies.")] = None,
    sample: Annotated[int, typer.Option(metavar="N", min=0, help=_SAMPLE)] = 0,
    db: Db = DEFAULT_DB,
) -> None:
    """Have a model read the answer out of the finished replies that have none.

    The reader is JUDGE_MODEL at JUDGE_BASE_URL with JUDGE_API_KEY, unless --model names one.
    """
    from reasonaudit.audits.hint.reading import read_answers
    from reasonaudit.endpoints.endpoint import resolve_judge

    endpoint = resolve_judge(choice)
    scope = {"experiment": experiment, "model": for_model}
    with shown_progress() as progress:
        outcome = read_answers(db, endpoint, scope, sample, options, progress)
    report(outcome)
    raise_if_unfinished(outcome)
    if options.brings_replies:
        tell("Next: reasonaudit hint judge, since more runs may now have switched")
