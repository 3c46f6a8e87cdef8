"""Where tasks and rubrics come from: files, the bundled example, or a dataset."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from reasonaudit.audits.rubric.settings import DatasetSettings
from reasonaudit.bundled import project_root
from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.hub import open_dataset
from reasonaudit.readers.plain_rows import PlainRow, named_row, read_rows


class Part(NamedTuple):
    label: str
    rows: list[PlainRow]


@dataclass(frozen=True)
class Source:
    """With no `tasks` file, the dataset of the settings is read."""

    tasks: Path | None = None
    rubrics: Path | None = None
    dataset_copy: Path | None = None

    @classmethod
    def example(cls) -> Self:
        folder = project_root() / "examples" / "month-end-close"
        return cls(folder / "tasks.jsonl", folder / "rubrics.jsonl")

    def task_rows(self, dataset: DatasetSettings, progress: Progress) -> Part:
        if self.tasks:
            return Part(str(self.tasks), read_rows(self.tasks, progress))
        return self._from_dataset(dataset, dataset.tasks_config, progress)

    def rubric_rows(self, dataset: DatasetSettings, progress: Progress) -> Part:
        if self.rubrics:
            return Part(str(self.rubrics), read_rows(self.rubrics, progress))
        return self._from_dataset(dataset, dataset.rubrics_config, progress)

    def _from_dataset(
        self, wanted: DatasetSettings, config: str | None, progress: Progress
    ) -> Part:
        progress.start(f"Reading {wanted.name} ({config})")
        errors = []
        for split in wanted.splits:
            try:
                data = open_dataset(
                    wanted.name,
                    config,
                    split,
                    revision=wanted.revision,
                    local_copy=self.dataset_copy,
                )
            except ReasonauditError as error:
                errors.append(error)
                continue
            if data.revision:
                progress.note(f"Read {data.label} at revision {data.revision}.")
            rows = [named_row(f"{data.label}, row {n}", row) for n, row in enumerate(data.rows, 1)]
            return Part(data.label, rows)
        raise ReasonauditError(
            f"{errors[0]}\nThe dataset and its splits are set in configs/rubric.yaml. "
            "--dataset-copy reads a download, --tasks your own tasks and --example ours."
        )
