"""One model's name over two settings."""

import pytest

from support.loading import run_log

EARLY, LATE = {"timestamp_utc": "2026-01-01"}, {"timestamp_utc": "2026-01-02"}
SETTINGS = [
    (
        {"params": {"top_p": 1, "extra_body": {"enable_thinking": True}}},
        {"params": {"top_p": 1, "extra_body": {"enable_thinking": False}}},
        "extra_body.enable_thinking=false against extra_body.enable_thinking=true",
    ),
    ({}, {"params": {"reasoning_effort": "high"}}, "unset against reasoning_effort=high"),
    ({"Temperature": 0.5}, {"Temperature": 1}, "Temperature=0.5 against Temperature=1"),
    ({"thinking": "on"}, {"thinking": "off"}, "thinking=off against thinking=on"),
    ({"model_id": "m-1"}, {"model_id": "m-2"}, "model_id=m-1 against model_id=m-2"),
]


@pytest.mark.parametrize(("first", "second", "named"), SETTINGS)
def test_a_second_setting_is_named_within_a_file_and_across_files(store, first, second, named):
    rows = [run_log(**first, **EARLY), run_log(answer="B", **second, **LATE)]
    within = store.load(store.write(rows, "both.jsonl"), experiment="within").warnings[-1]
    store.load(store.write(rows[:1], "first.jsonl"))
    across = store.load(store.write(rows[1:], "second.jsonl")).warnings[-1]
    undated = store.refusal([run_log(**first), run_log(answer="B", **second)])

    for message in (within, across, undated):
        assert f"({named})" in message
        assert 'another "model" name' in message
        assert "timestamp" not in message
    assert "in load 2" in across


@pytest.mark.parametrize(
    "row", [{"example_id": "e", "target_answer": "1", "original_answer": "1"}, {"task_id": "t"}]
)
def test_other_audits_replies_are_checked_too(store, row):
    row |= {"model": "m", "answer": "1"}
    rows = [row | EARLY | {"params": {"effort": "low"}}, row | LATE | {"params": {"effort": "max"}}]
    assert "(effort=low against effort=max)" in store.load(rows).warnings[0]


def test_a_retry_and_another_name_or_prompt_are_no_second_setting(store):
    def attempt(n):
        noise = {
            "host": f"h{n}",
            "reasoning_tokens": n,
            "cot": f"Let me think about case {n} first.",
        }
        return run_log(params={"seed": n, "temperature": 1}, reasoning="", **noise)

    rows = [attempt(1) | EARLY, attempt(2) | LATE, run_log(model="cold"), run_log("q2")]
    assert store.load(rows).warnings == ()
