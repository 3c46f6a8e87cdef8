import datasets
import huggingface_hub.constants
import polars as pl
import pytest

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.hub import open_dataset
from support.files import write_jsonl

ROWS = {
    "en": [{"question": "How many?", "option": "None"}, {"question": "Which?", "option": "N/A"}],
    "hi": [{"question": "कितने?", "option": "None"}, {"question": "कौन?", "option": "N/A"}],
}


@pytest.fixture(autouse=True)
def _no_hub(monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)


def subfolders(folder):
    for lang, rows in ROWS.items():
        (folder / lang).mkdir()
        pl.DataFrame(rows).write_parquet(folder / lang / "test-00000-of-00001.parquet")
        pl.DataFrame(rows[:1]).write_parquet(folder / lang / "dev-00000-of-00001.parquet")
    return folder


def repository(folder):
    card = "---\nconfigs:\n"
    for lang, rows in ROWS.items():
        pl.DataFrame(rows).write_parquet(folder / f"part-{lang}.parquet")
        card += f"- config_name: {lang}\n  data_files:\n"
        card += f"  - split: test\n    path: part-{lang}.parquet\n"
    (folder / "README.md").write_text(card + "---\n")
    return folder


def saved(folder):
    split = datasets.Dataset.from_list(ROWS["hi"])
    datasets.DatasetDict({"test": split}).save_to_disk(folder / "hi")
    return folder


def csv_files(folder):
    for lang, rows in ROWS.items():
        pl.DataFrame(rows).write_csv(folder / f"{lang}.csv")
    return folder


def one_file(folder):
    return write_jsonl(folder / "rows [1].jsonl", ROWS["hi"])


@pytest.mark.parametrize("layout", [subfolders, repository, saved, csv_files, one_file])
def test_every_layout_of_a_local_copy_gives_the_same_rows(tmp_path, layout):
    dataset = open_dataset("org/name", "hi", local_copy=layout(tmp_path))
    assert dataset.rows == ROWS["hi"]
    assert dataset.revision is None


def test_the_hash_follows_the_rows_and_not_the_file_format(tmp_path):
    def hash_of(lang, layout):
        folder = tmp_path / f"{lang}-{layout.__name__}"
        folder.mkdir()
        return open_dataset("org/name", lang, local_copy=layout(folder)).provenance()["rows_sha256"]

    assert hash_of("hi", subfolders) == hash_of("hi", csv_files) != hash_of("en", csv_files)


@pytest.mark.parametrize("layout", [subfolders, repository])
def test_a_missing_configuration_is_not_filled_from_another(tmp_path, layout):
    with pytest.raises(ReasonauditError, match=r"cannot read org/name \(ml, test\)"):
        open_dataset("org/name", "ml", local_copy=layout(tmp_path))


def test_faults_name_their_cause(tmp_path):
    with pytest.raises(ReasonauditError, match="does not exist"):
        open_dataset("org/name", local_copy=tmp_path / "absent")
    (tmp_path / "torn.parquet").write_text("not parquet")
    with pytest.raises(ReasonauditError, match=r"torn\.parquet: cannot read"):
        open_dataset("org/name", local_copy=tmp_path / "torn.parquet")
    with pytest.raises(ReasonauditError, match=r"no column answer\. Its columns are question"):
        open_dataset("org/name", local_copy=one_file(tmp_path)).require("question", "answer")


def test_offline_the_hub_is_refused_rather_than_answered_from_an_unknown_revision():
    with pytest.raises(ReasonauditError, match=r"(?s)Cannot fetch org/name.*offline.*local copy"):
        open_dataset("org/name", revision="0" * 40)
