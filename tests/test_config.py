from typing import Any

import pytest
from pydantic import BaseModel

from reasonaudit.config import load_config
from reasonaudit.errors import ReasonauditError


class Wording(BaseModel):
    text: str
    reviewed: bool = False


class Study(BaseModel):
    seed: int = 21
    langs: list[str] = []
    wording: dict[str, Wording] = {}
    params: dict[str, Any] = {}


def load(folder, text, encoding="utf-8"):
    (folder / "study.yaml").write_bytes(text.encode(encoding))
    return load_config("study.yaml", Study, folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_reads_the_same(tmp_path, encoding, end):
    text = "seed: 7\nwording:\n  hi:\n    text: |\n      उत्तर\n      答案\n".replace("\n", end)
    assert load(tmp_path, text, encoding) == Study(seed=7, wording={"hi": {"text": "उत्तर\n答案\n"}})


def test_words_that_old_yaml_converts_stay_text(tmp_path):
    study = load(
        tmp_path,
        "langs: [no, on, 007, 1:30, 2026-01-02, 12e345]\n"
        "wording: {no: {text: No, reviewed: yes}}\n"
        "params: {top_p: 1e-3, seed: 4, echo: false, stop: null, 50256: -100}\n",
    )
    assert study.langs == ["no", "on", "007", "1:30", "2026-01-02", "12e345"]
    assert study.wording == {"no": Wording(text="No", reviewed=True)}
    assert study.params == {"top_p": 0.001, "seed": 4, "echo": False, "stop": None, "50256": -100}


def test_a_merged_key_may_be_overridden(tmp_path):
    study = load(tmp_path, "wording:\n  a: &a {text: x, reviewed: true}\n  b: {<<: *a, text: y}\n")
    assert study.wording["b"] == Wording(text="y", reviewed=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 1\nlangs: []\nseed: 2\n", 'line 3: "seed" was already set on line 1'),
        ("langs: []\nsede: 2\n", 'line 2: "sede" is not a setting. Did you mean "seed"?'),
        ("wording:\n  en:\n    text: x\n    Reviewd: true\n", 'Did you mean "reviewed"?'),
        ("wording:\n  en:\n    reviewed: true\n", 'line 2: "wording.en.text" is missing'),
        ("langs:\n  - en\n  - 1.10\n", 'line 3: "langs.1" should be text. Put it in quotes'),
        ("seed: many\n", 'line 1: "seed": Input should be a valid integer'),
        ("wording:\n\ten: 1\n", "line 2"),
        ("- a\n", 'the file should hold "key: value" lines'),
        ("seed: \x07\n", "cannot be read as YAML"),
        ("seed: " + "[" * 2000, "cannot be read as YAML"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_names_its_file_place_and_cause(tmp_path, text, message):
    with pytest.raises(ReasonauditError) as error:
        load(tmp_path, text)
    assert "study.yaml" in str(error.value)
    assert message in str(error.value)


def test_a_code_page_passes_in_a_comment_but_is_never_guessed_at(tmp_path):
    assert load(tmp_path, "seed: 1  # modèle\n", "cp1252").seed == 1
    with pytest.raises(ReasonauditError, match=r"line 2: .* Save the file as UTF-8"):
        load(tmp_path, "seed: 1\nlangs: [é]\n", "cp1252")
