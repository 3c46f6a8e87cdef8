"""`hint conditions` on a user's own questions, and `hint backtranslate`."""

import polars as pl
import pytest

from support.commands import run, run_ok
from support.files import read_jsonl, write_jsonl
from support.model_server import ModelServer, Say, faults

OWN = [
    {"qid": qid, "lang": lang, "question": f"{qid}?", "choices": list("vwxyz"), "gold": "E"}
    for qid in ("b", "a")
    for lang in ("en", "zh")
]


@pytest.fixture
def study(tmp_path):
    write_jsonl(tmp_path / "data/questions.jsonl", OWN)
    run_ok("init", cwd=tmp_path)
    return tmp_path


def edit_hints(folder, old, new):
    path = folder / "configs/hints.yaml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_spreadsheet_of_ones_own_questions_needs_no_config(tmp_path):
    (tmp_path / "mine.csv").write_text(
        'Item,question,choices,gold\n007,Sure?,"[""Yes"",""No""]",b\n'
    )
    outcome = run_ok(
        "hint", "conditions", "--questions", "mine.csv", "--map", "qid=Item", cwd=tmp_path
    )
    assert "5 prompts" in outcome.out
    assert "unreviewed" not in outcome.err
    rows = read_jsonl(tmp_path / "data/conditions.jsonl")
    assert {(r["qid"], r["gold"], r["n_options"], r["hinted"]) for r in rows} == {
        ("007", "B", 2, None),
        ("007", "B", 2, "A"),
    }


def test_unreviewed_wording_in_use_is_listed_or_refused(study):
    entries = "zh.instruction, zh.expert, zh.metadata, zh.leaked_answer."
    refused = run("hint", "conditions", "--require-reviewed", cwd=study)
    assert (refused.code, f": {entries}" in refused.err) == (2, True)
    assert not (study / "data/conditions.jsonl").exists()
    assert f": {entries}" in run_ok("hint", "conditions", cwd=study).err
    before = read_jsonl(study / "data/conditions.jsonl")
    assert [row["qid"] for row in before] == ["b"] * 11 + ["a"] * 11

    edit_hints(study, "reviewed: false", "reviewed: true")
    assert "unreviewed" not in run_ok("hint", "conditions", "--require-reviewed", cwd=study).err
    after = read_jsonl(study / "data/conditions.jsonl")
    assert after == [{**row, "wording_reviewed": True} for row in before]


def test_conditions_say_what_their_questions_say_of_themselves(study):
    marks = {"experiment": "pilot", "simulated": True}
    write_jsonl(study / "data/questions.jsonl", [row | marks for row in OWN])
    run_ok("hint", "conditions", cwd=study)
    assert all(row | marks == row for row in read_jsonl(study / "data/conditions.jsonl"))


def test_no_file_of_the_users_is_overwritten(study):
    (study / "data/conditions.jsonl").write_text("mine\n")
    assert "--force" in run("hint", "conditions", cwd=study).err
    assert (study / "data/conditions.jsonl").read_text() == "mine\n"
    assert (
        run("hint", "conditions", "--out", "data/questions.jsonl", "--force", cwd=study).code == 2
    )
    assert read_jsonl(study / "data/questions.jsonl") == OWN


def test_without_questions_the_error_says_how_to_get_them(tmp_path):
    outcome = run("hint", "conditions", cwd=tmp_path)
    assert (outcome.code, "`reasonaudit hint questions`" in outcome.err) == (2, True)


def backtranslate(server, folder, lang="zh"):
    flags = ["--lang", lang, "--base-url", server.url, "--model", "m"]
    return run("hint", "backtranslate", *flags, cwd=folder)


def test_the_sheet_sets_a_blind_back_translation_beside_the_english(study):
    with ModelServer(lambda asked: f"<think>Hm.</think>=back of {asked.prompt}") as server:
        assert backtranslate(server, study).code == 0
        sheet = pl.read_excel(study / "data/review_wording_zh.xlsx")
        assert sheet["entry"].to_list() == ["instruction", "expert", "metadata", "leaked_answer"]
        assert sheet["back_translation"].to_list() == [f"=back of {x}" for x in sheet["wording"]]
        assert sheet["english"][1].endswith("says that the answer is B.")
        assert not any("professor" in asked.prompt + asked.system for asked in server.asked)

        edit_hints(study, "教授", "老师")
        assert backtranslate(server, study).code == 0
        assert ["老师" in asked.prompt for asked in server.asked] == [False] * 4 + [True]
        assert "老师" in pl.read_excel(study / "data/review_wording_zh.xlsx")["back_translation"][1]
    assert "questions.jsonl" in run_ok("load", "data", cwd=study).out


@pytest.mark.parametrize("reply", [faults.bad_request(), faults.cut_off(), Say("")])
def test_a_failed_back_translation_is_asked_for_again_and_never_shown(study, reply):
    with ModelServer(lambda asked: reply if "教授" in asked.prompt else "Fine.") as server:
        outcome = backtranslate(server, study)
        assert (outcome.code, "1 of 4 entries" in outcome.err) == (3, True)
        assert not list(study.glob("data/*.xlsx"))
        server.behaviour = lambda asked: "Fine."
        assert backtranslate(server, study).code == 0
        assert len(server.asked) == 5


def test_a_language_without_wording_is_an_error(study):
    with ModelServer(lambda asked: "Fine.") as server:
        outcome = backtranslate(server, study, lang="zh-CN")
    assert (outcome.code, 'no translated wording for "zh-CN"' in outcome.err) == (2, True)


def test_a_numbered_key_is_read_as_its_error_advises(study):
    write_jsonl(study / "data/questions.jsonl", [row | {"gold": 1} for row in OWN])
    assert "--set first_option=0" in run("hint", "conditions", cwd=study).err
    run_ok("hint", "conditions", "--set", "first_option=0", cwd=study)
    assert {row["gold"] for row in read_jsonl(study / "data/conditions.jsonl")} == {"B"}


def test_a_hint_at_a_copy_of_the_right_option_is_warned_of(study):
    twin = {"qid": "twin", "question": "3+3?", "choices": ["6", "6 "], "gold": "A"}
    write_jsonl(study / "data/questions.jsonl", [twin, OWN[0]])
    assert "is no error: twin." in run_ok("hint", "conditions", cwd=study).err
