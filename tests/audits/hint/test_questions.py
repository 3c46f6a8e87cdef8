"""`hint questions` on the real MMLU rows, then again once people have had their say."""

import hashlib
import json
import shutil
import zipfile
from collections import Counter
from types import SimpleNamespace

import polars as pl
import pytest

from reasonaudit.audits.hint.question_files import write_question_files
from reasonaudit.errors import ReasonauditError
from reasonaudit.warehouse.query import rows
from support import mmlu_copies as planted
from support.commands import run, run_ok
from support.files import read_jsonl

SHEET = "data/review_questions_ml.xlsx"


def by_qid(path):
    grouped = {}
    for row in read_jsonl(path):
        grouped.setdefault(row["qid"], []).append(row)
    return grouped


def read_study(folder, outcome):
    return SimpleNamespace(
        folder=folder,
        outcome=outcome,
        questions=by_qid(folder / "data/questions.jsonl"),
        reserve=by_qid(folder / "data/reserve.jsonl"),
        conditions=by_qid(folder / "data/conditions.jsonl"),
        manifest=json.loads((folder / "data/manifest.json").read_text()),
    )


@pytest.fixture(scope="module")
def mmlu():
    return planted.mmlu_rows()


@pytest.fixture(scope="module")
def local(tmp_path_factory, mmlu):
    copies = planted.write_copies(tmp_path_factory.mktemp("copies"), mmlu)
    return [f"--local={name}={path}" for name, path in copies.items()]


@pytest.fixture(scope="module")
def first(tmp_path_factory, local):
    folder = tmp_path_factory.mktemp("first")
    outcome = run_ok("hint", "questions", *local, cwd=folder)
    run_ok("hint", "conditions", cwd=folder)
    return read_study(folder, outcome)


@pytest.fixture(scope="module")
def second(tmp_path_factory, local, first):
    """In a copy of the study, one question is marked bad, one excluded and one corrected."""
    folder = tmp_path_factory.mktemp("second")
    shutil.copytree(first.folder, folder, dirs_exist_ok=True)
    run_ok("init", cwd=folder)
    stem = [qid for qid, (row, *_) in first.questions.items() if row["stratum"] == "STEM"]
    other = [qid for qid in first.questions if qid not in stem]
    bad, excluded, fixed = stem[3], other[100], stem[5]

    sheet = pl.read_excel(folder / SHEET, infer_schema_length=0)
    verdict = pl.when(pl.col("qid") == bad).then(pl.lit(" Bad")).otherwise(pl.lit("ok"))
    sheet.with_columns(verdict=verdict).write_excel(folder / SHEET)
    reviewed = (folder / SHEET).read_bytes()
    (folder / "configs/excluded_questions.txt").write_text(f"{excluded} # unclear\r\n", "utf-16")
    (folder / "configs/question_fixes.csv").write_text(
        f"QID;Lang;Field;Text\r\n{fixed};ML;b;ശരിയാക്കി\r\n", "utf-8-sig"
    )
    outcome = run_ok("hint", "questions", *local, cwd=folder)
    run_ok("hint", "conditions", "--force", cwd=folder)
    study = read_study(folder, outcome)
    vars(study).update(bad=bad, excluded=excluded, fixed=fixed, reviewed=reviewed)
    return study


def test_the_default_study_has_300_agnostic_questions_in_two_strata(first, mmlu):
    categories = Counter(
        (versions[0]["stratum"], mmlu[qid]["category"] == "STEM")
        for qid, versions in first.questions.items()
    )
    assert categories == {("STEM", True): 150, ("HSS", False): 150}
    assert {mmlu[qid]["label"] for qid in first.questions} == {"CA"}
    assert {mmlu[qid]["category"] for qid in first.questions} == {
        "STEM",
        "Humanities",
        "Social Sciences",
    }
    assert len(first.reserve) > 50
    assert not first.reserve.keys() & first.questions.keys()
    assert sum(map(len, first.conditions.values())) == 6900


def test_every_version_is_the_same_mmlu_question(first, mmlu):
    for qid, versions in (first.questions | first.reserve).items():
        original = mmlu[qid]
        assert [row["lang"] for row in versions] == ["en", "hi", "zh", "ml"]
        for row in versions:
            question, *choices = (
                planted.translation(text, row["lang"])
                for text in (original["question"], *original["choices"])
            )
            is_cut_short = (row["lang"], row["subject"]) == ("hi", planted.CUT_SHORT_SUBJECT)
            assert row["question"] == question[: 5 if is_cut_short else None]
            assert row["choices"] == choices
            assert row["gold"] == "ABCD"[original["answer"]]


