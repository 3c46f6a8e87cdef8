"""Encodings and separators."""

import csv
import json
import random
from pathlib import Path
from unittest.mock import Mock

import polars as pl
import pytest

from reasonaudit import Warehouse
from reasonaudit.readers import limits
from reasonaudit.readers.tables import read_table
from support.commands import run
from support.loading import read_file, run_log, write_csv

CASES = Path(__file__).parent / "cases"
TEXTS = {
    "cp1254": "Türkiye’nin başkenti",
    "gbk": "答案是B",
    "cp932": "答えはBです",
    "cp1250": "Odpowiedź to B, ponieważ żółć",
    "cp1252": "Größe und café",
}


@pytest.mark.parametrize("encoding", TEXTS)
def test_a_code_page_is_guessed_and_named(tmp_path, encoding):
    path = write_csv(tmp_path / "runs.csv", [run_log(content=TEXTS[encoding])], encoding)
    said = []
    [row] = read_file(path, Mock(warn=said.append))
    assert row["content"] == TEXTS[encoding]
    [warning] = said
    assert "was read as" in warning
    assert "--encoding" in warning


def test_the_guess_is_made_where_the_accents_are(tmp_path):
    rows = [run_log(n, content="x" * 9000) for n in range(limits.MB // 6000)]
    path = write_csv(tmp_path / "runs.csv", [*rows, run_log(content="Déjà vu, café")], "cp1252")
    path.write_bytes(path.read_bytes().replace(b'"', b"").replace(b"vu,", b"vu").rstrip())
    assert read_file(path)[-1]["content"] == "Déjà vu café"


@pytest.mark.parametrize("name", ["runs.csv", "runs.json", "runs.jsonl"])
@pytest.mark.parametrize("encoding", ["cp874", "utf-16-le", "utf-16-be", "utf-32", "utf-8"])
def test_a_stated_encoding_holds_for_what_is_not_unicode(tmp_path, name, encoding):
    row, said = run_log(content="คำตอบคือ"), []
    path = write_csv(tmp_path / name, [row], encoding)
    if name != "runs.csv":
        text = json.dumps([row] if name == "runs.json" else row, ensure_ascii=False)
        path.write_text(text, encoding)
    assert read_file(path, Mock(warn=said.append), encoding="cp874")[0]["content"] == "คำตอบคือ"
    assert said == []


def test_an_encoding_makes_a_new_load_only_of_the_files_that_need_it(store):
    store.write([run_log("1", content="é")])
    pl.DataFrame([run_log("2")]).write_parquet(store.folder / "rows.parquet")
    store.load(store.folder)
    write_csv(store.folder / "thai.csv", [run_log("3", content="คำตอบคือ")], "cp874")
    assert run("load", ".", "--encoding", "CP874", cwd=store.folder).code == 0
    Warehouse(store.db).load(store.folder, encoding="cp874")
    assert store.select("select options from raw.loads order by load_id") == [
        ("{}",),
        ("{}",),
        ('{"encoding":"cp874"}',),
    ]
    assert store.select("select content from raw.run_logs where qid = '3'") == [("คำตอบคือ",)]


def test_a_wrong_encoding_is_refused(store):
    path = write_csv(store.folder / "runs.csv", [run_log(content="café")], "cp1252")
    for name in ("klingon", "base64"):
        assert f'no encoding "{name}"' in store.refusal(path, encoding=name)
    assert "is not utf-8 text throughout" in store.refusal(path, encoding="utf8")
    assert 'no encoding "klingon"' in run("audit", path, "--encoding", "klingon").err


@pytest.mark.parametrize(
    ("name", "separator"),
    [("semicolon_runs", ";"), ("bar_rivers", "|"), ("markdown_table_in_a_cell", ",")],
)
def test_cells_do_not_decide_the_separator(store, name, separator):
    def values(rows):
        return [{key: row[key] for key in row.keys() - {"line", "record"}} for row in rows]

    with (path := CASES / f"{name}.csv").open(newline="") as file:
        clean = list(csv.DictReader(file, delimiter=separator))
    assert values(read_file(path)) == values(store.read(clean))
    assert [row.cells for row in read_table(path)] == clean


@pytest.mark.parametrize("separator", ",;\t|")
def test_mapped_columns_find_the_separator_whatever_the_cells_hold(tmp_path, separator):
    draw = random.Random(separator)
    mapping = {name: f"my_{name}" for name in [*run_log(), "content"]}
    for _ in range(5):
        text = draw.choice(",;\t|").join(draw.choices(["so", "model", "it is", "\nb"], k=40))
        rows = [run_log(n, content=text) for n in range(draw.randint(1, 9))]
        renamed = [{mapping[name]: value for name, value in row.items()} for row in rows]
        path = write_csv(tmp_path / "runs.csv", renamed, delimiter=separator)
        assert [row["content"] for row in read_file(path, map=mapping)] == [text] * len(rows)


@pytest.mark.heavy
def test_a_reply_of_70_mb_loads(store):
    reply = "Let me think. " * (5 * limits.MB) + "Answer: B"
    store.load([run_log(content=reply), run_log("q2")])
    assert store.select("select max(length(content)) from raw.run_logs") == [(len(reply),)]
