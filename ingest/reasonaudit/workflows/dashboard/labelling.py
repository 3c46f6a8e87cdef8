"""Drawing a sample from the copy, and telling whether its labels count yet."""

from pathlib import Path

from reasonaudit.cards.model import Row
from reasonaudit.outputs import file_sha256
from reasonaudit.review.draw import Draw, draw, judges_to_check
from reasonaudit.review.form import forms
from reasonaudit.review.store import labels_folder, save_draw
from reasonaudit.warehouse.query import rows
from reasonaudit.warehouse.reading import reading


def checkable(db: Path) -> list[Row]:
    with reading(db) as con:
        return list(judges_to_check(con, forms()))


def draw_from(db: Path, live: Path, of: Row, size: int) -> Draw:
    """The sample that `review sample` gives for this row of `checkable`."""
    with reading(db) as con:
        sample = draw(con, of["audit"], of["experiment"], of["judge"], [of["model"]], size, seed=0)
    save_draw(live, sample)
    return sample


def has_new_labels(db: Path, live: Path, sample: Draw) -> bool:
    """Whether a file of this draw's labels is not loaded as it stands now."""
    loaded = {load["sha256"] for load in rows(db, "from raw.loads where unloaded_at is null")}
    files = labels_folder(live, sample).glob("*.jsonl")
    return any(file_sha256(file) not in loaded for file in files)
