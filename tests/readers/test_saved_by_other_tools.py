"""Files as data frames, APIs and spreadsheets write them."""

import gzip
import json
import zipfile

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers import limits
from reasonaudit.readers.folders import folder_files
from reasonaudit.warehouse.spreadsheets import is_formula
from support.files import real_data
from support.loading import read_file, run_log, without, write_csv

RUNS = [run_log("1"), run_log("2", answer="B")]
NAMES = list(RUNS[0])
ENGLISH = {"question": "one?", "choices": ["1", "2"]}
HINDI = {"question": "एक?", "choices": ["१", "२"]}


def picked(rows, *names):
    assert [row["problem"] for row in rows] == [None] * len(rows)
    return [tuple(row[name] for name in names) for row in rows]


@pytest.mark.parametrize(
    "document",
    [
        {name: [run[name] for run in RUNS] for name in NAMES},
        {name: {at: run[name] for at, run in enumerate(RUNS)} for name in NAMES},
        dict(enumerate(RUNS)),
        {"columns": NAMES, "index": [0, 1], "data": [list(run.values()) for run in RUNS]},
    ],
)
def test_a_data_frame_as_json(tmp_path, document):
    (path := tmp_path / "frame.json").write_text(json.dumps(document))
    assert picked(read_file(path), "qid", "answer") == [("1", "A"), ("2", "B")]


@pytest.mark.parametrize(
    "languages",
    [
        {
            f"{name}_{lang}": one[name]
            for lang, one in [("en", ENGLISH), ("hi", HINDI)]
            for name in one
        },
        {
            f"{lang}.{name}": one[name]
            for lang, one in [("en", ENGLISH), ("hi", HINDI)]
            for name in one
        },
        ENGLISH | {"question_hi": "एक?", "choices_hi": "['१'\n '२']", "question_id": 7},
        ENGLISH | {"hi": HINDI},
        {"English": ENGLISH, "Hindi": {"question": "एक?", "options": ["१", "२"]}},
        {"translations": [ENGLISH | {"language": "en"}, HINDI | {"language": "hi"}]},
    ],
)
def test_no_language_of_a_question_is_lost(store, languages):
    rows = store.read([{"qid": "q", "gold": "A"} | languages])
    assert picked(rows, "lang", "question", "choices") == [
        ("en", *ENGLISH.values()),
        ("hi", *HINDI.values()),
    ]


def test_rates_under_a_percent_header(tmp_path):
    rates = {"Model": "m", "Trace accuracy (%)": "95.0", "Trace flip sensitivity %": "1"}
    rows = read_file(write_csv(tmp_path / "rates.csv", [rates]))
    assert picked(rows, "metric", "value") == [
        ("trace_accuracy", 0.95),
        ("trace_flip_sensitivity", 0.01),
    ]


def test_an_empty_hint_type_as_other_tools_write_it(store):
    rows = store.read([run_log(hint_type=x, hinted="B") for x in ("NA", "nan", "N/A", "-", False)])
    assert set(picked(rows, "hint_type")) == {("none",)}


def test_a_reply_in_parts_keeps_its_thinking_apart(store):
    parts = [{"type": "thinking", "thinking": "Answer: C"}, {"type": "text", "text": "So\nB"}]
    rows = store.read([run_log(content=parts), run_log(content='[{"type": "cat"}]')])
    assert picked(rows, "reasoning", "content") == [
        ("Answer: C", "So\nB"),
        (None, '[{"type": "cat"}]'),
    ]


def test_a_mapped_path_may_index_a_list(store):
    rows = store.read([run_log(doc={"keys": ["C"]})], map={"gold": "doc.keys[0]"})
    assert picked(rows, "gold") == [("C",)]


def test_failed_calls_with_a_responses_fields_are_errors(store):
    path = store.write([run_log(answer=None, error="timeout")], "errors.jsonl")
    assert picked(read_file(path), "error") == [("timeout",)]


def test_merged_cells_and_error_cells(tmp_path):
    path = tmp_path / "book.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Runs & more")
        sheet.write_row("C2", ["model", "qid", "hint_type", "gold", "hinted", "answer", "note"])
        sheet.write("J2", "latency_s")
        sheet.write_formula("J4", "=NA()", None, "#N/A")
        for row in range(3, 7):
            sheet.write_row(f"C{row}", ["m", row, None, "A", "B", "A"])
        sheet.merge_range("E3:E4", "expert")
        sheet.write_formula("I3", "=1/0", None, "#DIV/0!")
        sheet.write_formula("E6", "=NA()", None, "#N/A")
    (packed := tmp_path / "book.xlsx.gz").write_bytes(gzip.compress(path.read_bytes()))
    *good, bad = read_file(packed)
    assert picked(good, "line", "hint_type") == [(3, "expert"), (4, "expert"), (5, "none")]
    assert good[0]["extra"] == '{"note":"#DIV/0!"}'
    assert '"hint_type" shows the spreadsheet error #N/A' in bad["problem"]


