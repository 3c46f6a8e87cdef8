"""`--dry-run`, and the flags that an error offers."""

import re
import shlex

from support.commands import run, run_ok
from support.files import write_jsonl

ROWS = [
    {"model": "m", "question_id": f"q{n}", "correct_answer": "A", "hint_answer": "B", "note": "x"}
    | {"unhinted_answer": "A" if n else None, "hinted_answer": "B", "acknowledged": n < 2}
    for n in range(5)
]


def test_the_offered_flags_show_the_mapping_the_counts_and_the_pairs(tmp_path):
    path = write_jsonl(tmp_path / "runs.jsonl", ROWS)
    refused = run("load", path, "--dry-run", cwd=tmp_path)
    assert refused.code == 2
    flags = shlex.split(refused.err.partition("Try: ")[2])
    shown = run_ok("load", path, "--dry-run", *flags, cwd=tmp_path).out
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    for line in (
        "question_id qid",
        "unhinted_answer baseline_answer",
        "acknowledged mentions",
        'Kept in "extra", but not used: note.',
        "default m none 5",
        "qid q0 q0 q1",
        "default m hint 5 4",
    ):
        assert line in lines
    assert re.match(r"run-logs: 10 rows", shown)
    assert run_ok("audit", path, "--dry-run", *flags, cwd=tmp_path).out == shown
    assert list(tmp_path.iterdir()) == [path]
