from pathlib import Path
from typing import Annotated

import typer

from reasonaudit.audits import audits
from reasonaudit.cli.options import Force
from reasonaudit.cli.terminal import say, tell
from reasonaudit.outputs import write_bytes


def command(
    folder: Annotated[Path, typer.Argument(help="The study's folder.")] = Path(),
    force: Force = False,
) -> None:
    """Write starter configs/ and .env.example, keeping any that are there."""
    from reasonaudit.config import STARTER

    kept = []
    for source in sorted(path for path in STARTER.rglob("*") if path.is_file()):
        target = folder / source.relative_to(STARTER)
        if target.suffix == ".yaml" and target.with_suffix(".yml").exists():
            kept.append(target.with_suffix(".yml"))
        elif target.exists() and not force:
            kept.append(target)
        else:
            write_bytes(target, source.read_bytes(), force=True)
            say(f"Wrote {target}")
    for path in kept:
        say(f"Kept {path}")
    if kept and not force:
        tell("Pass --force to replace the kept files with the starter's.")
    tell(f"Copy {folder / '.env.example'} to {folder / '.env'} and add your keys.")
    for command in filter(None, (audit.after_init for audit in audits().values())):
        tell(f"Next{'' if folder == Path() else f', in {folder}'}: reasonaudit {command}")