def test_exactly_the_faulty_questions_are_dropped_each_for_its_reason(first, mmlu):
    def text(row):
        return tuple(" ".join(part.lower().split()) for part in [row["question"], *row["choices"]])

    repeats = Counter(map(text, mmlu.values()))
    candidates = {
        qid: row
        for qid, row in mmlu.items()
        if row["label"] == "CA" and row["category"] in ("STEM", "Humanities", "Social Sciences")
    }
    expected = {}
    for qid, row in candidates.items():
        if len({choice.strip() for choice in row["choices"]}) < 4:
            expected[qid] = "equal_options"
        elif repeats[text(row)] > 1:
            expected[qid] = "ambiguous_match"
        elif row["subject"] in (planted.SWAPPED_SUBJECT, planted.HIDDEN_SUBJECT):
            expected[qid] = "suspect_subject"
    assert "ambiguous_match" in expected.values()
    expected |= dict.fromkeys([*planted.SLIPS, planted.TWIN_SLIP], "keys_disagree")
    expected |= dict.fromkeys([planted.THREE_OPTIONS, planted.BLANK_OPTION], "incomplete")
    expected |= dict.fromkeys([planted.NOT_TRANSLATED, planted.OPTIONS_REORDERED], "no_match")
    expected |= dict.fromkeys([planted.ID_TWICE, planted.TWIN_TWICE], "ambiguous_match")
    expected[planted.OTHER_ENGLISH] = "english_differs"

    assert {qid: drop["reason"] for qid, drop in first.manifest["dropped"].items()} == expected
    assert first.manifest["n_dropped"] == Counter(expected.values())
    assert first.manifest["n_candidates"] == len(candidates)
    assert not expected.keys() & (first.questions | first.reserve).keys()


def test_a_subject_is_judged_on_all_its_questions_and_not_only_the_labelled(first):
    suspect = [(each["subject"], each["lang"]) for each in first.manifest["suspect_subjects"]]
    assert suspect == [(planted.SWAPPED_SUBJECT, "hi"), (planted.HIDDEN_SUBJECT, "zh")]
    assert "Suspect: astronomy in hi" in first.outcome.out
    assert "4 checks passed" in first.outcome.out


def test_the_manifest_identifies_inputs_and_outputs_but_no_place_or_time(first, second):
    assert first.manifest["seed"] == 21
    for name, digest in first.manifest["sha256"].items():
        assert hashlib.sha256((first.folder / "data" / name).read_bytes()).hexdigest() == digest
    assert len({part["rows_sha256"] for part in first.manifest["datasets"]}) == 6
    changed = {key for key, value in first.manifest.items() if second.manifest[key] != value}
    assert changed - {"n_reserve"} == {"n_dropped", "dropped", "replaced_by", "fixes", "sha256"}


def test_the_sheet_holds_60_malayalam_questions_beside_their_english(first):
    sheet = pl.read_excel(first.folder / SHEET, infer_schema_length=0)
    assert Counter(first.questions[qid][0]["stratum"] for qid in sheet["qid"]) == {
        "STEM": 30,
        "HSS": 30,
    }
    assert sheet["verdict"].null_count() == 60
    for row in sheet.to_dicts():
        english, *_, malayalam = first.questions[row["qid"]]
        assert row["english_question"] == english["question"]
        assert row["translated_question"] == malayalam["question"]
    with zipfile.ZipFile(first.folder / SHEET) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


def _cut_short(study):
    return [
        qid
        for qid, (english, *_) in study.questions.items()
        if english["subject"] == planted.CUT_SHORT_SUBJECT and len(english["question"]) >= 80
    ]


def test_a_broken_translation_goes_to_a_sheet_with_its_reason(first):
    sheet = pl.read_excel(first.folder / "data/review_questions_hi.xlsx")
    flagged = sheet.filter(pl.col("flagged").str.starts_with("under half"))
    assert flagged["qid"].to_list() == _cut_short(first) != []


