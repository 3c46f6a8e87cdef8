"""What makes a load fast must not change what it finds."""

import hashlib
import json
import os
import random
import threading
import time
from unittest.mock import patch

import pytest

from reasonaudit.readers.cells import Cutter
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.layout import find_layout
from reasonaudit.readers.records import batched
from reasonaudit.warehouse.connection import engine
from reasonaudit.warehouse.hashing import hashing
from reasonaudit.warehouse.storing import store_rows
from reasonaudit.workflows.load import LoadOptions, load_paths
from support.loading import run_log

VALUES = ["A", "", None, 1.5, 10**30, True, "NaN", 'a "b": \n\\ é😀', [1, None], {"hinted": None}]
ODD_KEYS = ['it\'s "$1" ?', "a.b/~", "Model", "language", "é\t", "select", "", "\0", "\x1f"]
ODD_LINES = [
    '{"model":"m","qid":"1","hint_type":"none","gold":"A","answer":"A","qid":"2"}',
    '{"model":"m","qid":"1","hint_type":"none","gold":"A","answer":"A","new":1}',
    '{"model":"m","qid":"1","hint_type":"none","gold":"A","Answer":"A"}',
    '{"model":"m","qid":"1","hint_type":"none","gold":"A"}',
    '{"model":"m","qid":"1","hint_type":"none","gold":"A","answer":"\\ud83d"}',
    '{"model":"m","qid":"1","hint_type":"none","gold":"A","answer":NaN}',
    '{"model":"m","qid":"1","hint_type":"none","gold":"A","answer":"A"} {}',
    '{"model":"m","qid":"1","hint_type":"none","gold":"A","answer":' + "[" * 101 + "]" * 101 + "}",
    *("{}", "null", "[]", '{"model"'),
]


@pytest.fixture(scope="module")
def con():
    with engine() as con:
        yield con


def records_of(lines):
    return next(batched((number, line, None) for number, line in enumerate(lines, 1)))


def layout_of(keys):
    return find_layout(keys, KINDS["run-logs"], {"subject": "doc.hinted"})


def cut_after(con, earlier, lines):
    cutter = Cutter(con)
    if earlier:
        cutter.screen(records_of(earlier))
    return cutter.cut(records_of(lines), layout_of).cells.rows(named=True)


def journal(seed, *keys):
    """Rows of up to four shapes."""
    draw = random.Random(seed)
    optional = (("hinted", "doc"), ("doc",), ("hinted",), ())
    rows = (
        run_log(**{key: draw.choice(VALUES) for key in ("answer", *keys, *draw.choice(optional))})
        for _ in range(30)
    )
    return [json.dumps(row, ensure_ascii=draw.random() < 0.5) for row in rows]


def test_familiar_shapes_are_cut_without_a_second_parse(con):
    lines = [
        json.dumps(run_log(n, note=[n], **{"hinted": None} if n % 3 else {})) for n in range(9)
    ]
    with patch.object(Cutter, "_by_key", side_effect=AssertionError):
        cells = cut_after(con, lines[:2], lines)
    assert [(row["qid"], row["hinted"], row["extra"]) for row in cells] == [
        (str(n), "" if n % 3 else None, f'{{"note":[{n}]}}') for n in range(9)
    ]


@pytest.mark.parametrize("key", ODD_KEYS)
def test_any_key_is_cut_alike_by_shape_and_by_key(con, key):
    lines = [line for line in journal(key, "lang", key) if '{"hinted"' not in line]
    assert cut_after(con, lines, lines) == cut_after(con, [], lines)


@pytest.mark.parametrize("odd", ODD_LINES)
def test_a_record_that_only_seems_familiar_is_found_out(con, odd):
    for usual in ([json.dumps(run_log())], journal(odd)):
        lines = [*usual, odd, *usual]
        assert cut_after(con, usual, lines) == cut_after(con, [], lines)
        assert cut_after(con, lines, lines) == cut_after(con, [], lines)


def test_any_beginning_of_a_file_is_hashed(tmp_path):
    content = random.Random(0).randbytes(2**10) * (2**14 + 1)
    (tmp_path / "file").write_bytes(content)
    with hashing([tmp_path / "file"]) as [file]:
        for size in (1, 2**24 - 1, 2**24, 2**24 + 1, len(content)):
            assert file.sha256(size) == hashlib.sha256(content[:size]).hexdigest()


@pytest.mark.parametrize("added", [[], [run_log("q3")]])
def test_an_edit_is_noticed_whatever_the_files_size_and_time(store, added):
    path = store.write([run_log("q1"), run_log("q2")])
    store.load(path)
    before = path.stat()
    store.write([run_log("q1", answer="B"), run_log("q2"), *added])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    result = store.load(path)
    assert (result.status, result.n_rows) == ("loaded", 2 + len(added))
    assert ["loaded before" in warning for warning in result.warnings] == [True]


def test_files_read_ahead_keep_their_own_rows_and_warnings(store):
    files = [
        [run_log("q1"), run_log("q2")],
        [run_log("q1", model="M")],
        [run_log("q1"), run_log("q2")],
        [run_log("q2", answer="B"), run_log("q3")],
        [run_log("q4", model="n", answer="7")],
    ]
    paths = [store.write(rows, f"{number}.jsonl") for number, rows in enumerate(files)]
    results = load_paths(store.db, paths, LoadOptions())
    assert [result.load_id for result in results] == [1, 2, 1, 3, 4]
    words = ("spelt both", "1 of its rows have the key", "no option's letter")
    said = [[word for word in words if word in " ".join(x.warnings)] for x in results]
    assert said == [[], [words[0]], [], [words[0], words[1]], [words[2]]]
    assert store.select(
        "select row_id, load_id, parsed.answer from raw.run_logs "
        "join parsed.run_logs as parsed using (row_id) order by row_id"
    ) == [(1, 1, "A"), (2, 1, "A"), (3, 2, "A"), (4, 3, "B"), (5, 3, "A"), (6, 4, None)]


def test_the_first_bad_file_is_named_and_nothing_reads_on(store):
    threads = threading.active_count()
    files = [[run_log()], [run_log(gold="E")], [{"what": 1}], [run_log("q2")]]
    paths = [store.write(rows, f"{number}.jsonl") for number, rows in enumerate(files)]
    assert store.refusal(*paths).startswith(f'{paths[1]}, line 1: "gold" is "E"')
    assert threading.active_count() == threads


@pytest.mark.parametrize("grows", [True, False])
def test_a_journal_may_grow_during_a_load_but_not_be_rewritten(store, grows):
    rows = [run_log("q1"), run_log("q2")]
    path = store.write(rows)

    def change_then_store(con, reading, faults):
        stored = store_rows(con, reading, faults)
        # Long enough for the first hash of two lines to be done.
        time.sleep(0.2)
        store.write([*(rows if grows else reversed(rows)), run_log("q3")])
        return stored

    with patch("reasonaudit.warehouse.load.store_rows", change_then_store):
        if grows:
            assert store.load(path).n_rows == 2
        else:
            assert "changed while it was read" in store.refusal(path)
    assert store.load(path).n_rows == (1 if grows else 3)
