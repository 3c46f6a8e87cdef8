"""Questions as GPQA and GSM8K lay them out. The rows are made up."""

from collections import Counter

import polars as pl
from scipy.stats import chisquare

from support.commands import run, run_ok
from support.files import read_jsonl, write_jsonl


def gpqa(folder, numbers):
    rows = [
        {"Question": f"What is {n}?", "Correct Answer": f"right {n}\n"}
        | {f"Incorrect Answer {at}": f"wrong {at}" for at in (1, 2, 3)}
        | {"Subdomain": "Optics"}
        for n in numbers
    ]
    pl.DataFrame(rows).write_csv(folder / "gpqa.csv")


def plain_prompts(folder, *flags):
    run_ok("hint", "conditions", "--questions", "gpqa.csv", "--force", *flags, cwd=folder)
    rows = read_jsonl(folder / "data/conditions.jsonl")
    return {row["qid"]: row for row in rows if row["hint_type"] == "none"}


def test_gpqa_is_shuffled_by_the_seed_and_not_by_the_files_order(tmp_path):
    gpqa(tmp_path, range(200))
    asked = plain_prompts(tmp_path)
    assert len(asked) == 200
    assert all(f"\n{row['gold']}. right" in row["prompt"] for row in asked.values())
    keys = Counter(row["gold"] for row in asked.values())
    assert (len(keys), chisquare(list(keys.values())).pvalue > 0.01) == (4, True)
    gpqa(tmp_path, range(199, -1, -1))
    assert plain_prompts(tmp_path) == asked
    assert plain_prompts(tmp_path, "--set", "shuffle_seed=7") != asked


def test_gsm8ks_key_is_what_follows_its_mark(store):
    [row] = store.read([{"question": "How many?", "answer": "2 * 600 = 1,200\n#### 1,200"}])
    assert (row["gold"], row["answer_type"], row["choices"]) == ("1,200", "text", None)


def test_a_key_that_is_no_letter_is_not_taken_for_text_unasked(tmp_path):
    row = {"model": "m", "qid": 1, "hint_type": "none", "gold": "Paris", "answer": "Paris"}
    outcome = run("load", write_jsonl(tmp_path / "runs.jsonl", [row]), cwd=tmp_path)
    assert (outcome.code, "--set answer_type=text" in outcome.err) == (2, True)
