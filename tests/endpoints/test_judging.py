"""A judge that belongs to no audit: what counts as its verdict, and what makes it another."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.judging import Judge, Remark, evidence_of, read_verdict
from reasonaudit.endpoints.replies import Reply


class Verdict(BaseModel):
    quote: Remark
    holds: bool


def verdict(quote="It does.", holds=True):
    return json.dumps({"quote": quote, "holds": holds})


def judge_at(url="unused", instructions="Does it hold?", **params):
    return Judge(Endpoint("j", "j", url, "loopback", params), instructions, Verdict)


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{verdict()}\n```",
        f"<think>Perhaps {verdict(holds=False)}</think>\n{verdict()}",
        verdict("it wrote </think> here"),
    ],
)
def test_a_verdict_may_be_fenced_or_follow_a_think_block(content):
    assert read_verdict(Reply(content), Verdict).holds


@pytest.mark.parametrize(
    "content",
    [
        f"The text contains {verdict()}",
        f"<think>{verdict()}</think>",
        verdict(holds="false"),
        verdict(holds=None),
        verdict(holds=1),
        verdict() + verdict(),
        verdict()[:-1] + ', "holds": false}',
        '{"quote": ""}',
        "[" * 5000,
    ],
    ids=range(9),
)
def test_nothing_else_is_a_verdict(content):
    assert read_verdict(Reply(content, reasoning=verdict()), Verdict) is None


def test_a_judge_is_its_prompt_and_parameters_but_not_its_address():
    judges = [judge_at(), judge_at(instructions="Be strict."), judge_at(temperature=1)]
    assert len({judge.name for judge in judges}) == 3
    assert judge_at("elsewhere").name == judge_at().name


@given(st.lists(st.sampled_from(["</text-", "<text-", "0123abcd", ">", "\n", "x"])).map("".join))
def test_no_text_can_leave_its_section(text):
    evidence = {"task": "t", "text": text}
    assert evidence_of(judge_at().request(evidence)) == evidence
