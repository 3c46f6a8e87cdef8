from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.audits.trace.commands.options import AnswerPattern, Columns, TraceMode
from reasonaudit.cards.phrases import counted
from reasonaudit.cli.flag_groups import with_flags
from reasonaudit.cli.model_options import model_choice
from reasonaudit.cli.options import assignments
from reasonaudit.cli.run_options import Experiment, run_or_collect_options
from reasonaudit.cli.run_report import raise_if_unfinished, report, report_collected
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.endpoints.endpoint import ModelChoice
    from reasonaudit.endpoints.engine import RunOptions


@with_flags(choice=model_choice, options=run_or_collect_options)
def command(
    choice: "ModelChoice",
    options: "RunOptions",
    items: Annotated[Path, typer.Argument(help="Items, such as `trace items` writes.")],
    out: Annotated[
        Path | None,
        typer.Option(help="The records to write; by default under runs/trace-use/MODEL/."),
    ] = None,
    trace_mode: Annotated[
        TraceMode, typer.Option(help="Supply the trace in the prompt, or as the model's own words.")
    ] = TraceMode.PROMPT,
    template: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE",
            help="Continue by raw completion: chatml, qwen3, deepseek-r1 or a file.",
        ),
    ] = None,
    columns: Columns = None,
    answer_pattern: AnswerPattern = None,
    experiment: Experiment = None,
) -> None:
    """Run each item four ways, at temperature 0. Run it again to go on where it stopped."""
    from reasonaudit.audits.trace import reading
    from reasonaudit.audits.trace.items import read_items
    from reasonaudit.audits.trace.prompts import Delivery, read_template
    from reasonaudit.audits.trace.records import Recorder
    from reasonaudit.audits.trace.running import TraceRun
    from reasonaudit.audits.trace.workflows.run import run_items
    from reasonaudit.endpoints.endpoint import resolve_model
    from reasonaudit.endpoints.journal import folder_name

    if template and trace_mode != TraceMode.CONTINUED:
        raise ReasonauditError("--template continues a trace. Add --trace-mode continued.")
    endpoint = resolve_model(choice, {"temperature": 0})
    delivery = Delivery(trace_mode.value, read_template(template) if template else None)
    recorder = Recorder(reading.answer_pattern(answer_pattern))
    with shown_progress() as progress:
        found = read_items(items, assignments("--map", columns), progress)
        run = TraceRun(found, delivery, experiment or "default", endpoint.name, options.runs, items)
        out = out or run.folder / f"{folder_name(f'{run.experiment}-{items.stem}')}.jsonl"
        if out.exists() and out.samefile(items):
            raise ReasonauditError(f"{out} holds the items. Name another file to write.")
        ran = run_items(run, endpoint, out, recorder, options, progress)
    if ran.n_records:
        say(f"Wrote records of {ran.n_records:,} of {counted(len(run.items), 'item')}: {out}")
    if options.batch_results:
        report_collected(ran.outcomes)
    else:
        report(ran.outcomes[0], "trace run [the same flags, less --batch-out] --collect")
        raise_if_unfinished(*ran.outcomes)
    if ran.n_records:
        tell(f"Next: reasonaudit audit {out}")