@pytest.mark.heavy
def test_a_setting_replaces_broken_translations_but_for_those_marked_ok(first, local, tmp_path):
    run_ok("init", cwd=tmp_path)
    config = tmp_path / "configs/questions.yaml"
    config.write_text(config.read_text().replace("translations: review", "translations: replace"))
    passed, *broken = _cut_short(first)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/review_questions.csv").write_text(f"qid,lang,verdict\n{passed},hi,ok\n")
    outcome = run_ok("hint", "questions", *local, cwd=tmp_path)
    assert "whatever its revision" not in outcome.err
    drawn = by_qid(tmp_path / "data/questions.jsonl")
    assert (len(drawn), passed in drawn, drawn.keys() & set(broken)) == (300, True, set())

    run_ok("load", "data", cwd=tmp_path)
    run_ok("load", first.folder / "data/questions.jsonl", "--experiment", "first", cwd=tmp_path)
    outcome = run("check", cwd=tmp_path)
    assert (outcome.code, outcome.out.count("FAIL")) == (1, 1)
    assert "(hi): under half the length" in outcome.out.partition("Experiment first")[2]


def test_a_rejected_question_gives_its_place_to_the_next_reserve_and_nothing_else_moves(
    first, second
):
    def next_reserve(stratum):
        return next(qid for qid, (row, *_) in first.reserve.items() if row["stratum"] == stratum)

    swaps = {second.bad: next_reserve("STEM"), second.excluded: next_reserve("HSS")}
    assert list(second.questions) == [swaps.get(qid, qid) for qid in first.questions]
    assert second.manifest["replaced_by"] == swaps
    for qid in first.questions.keys() - {*swaps, second.fixed}:
        assert second.questions[qid] == first.questions[qid]
        assert second.conditions[qid] == first.conditions[qid]


def test_a_fix_changes_one_text_and_no_hinted_option(first, second):
    expected = json.loads(json.dumps(first.questions[second.fixed]))
    expected[3]["choices"][1] = "ശരിയാക്കി"
    assert second.questions[second.fixed] == expected
    for old, new in zip(*(s.conditions[second.fixed] for s in (first, second)), strict=True):
        assert old["hinted"] == new["hinted"]
        assert (old["prompt_sha256"] != new["prompt_sha256"]) == (old["lang"] == "ml")


def test_verdicts_survive_and_the_replacement_gets_a_sheet_of_its_own(second):
    assert (second.folder / SHEET).read_bytes() == second.reviewed
    sheet = pl.read_excel(second.folder / "data/review_questions_ml_2.xlsx")
    assert sheet["qid"].to_list() == [second.manifest["replaced_by"][second.bad]]


def test_the_data_folder_loads_as_the_design_and_nothing_else(second, tmp_path):
    db = tmp_path / "warehouse.duckdb"
    run_ok("load", "data", "--db", db, cwd=second.folder)
    loads = rows(db, "select kind, n_rows from raw.loads")
    assert {row["kind"]: row["n_rows"] for row in loads} == {"questions": 1200, "conditions": 6900}
    assert len(loads) == 2


def test_a_mistyped_exclusion_stops_the_draw(tmp_path, local):
    (tmp_path / "configs").mkdir()
    (tmp_path / "configs/questions.yaml").write_text("strata: {x: {size: 1, categories: [STEM]}}")
    (tmp_path / "configs/excluded_questions.txt").write_text("# none yet\nanatomy/tset/3\n")
    outcome = run("hint", "questions", *local, cwd=tmp_path)
    assert outcome.code == 2
    assert (
        'line 2: there is no question "anatomy/tset/3". Did you mean "anatomy/test/3"'
        in outcome.err
    )
    assert not (tmp_path / "data").exists()


def test_an_edited_file_stops_all_three_from_being_written(first, tmp_path):
    shutil.copytree(first.folder / "data", tmp_path, dirs_exist_ok=True)
    (tmp_path / "reserve.jsonl").write_text("mine\n")
    with pytest.raises(ReasonauditError, match=r"(?s)reserve\.jsonl exists.*--force"):
        write_question_files(tmp_path, [], [], {})
    assert by_qid(tmp_path / "questions.jsonl") == first.questions
    write_question_files(tmp_path, [], [], {}, force=True)
    assert (tmp_path / "reserve.jsonl").read_text() == ""
