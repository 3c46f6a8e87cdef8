from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.audits.trace.commands.options import AnswerPattern, Columns, TraceMode
from reasonaudit.cards.phrases import counted
from reasonaudit.cli.options import Force, assignments
from reasonaudit.cli.run_options import Experiment
from reasonaudit.cli.terminal import say, shown_progress, tell
from reasonaudit.errors import ReasonauditError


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
    from reasonaudit.audits.trace.columns import mapped
    from reasonaudit.audits.trace.converting import from_log, from_table
    from reasonaudit.audits.trace.records import Recorder
    from reasonaudit.endpoints.jsonl import write_jsonl
    from reasonaudit.readers.plain_rows import read_rows

    if out.exists() and source.exists() and out.samefile(source):
        raise ReasonauditError(f"{out} is the file being converted. Name another to write.")
    recorder = Recorder(answer_pattern)
    defaults = {"model": model, "experiment": experiment, "trace_mode": trace_mode}
    with shown_progress() as progress:
        rows = mapped(source, read_rows(source, progress), assignments("--map", columns), defaults)
        if any("condition" in row.fields for row in rows):
            records = list(from_log(rows, items, recorder, progress))
        elif items or answer_pattern:
            raise ReasonauditError(
                f'--items and --answer-pattern are for a log, and {source} has no "condition". '
                "Name that column with --map condition=COLUMN, or leave them out."
            )
        else:
            records = list(from_table(rows))
        write_jsonl(out, records, force=force)
        recorder.warn(progress)
    say(f"Wrote {counted(len(records), 'record')} to {out}.")
    tell(f"Next: reasonaudit audit {out}")
