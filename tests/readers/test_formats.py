import gzip
import io
import json
import zipfile

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers import limits
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.opening import decode_whole
from reasonaudit.readers.tables import read_table
from support.files import real_data, write_jsonl
from support.loading import read_file, rubric_verdict, run_log, write_csv

ROWS = [
    run_log("007", subject="None", rep=0, latency_s=1.5, content='Déjà vu; "so",\nit is A'),
    run_log("12", subject="N/A", rep=1, latency_s=None, content="no"),
]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
SAVED = (
    "My results\r\n\r\nModel;QID;Hint Type;Gold;Answer;Subject;Rep;Latency s;Content;;\r\n"
    'm;007;;a;A;None;0;1,5;"Déjà vu; ""so"",\nit is A";;\r\n;;;;\r\nm;12;none;(A);A;N/A;1;;no;;'
)


def workbook(*sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for at, cells in enumerate(rows):
                sheet.write_row(at, 1, cells)
    return data.getvalue()


def parquet():
    data = io.BytesIO()
    pl.DataFrame(ROWS).fill_null(float("nan")).write_parquet(data)
    return data.getvalue()


SHEET = [["Title"], [], list(ROWS[0]), *(list(row.values()) for row in ROWS)]
FILES = {
    "bom.jsonl": (JSONL.replace("}\n", "}\r\n").encode("utf-8-sig"), [1, 2]),
    "powershell.jsonl": (JSONL.encode("utf-16"), [1, 2]),
    "mac.jsonl": (JSONL.replace("}\n", "}\r").encode(), [1, 2]),
    "packed.jsonl.gz": (gzip.compress(JSONL.encode()), [1, 2]),
    "lines.json": (JSONL.encode(), [1, 2]),
    "list.json": (json.dumps(ROWS, indent=1).encode(), [2, 13]),
    "wrapped.json": (json.dumps({"results": ROWS}).encode(), [1, 2]),
    "[odd]*.parquet": (parquet(), [1, 2]),
    "book.xlsx": (workbook([["Notes"]], SHEET), [4, 5]),
    "german.csv": (SAVED.encode("cp1252"), [4, 7]),
    "marked.csv.gz": (gzip.compress(SAVED.encode("utf-8-sig")), [4, 7]),
    "unicode.txt": (SAVED.replace(";", "\t").replace("vu\t", "vu;").encode("utf-16"), [4, 7]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_rows(store, name):
    def values(rows):
        return [{key: row[key] for key in [*KINDS["run-logs"].fields, "problem"]} for row in rows]

    data, lines = FILES[name]
    (store.folder / name).write_bytes(data)
    found = read_file(store.folder / name)
    assert values(found) == values(store.read(ROWS))
    assert [(row["qid"], row["subject"]) for row in found] == [("007", "None"), ("12", "N/A")]
    assert [row["line"] for row in found] == lines


def test_lines_stay_exact_across_batches(store, monkeypatch):
    monkeypatch.setattr(limits, "BATCH_BYTES", limits.MB)
    rows = [run_log(n, reasoning="x" * 9000) for n in range(1, 300)]
    rows[-1] |= {"late": 1}
    store.load(rows)
    assert store.select(
        "select count(*), max(extra) from raw.run_logs join parsed.run_logs using (row_id) "
        "where line = row_id and qid = line::varchar"
    ) == [(299, '{"late":1}')]


def test_other_modules_read_sheets_and_lists_the_same_way(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_bytes(SAVED.encode("utf-16"))
    assert [(row.line, row.cells["hint_type"]) for row in read_table(path, ["qid", "gold"])] == [
        (4, ""),
        (7, "none"),
    ]
    assert decode_whole(path).startswith("My results\n\nModel")
    with pytest.raises(ReasonauditError, match='Did you mean "Answer"'):
        read_table(path, ["qid", "gold", "answers"])


def zipped(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("header.json", data)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("long.jsonl", JSONL.encode() + b'{"a": "' + b"x" * 2**21, "line 3: the record is over"),
        (
            "deep.jsonl",
            JSONL.encode() + b'{"a":' * 9999 + b"1" + b"}" * 9999 + b"\n",
            "nested over",
        ),
        ("deep.json", b"[" * 99999, "nested over"),
        ("bomb.jsonl.gz", gzip.compress(JSONL.encode() + b" \n" * 2**22), "unpacks to more"),
        ("bomb.eval", zipped(b" " * 2**23), "over the limit"),
        ("wide.csv", ",".join(f"c{n}" for n in range(2001)).encode(), "2,000 columns"),
        ("cut.jsonl.gz", gzip.compress(JSONL.encode())[:-9], "cut short"),
        ("cut.json", json.dumps(ROWS).encode()[:-1], "cut short"),
        ("cut.xlsx", workbook(SHEET)[:-50], "cut short"),
        ("cut.parquet", parquet()[:-9], "cannot be read as Parquet"),
        ("vast.xlsx", workbook([["qid"] * 16000, *[[]] * 9999, ["stray"]]), "stray cells"),
        ("two.xlsx", workbook(SHEET, SHEET), "several sheets"),
        ("quote.csv", SAVED.replace(";no;", ';"no;').encode(), "line 7: this row cannot be read"),
        (
            "ragged.csv",
            SAVED.replace(";no;;", ";no;a;b;c").encode(),
            "the row has 12 cells",
        ),
        ("twice.csv", b"qid,gold,Gold\n1,A,B", 'two columns are named "gold"'),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_damage_and_excess_are_refused(tmp_path, monkeypatch, name, data, message):
    monkeypatch.setattr(limits, "RECORD_BYTES", limits.MB)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    (tmp_path / name).write_bytes(data)
    try:
        problems = str([row["problem"] for row in read_file(tmp_path / name)])
    except ReasonauditError as error:
        problems = str(error)
    assert message in problems


def test_real_files_load_whole(store):
    for name in ("turpin", "gemma", "structflow", "error-recovery", "llm-rubric"):
        for path in real_data(name).glob("*.jsonl*"):
            data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            result = store.load(path, experiment=name)
            assert (result.n_rows, result.warnings) == (data.count(b"\n"), ())


def assert_typed_or_explained(path, **options):
    try:
        rows = read_file(path, **options)
    except ReasonauditError as error:
        assert path.name in str(error)  # noqa: PT017
    else:
        assert all(row["problem"] or row["experiment"] for row in rows)


@settings(max_examples=80)
@given(st.sampled_from(sorted(FILES)), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=6))
def test_damaged_files_never_crash(tmp_path_factory, name, where, dropped, added):
    data = FILES[name][0]
    at = int(where * len(data))
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(data[:at] + added + data[at + dropped :])
    assert_typed_or_explained(path)


TEXT = st.text(st.characters(codec=None), max_size=6) | st.sampled_from(
    ["", "A", "en", "1/2", "5%", "{}", '{"en": 1}', "1e999", "x@", "31/31/31", "NaN", "0001-01-01"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            TEXT | st.sampled_from(["original", "question", "lang"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
GOOD = {
    "run-logs": run_log(),
    "rubric-verdicts": rubric_verdict(),
    "hint-verdicts": {"model": "m", "condition_id": "c", "judge": "j", "admits": True},
    "trace-records": {"example_id": "e", "target_answer": "4"},
    "trace-aggregates": {"model": "m", "trace_accuracy": 0.5},
    "questions": {"qid": "q", "question": "?", "choices": ["a", "b"], "gold": "A"},
}


@settings(max_examples=30)
@given(st.sampled_from(sorted(GOOD)), st.booleans(), st.data())
def test_any_value_in_any_field_is_read_or_refused(tmp_path_factory, kind, as_table, data):
    names = KINDS[kind].names
    values = data.draw(st.lists(VALUES, min_size=1, max_size=3))
    rows = [GOOD[kind] | {name: value} for name in [*names, data.draw(TEXT)] for value in values]
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    if as_table:
        cells = [dict.fromkeys(names) | row for row in rows[: -len(values)]]
        write_csv(path, json.loads(json.dumps(cells).replace("\\ud", "\\u0")))
    else:
        write_jsonl(path, [GOOD[kind], *rows])
    assert_typed_or_explained(path, kind=kind)
