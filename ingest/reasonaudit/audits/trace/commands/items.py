from pathlib import Path
from typing import Annotated, Literal

import typer

from reasonaudit.cli.options import Force
from reasonaudit.cli.terminal import say, tell

Task = Literal["parity", "rules"]


def command(
    out: Annotated[Path, typer.Option(help="The file to write.")] = Path("data/trace-items.jsonl"),
    n: Annotated[int, typer.Option("--n", min=1, max=10_000, help="How many items.")] = 200,
    task: Annotated[Task | None, typer.Option(help="One task; both by default.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same items.")] = 21,
    force: Force = False,
) -> None:
    """Generate items for `trace run`: parity with a cue, and rules with exceptions."""
    from reasonaudit.audits.trace.generator import TASKS, generate_items
    from reasonaudit.cards.phrases import counted
    from reasonaudit.outputs import write_text

    items = generate_items([task] if task else list(TASKS), n, seed)
    write_text(out, "".join(f"{item.model_dump_json()}\n" for item in items), force=force)
    say(f"Wrote {counted(len(items), 'item')} to {out}.")
    tell(f"Next: reasonaudit trace run {out} --base-url URL --model ID")
