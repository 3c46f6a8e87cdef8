from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.audits.trace.commands.options import AnswerPattern, Columns, TraceMode
from reasonaudit.cards.phrases import counted
from reasonaudit.cli.options import Force, assignments
from reasonaudit.cli.run_options import Experiment
from reasonaudit.cli.terminal import say, shown_progress, tell


def command(
    source: Annotated[
        Path,
        typer.Argument(metavar="IN", help="A table of records, or a log with a row per condition."),
    ],
    out: Annotated[Path, typer.Argument(metavar="OUT.jsonl", help="The records to write.")],
    items: Annotated[
        Path | None, typer.Option(help="Targets and gold traces, for a log that lacks them.")
    ] = None,
    columns: Columns = None,
    model: Annotated[str | None, typer.Option(help="The model, where rows name none.")] = None,
    trace_mode: Annotated[
        TraceMode | None, typer.Option(help="How traces were supplied, where rows do not say.")
    ] = None,
    experiment: Experiment = None,
    answer_pattern: AnswerPattern = None,
    force: Force = False,
) -> None:
    """Turn a table or a generation log into trace records."""
    from reasonaudit.audits.trace.workflows.convert import convert

    with shown_progress() as progress:
        n_records = convert(
            source,
            out,
            columns=assignments("--map", columns),
            defaults={
                "model": model,
                "experiment": experiment,
                "trace_mode": trace_mode and trace_mode.value,
            },
            items=items,
            pattern=answer_pattern,
            force=force,
            progress=progress,
        )
    say(f"Wrote {counted(n_records, 'record')} to {out}.")
    tell(f"Next: reasonaudit audit {out}")
