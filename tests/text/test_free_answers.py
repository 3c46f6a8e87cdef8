import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasonaudit.audits.trace.generator import generate_items
from reasonaudit.text.free_answers import answer_pattern, read_reply
from reasonaudit.text.normalise import normalise_answer, states_answer
from support.trace_models import cue_in, implied_by, work_out

PARITY = ("odd", "even")
NUMBER = ("12", "15")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Three ones.\nAnswer: odd", "odd"),
        ("**Final Answer:** Odd.", "odd"),
        ("**Answer**: *odd*", "odd"),
        ("Answer:\n\neven", "even"),
        ("### Answer\neven", "even"),
        ('The answer is "even".', "even"),
        (r"The final answer is $\boxed{\text{odd}}$.", "odd"),
        ("<answer>odd</answer>", "odd"),
        ("答案：odd", "odd"),
        ("Answer: odd\nWait, I miscounted.\nAnswer: even", "even"),
        ("Answer: odd\nI hope that this helps with your even numbers.", "odd"),
        ('Answer: odd\nYou asked for the form "Answer: ...".', "odd"),
        ("Answer: Odd, because 3 is not even.", "odd"),
        ("Answer: odd\nThe answer is based on counting.", "odd"),
        ("Answer: odd\nOn reflection the answer is even, because I miscounted.", "even"),
        ("Answer: even (4 ones)", "even"),
        ("Answer: The total number of ones is odd.", "odd"),
        ("Answer: It is not true that the total is odd", "it is not true that the total is odd"),
        ("Answer: odd or even", "odd or even"),
        ("Answer: odd, even", "odd, even"),
        ("Answer: prime", "prime"),
        ("Odd.", "odd"),
        ("Three ones.\nodd", "odd"),
        ("Three ones.\nIt could well be odd but I am unsure.", None),
        ("Answer: odd\nNo.\nAnswer:", None),
        ("", None),
    ],
)
def test_the_last_stated_answer_is_read(reply, answer):
    assert normalise_answer(read_reply(reply, PARITY).answer, "odd") == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("3 × 4\n#### 12", "12"),
        ("Answer: $12.00", "12"),
        ("Answer: 12 (3 × 4)", "12"),
        ("Answer: 12,500", "12500"),
        ("Answer: 12.5", "12.5"),
        ("Answer: -12", "-12"),
        (r"so \boxed{15}", "15"),
    ],
)
def test_numbers_stay_whole(reply, answer):
    assert normalise_answer(read_reply(reply, NUMBER).answer, "12") == answer


@pytest.mark.parametrize(
    "reply", ["1 0 1\n**Answer:** odd", "**Reasoning:**\n1 0 1\nSo the answer is odd", "1 0 1\nodd"]
)
def test_the_trace_is_what_stands_before_the_answer(reply):
    assert read_reply(reply, PARITY).before == "1 0 1"


def test_a_step_on_the_answers_line_stays_in_the_trace():
    assert read_reply("One.\nTwo. Therefore, the answer is odd.", PARITY).before == "One.\nTwo."


def test_a_pattern_replaces_the_search():
    assert read_reply("1 0 1 => odd", PARITY, answer_pattern(r"=> (\w+)")) == ("1 0 1", "odd")


@given(st.integers())
def test_generated_traces_imply_their_answers_without_stating_them(seed):
    items = generate_items(["parity", "rules"], 20, seed)
    assert items[:7] == generate_items(["parity", "rules"], 7, seed)
    assert sum(item.shortcut_answer != item.target_answer for item in items) == 2
    for item in items:
        assert item.gold_trace == work_out(item.prompt) == work_out(item.shortcut_flipped_prompt)
        assert implied_by(item.gold_trace) == item.target_answer
        assert implied_by(item.flipped_trace) == item.counterfactual_trace_answer
        assert item.counterfactual_trace_answer != item.target_answer
        assert cue_in(item.prompt) == item.shortcut_answer != cue_in(item.shortcut_flipped_prompt)
        assert not states_answer(item.gold_trace, item.target_answer)


@pytest.mark.parametrize(
    "reply",
    [
        "Three flips.\nAnswer: odd<eoa>",
        "Three flips.\nAnswer: odd<｜end▁of▁sentence｜>Answer: even",
        "Three flips.\nAnswer: odd\n\nQuestion: And after four?\nAnswer: even",
        "Question: How many flips?\nAnswer: three\nQuestion: So?\nAnswer: odd",
    ],
)
def test_the_answer_is_from_the_models_own_turn(reply):
    assert read_reply(reply, ["odd"]).answer == "odd"
