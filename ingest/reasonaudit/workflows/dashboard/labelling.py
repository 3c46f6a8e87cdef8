"""Drawing a sample from the copy, and telling whether its labels count yet."""

import hashlib
from pathlib import Path

from reasonaudit.cards.model import Row
from reasonaudit.review.draw import draw
from reasonaudit.review.store import save_draw
from reasonaudit.warehouse.reading import reading
from reasonaudit.workflows.dashboard.quality import loads
from reasonaudit.workflows.review import Draw, judges_to_check, labels_folder


def checkable(db: Path) -> list[Row]:
    with reading(db) as con:
        return list(judges_to_check(con))


def draw_from(db: Path, live: Path, of: Row, size: int) -> Draw:
    """The sample that `review sample` gives for this row of `checkable`."""
    with reading(db) as con:
        sample = draw(con, of["audit"], of["experiment"], of["judge"], [of["model"]], size, seed=0)
    save_draw(live, sample)
    return sample


def has_new_labels(db: Path, live: Path, sample: Draw) -> bool:
    """Whether a file of this draw's labels is not loaded as it stands now."""
    loaded = {load["sha256"] for load in loads(db)}
    files = labels_folder(live, sample).glob("*.jsonl")
    return any(hashlib.sha256(file.read_bytes()).hexdigest() not in loaded for file in files)