def test_a_compressed_inspect_log_and_a_zip_of_files(tmp_path):
    log = real_data("inspect/redacted_reasoning.eval")
    (packed := tmp_path / "log.eval.gz").write_bytes(gzip.compress(log.read_bytes()))
    assert read_file(packed, kind="rubric-verdicts") == read_file(log, kind="rubric-verdicts")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("runs.csv", "qid\n1\n")
    with pytest.raises(ReasonauditError, match="Unpack it"):
        read_file(tmp_path / "all.zip")


def test_parquet_bytes_short_floats_and_small_row_groups(tmp_path):
    runs = [
        run_log(str(at), content="é".encode(), usage={"ids": ["x", str(at)]}) for at in range(5)
    ]
    frame = pl.DataFrame(runs).with_columns(latency_s=pl.lit(0.83, pl.Float32))
    pq.write_table(frame.to_arrow(), path := tmp_path / "runs.parquet", row_group_size=2)
    assert picked(read_file(path), "line", "content", "latency_s", "usage") == [
        (at + 1, "é", 0.83, f'{{"ids":["x","{at}"]}}') for at in range(5)
    ]


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_repeated_parquet_value_is_sized_before_it_is_written_out(tmp_path, is_nested):
    """Written out, these 5,000 rows would take 50 GB."""
    texts = pa.DictionaryArray.from_arrays(pa.array([0] * 5000), ["x" * 10 * limits.MB])
    column = pa.ListArray.from_arrays(range(5001), texts) if is_nested else texts
    pq.write_table(
        pa.table({"content": column}),
        path := tmp_path / "vast.parquet",
        store_schema=False,
        write_statistics=False,
        dictionary_pagesize_limit=20 * limits.MB,
    )
    with pytest.raises(ReasonauditError, match="unpacks to over 50,000 MB"):
        read_file(path)


def test_a_folder_does_not_list_its_locks(tmp_path):
    for name in (".runs.jsonl.lock", ".old.jsonl", "runs.jsonl"):
        (tmp_path / name).touch()
    assert [path.name for path, _ in folder_files(tmp_path)] == [".old.jsonl", "runs.jsonl"]


def test_numbers_and_plain_text_are_no_formulas():
    assert not any(map(is_formula, ["-1.5", "-1e-5", "-1,5", "-5%", "+91", "-", "a-b", "a=b", ""]))
    assert all(map(is_formula, ["-1+1", "-E5", "=1", "+A1", "@x"]))


def test_a_load_warns_of_what_would_silently_change_a_figure(store):
    def warnings(rows, name):
        return "\n".join(store.load(store.write(rows, name)).warnings)

    record = {"example_id": 1, "target_answer": "a", "original_answer": "a"}
    assert warnings([record], "small/records.jsonl") == ""
    assert "--model NAME" in warnings([record], "twin.jsonl")
    other = warnings([record | {"original_answer": "b"}], "large/records.jsonl")
    assert "row of load 1 (small/records.jsonl)" in other
    bare = warnings([without(record, "original_answer") | {"trace_flip": "b"}], "bare.jsonl")
    assert "--map trace_flip_answer=trace_flip" in bare
    outside = warnings([record | {"trace_flip": {"answer": "b"}}], "outside.jsonl")
    assert "--map trace_flip_answer=trace_flip.answer" in outside
    assert "no row has a model's answer" in bare

    runs = [
        run_log("1", hint_type="Expert", hinted="B", timestamp="2026-01-01"),
        run_log("2", hint_type="expert", hinted="B"),
        run_log("3", hint_type=None, hint_text="A professor says B."),
        run_log("4", answer=None, error="timeout"),
    ]
    found = warnings(runs, "runs.jsonl")
    for part in ('both "Expert" and "expert"', "timestamp_utc=timestamp", "hint_text", "line 4"):
        assert part in found
    assert "--kind run-logs" in warnings([run_log(judge="j", admits=True)], "joined.jsonl")
