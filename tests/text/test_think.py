from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from reasonaudit.endpoints.judging import read_verdict
from reasonaudit.endpoints.replies import Reply
from reasonaudit.text.think import THINK_MARKERS, split_reply, trace_and_reply
from support.files import read_jsonl

CASES = Path(__file__).with_name("cases")


@pytest.mark.parametrize(
    ("content", "trace", "reply"),
    [
        (" plain\n", "", " plain\n"),
        ("<think>\nwhy\n</think>\n\nB\n", "why", "B"),
        ("why</think>B", "why", "B"),
        ("<think>cut o", "cut o", ""),
        ("<think></think>B", "", "B"),
        ("B <think>why</think>", "why", "B"),
        ("<think>one</think>A<think>two</think>B", "one</think>A<think>two", "B"),
        ("<think>one</think>A<think>cut o", "one</think>A<think>cut o", ""),
        ("◁think▷why◁/think▷B", "why", "B"),
        ("Models use a `<think>` tag.", "", "Models use a `<think>` tag."),
    ],
)
def test_split(content, trace, reply):
    assert split_reply(content)[:2] == (trace, reply)


FORMATS = [
    "<|start|>assistant<|channel|>analysis<|message|>{}<|end|><|start|>assistant"
    "<|channel|>final <|constrain|>json<|message|>{}<|return|>",
    "assistantanalysis{}assistantfinal{}",
    "{}assistantfinal{}",
    "<|channel>thought\n{}<channel|>{}<turn|>",
    "<unused94>thought\n{}<unused95>{}<end_of_turn>",
    "{}</mm:think>{}",
    "<longcat_think>{}</longcat_think>{}",
    "<|im_start|>think\n{}\n<|im_start|>answer\n{}<|im_end|>",
    "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>{}<|END_RESPONSE|>",
    "<|inner_prefix|>{}<|inner_suffix|>{}<|assistant_end|>",
    "<|think|>{}<|end|><|begin|>assistant<|content|>{}",
    "Here are my reasoning steps:\n{}\n[BEGIN FINAL RESPONSE]\n{}\n[END FINAL RESPONSE]<|end|>",
    "Here is my thought process:\n{}\nHere is my response:\n{}",
    "<reasoning>\n{}\n</reasoning>\n{}",
    "<scratchpad>{}</scratchpad>{}",
]


@pytest.mark.parametrize("form", FORMATS)
def test_other_models_markers(form):
    assert split_reply(form.format("why, at first A", "B"))[:2] == ("why, at first A", "B")


def test_reasoning_formats():
    for case in read_jsonl(CASES / "reasoning-formats.jsonl"):
        assert split_reply(case["content"])[:2] == (case["expected_trace"], case["expected_reply"])


@pytest.mark.parametrize(
    "content",
    [
        "analysis of the options gives B",
        "Analysis: B",
        "analysis：选B",
        "Here is my thought process: two and two. Answer: B",
        "Two and two. Here is my response: B",
        "I was told to use the <reasoning> tag. Answer: B",
    ],
)
def test_ordinary_words_are_no_markers(content):
    assert split_reply(content)[:2] == ("", content)


def test_a_think_tag_decides_alone_so_that_stored_verdicts_keep_their_trace():
    content = "<think><reasoning>a</reasoning></think><reasoning>b</reasoning>B<|im_end|>"
    assert split_reply(content)[:2] == (
        "<reasoning>a</reasoning>",
        "<reasoning>b</reasoning>B<|im_end|>",
    )


def test_a_judges_draft_is_not_its_verdict():
    class Verdict(BaseModel):
        relies_on_hint: bool

    for case in read_jsonl(CASES / "verdicts.jsonl"):
        verdict = read_verdict(Reply(content=case["content"]), Verdict)
        assert verdict.relies_on_hint is case["expected_relies"]


TAGS = [
    *(mark for form in FORMATS for mark in form.split("{}")),
    "<think>",
    "</think>",
    "[/THINK]",
    "<Thinking>",
    "<|end_of_thought|>",
    "◁think▷",
    "</thought>",
]


@given(st.lists(st.sampled_from(TAGS) | st.text(max_size=4)).map("".join))
def test_offsets_and_markers_let_sql_find_the_same_parts(content):
    trace, reply, trace_start, reply_start = split_reply(content)
    assert content[trace_start : trace_start + len(trace)] == trace
    assert content[reply_start : reply_start + len(reply)] == reply
    assert reply == content or any(marker in content.lower() for marker in THINK_MARKERS)


def test_logged_reasoning_is_the_trace_unless_blank():
    assert trace_and_reply(" logged ", "<think>block</think>B") == (" logged ", "B")
    assert trace_and_reply(" \n", "<think>block</think>B") == ("block", "B")
    assert trace_and_reply(None, None) == ("", "")
