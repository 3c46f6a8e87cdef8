"""The bundled examples, from files to checked marts."""

import tempfile
from pathlib import Path

from reasonaudit.audits import audits
from reasonaudit.cards import Card, Filters
from reasonaudit.checks.report import CheckReport
from reasonaudit.progress import SILENT, Progress
from reasonaudit.workflows.build import build
from reasonaudit.workflows.card import read_cards
from reasonaudit.workflows.check import check
from reasonaudit.workflows.load import LoadOptions, load_paths

EXPERIMENT = "demo"


def demo_files(folder: Path) -> list[Path]:
    return [file for audit in audits().values() for file in audit.demo(folder)]


def demo(db: Path, progress: Progress = SILENT) -> tuple[list[Card], CheckReport]:
    with tempfile.TemporaryDirectory(prefix="reasonaudit-") as folder:
        progress.start("Writing the examples")
        load_paths(db, demo_files(Path(folder)), LoadOptions(experiment=EXPERIMENT), progress)
    build(db, progress=progress)
    report = check(db, experiment=EXPERIMENT, progress=progress)
    return read_cards(db, filters=Filters(experiment=EXPERIMENT)), report
