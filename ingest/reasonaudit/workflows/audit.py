"""From files to cards in one step, through a warehouse that is thrown away."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reasonaudit.cards import Card
from reasonaudit.cards.marts import COMPARED_METRICS
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.warehouse.build import CARD_METRICS_VARIABLE
from reasonaudit.warehouse.freshness import AUDITS
from reasonaudit.warehouse.replay import build_once
from reasonaudit.workflows.build import WITHOUT_TESTS
from reasonaudit.workflows.card import read_cards
from reasonaudit.workflows.load import LoadOptions, load_paths
from reasonaudit.workflows.status import unmatched_rows

# The other kinds only add to these, and give no figure alone.
_AUDIT_OF_KIND = {
    "trace-records": "trace",
    "trace-aggregates": "trace",
    "run-logs": "hint",
    "rubric-verdicts": "rubric",
    "answers": "rubric",
}


def audit(
    paths: Sequence[Path],
    options: LoadOptions,
    dbt_options: Sequence[str] = (),
    progress: Progress = SILENT,
    *,
    crossed: bool = True,
) -> list[Card]:
    with tempfile.TemporaryDirectory(prefix="reasonaudit-") as folder:
        db = Path(folder) / "warehouse.duckdb"
        results = load_paths(db, paths, replace(options, keep_text=False), progress)
        for result in results:
            if result.status == "skipped":
                progress.note(f"Skipped {result.path}: {result.note}.")
        kinds = {result.kind for result in results if result.kind and result.n_rows}
        audits = sorted({_AUDIT_OF_KIND[kind] for kind in kinds if kind in _AUDIT_OF_KIND})
        if not audits:
            raise ReasonauditError(
                f"These files hold {', '.join(sorted(kinds)) or 'no rows'}, which alone give no "
                "card.\nAdd the trace records, run logs or rubric verdicts that they belong to."
            )
        if "hint-verdicts" in kinds and "hint" not in audits:
            progress.warn("the hint verdicts give no card without the run logs that they judge.")
        arguments = [*dbt_options, *WITHOUT_TESTS]
        for absent in (name for name in AUDITS if name not in audits):
            arguments += ["--exclude", f"tag:{absent}"]
        only_shown = {CARD_METRICS_VARIABLE: " ".join(COMPARED_METRICS)}
        build_once(db, arguments, only_shown, progress)
        for unmatched in unmatched_rows(db):
            progress.warn(unmatched)
        return read_cards(db, crossed=crossed)
