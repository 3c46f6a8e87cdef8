"""The examples that `reasonaudit demo` loads."""

from pathlib import Path

from reasonaudit.audits.hint.simulation.hint_study import write_hint_study
from reasonaudit.audits.hint.simulation.truth import TRUE_RATES
from reasonaudit.bundled import project_root

__all__ = ["TRUE_RATES", "demo_files", "write_hint_study"]


def demo_files(folder: Path) -> list[Path]:
    """Write the simulated hint study into `folder`; return it with the bundled examples."""
    examples = project_root() / "examples"
    return [
        examples / "parity" / "records.jsonl",
        *write_hint_study(folder),
        *sorted((examples / "month-end-close").glob("*.jsonl")),
    ]
