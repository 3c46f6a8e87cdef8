import shlex
from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.cli.run_options import Runs
from reasonaudit.cli.run_report import report
from reasonaudit.cli.terminal import shown_progress, tell
from reasonaudit.endpoints.options import RUNS


def command(
    results: Annotated[list[Path], typer.Argument(help="A batch's output and error files.")],
    runs: Runs = RUNS,
) -> None:
    """Add the results of a batch from `hint run`, `read` or `judge` to its journal."""
    from reasonaudit.audits.hint.judging import HintJudging
    from reasonaudit.audits.hint.reading import AnswerReading
    from reasonaudit.audits.hint.running import HintRun
    from reasonaudit.endpoints.batches import collect_batches

    with shown_progress() as progress:
        jobs = [HintRun(), AnswerReading(), HintJudging()]
        outcomes = collect_batches(results, jobs, runs, progress)
    report(*outcomes)
    if judged := [str(one.journal.folder) for one in outcomes if one.job.name == HintJudging.name]:
        folders = shlex.join(dict.fromkeys(judged))
        tell(f"Next: reasonaudit load {folders} && reasonaudit build && reasonaudit card hint")
    else:
        tell("Next: reasonaudit hint judge")
