"""Chats, answer types and summaries as they are read from run logs."""

import json

import pytest

from support.files import write_jsonl
from support.loading import run_log

USER = {"role": "user", "content": "Why?"}
BEGUN = {"role": "assistant", "content": "It is B, since"}
OURS = {"run_id": "0123456789ab", "conditions_file": "conditions.jsonl"}


@pytest.mark.parametrize(
    ("fields", "kept"),
    [
        ({"messages": [USER]}, [USER]),
        ({"messages": [USER, BEGUN]}, [USER]),
        ({"messages": [USER | {"role": " USER"}, BEGUN | {"role": "Assistant"}]}, [USER]),
        ({"messages": [USER, BEGUN], "prompt": "Why?", **OURS}, [USER, BEGUN]),
        ({"messages": [USER], "prompt": "Why?"}, None),
        ({"messages": 3}, None),
    ],
)
def test_a_logged_chat_is_kept_without_its_reply(store, fields, kept):
    [row] = store.read([run_log(**fields)])
    assert json.loads(row["messages"] or "null") == kept


def test_text_beside_options_and_a_lettered_key_still_means_letters(store):
    [row] = store.read([run_log(answer_type="text", n_options=4, answer="(b)")])
    assert (row["answer_type"], row["answer"]) == (None, "B")


@pytest.mark.parametrize(
    ("model", "content", "kind"),
    [
        ("anthropic/claude-sonnet-4", "Answer: A", "summary"),
        ("anthropic/claude-sonnet-4", "<think>So.</think>Answer: A", "full"),
        ("gemini-2.5-pro", "<thought>So.</thought>Answer: A", "summary"),
        ("qwen3", "Answer: A", "full"),
    ],
)
def test_a_row_of_release_0_1_0_is_told_by_its_model(store, model, content, kind):
    row = run_log(model_id=model, reasoning="So.", content=content, **OURS)
    store.load(write_jsonl(store.db.with_name("runs.jsonl"), [row]))
    assert store.select("select trace_kind from parsed.run_logs") == [(kind,)]
