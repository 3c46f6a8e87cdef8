from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.run_options import run_options
from reasonaudit.cli.run_report import raise_if_unfinished, report
from reasonaudit.cli.terminal import shown_progress, tell

if TYPE_CHECKING:
    from reasonaudit.endpoints.endpoint import ModelChoice
    from reasonaudit.endpoints.engine import RunOptions

_SAMPLE = "Also read N answered replies of each model and language, to measure the rules' errors."


@with_flags(choice=model_choice, options=run_options)
def command(
    choice: "ModelChoice",
    options: "RunOptions",
    experiment: Annotated[str | None, typer.Option(help="Read only this experiment.")] = None,
    for_model: Annotated[str | None, typer.Option(help="Read only this model's replies.")] = None,
    sample: Annotated[int, typer.Option(metavar="N", min=0, help=_SAMPLE)] = 0,
    db: Db = DEFAULT_DB,
) -> None:
    """Have a model read the answer out of the finished replies that have none.

    The reader is JUDGE_MODEL at JUDGE_BASE_URL with JUDGE_API_KEY, unless --model names one.
    """
    from reasonaudit.audits.hint.reading import answer_reader
    from reasonaudit.audits.hint.workflows.read import Scope, read_answers
    from reasonaudit.endpoints.endpoint import resolve_judge

    reader = answer_reader(resolve_judge(choice))
    with shown_progress() as progress:
        outcome = read_answers(db, reader, Scope(experiment, for_model, sample), options, progress)
    report(outcome)
    raise_if_unfinished(outcome)
    if options.brings_replies:
        tell("Next: reasonaudit hint judge, since more runs may now have switched")
