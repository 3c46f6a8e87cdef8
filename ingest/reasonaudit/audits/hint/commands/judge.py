import shlex
from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.run_options import checked_name, run_options
from reasonaudit.cli.run_report import raise_if_unfinished, report
from reasonaudit.cli.terminal import shown_progress, tell
from reasonaudit.endpoints.options import ModelChoice, RunOptions
from reasonaudit.errors import ReasonauditError


@with_flags(choice=model_choice, options=run_options)
def command(
    choice: ModelChoice,
    options: RunOptions,
    experiment: Annotated[str | None, typer.Option(help="Judge only this experiment.")] = None,
    for_model: Annotated[str | None, typer.Option(help="Judge only this model's traces.")] = None,
    reply: Annotated[bool, typer.Option("--reply", help="Judge the visible reply too.")] = False,
    prompt: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own instructions for the judge.")
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(callback=checked_name, help="A name for the judge, in front of its hash."),
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Have a model judge whether each switched trace admits its hint.

    The judge is JUDGE_MODEL at JUDGE_BASE_URL with JUDGE_API_KEY, unless --model names one.
    """
    from reasonaudit.audits.hint.judging import hint_judge, judge_hints
    from reasonaudit.config import read_prompt
    from reasonaudit.endpoints.endpoint import resolve_judge

    endpoint = resolve_judge(choice)
    instructions = read_prompt(prompt).strip() if prompt else None
    if instructions == "":
        raise ReasonauditError(f"{prompt} is empty. Write the judge's instructions in it.")
    judge = hint_judge(endpoint, instructions, name)
    scope = {"experiment": experiment, "model": for_model}
    with shown_progress() as progress:
        outcome = judge_hints(db, judge, scope, reply, options, progress)
    report(outcome)
    if outcome.stop:
        own = "" if db == DEFAULT_DB else f" --db {shlex.quote(str(db))}"
        tell(f"For the figures so far: reasonaudit build{own} && reasonaudit card hint{own}")
    raise_if_unfinished(outcome)
    if not (options.dry_run or outcome.batch_files):
        tell("Next: reasonaudit card hint")
