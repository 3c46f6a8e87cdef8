import gzip
import json
from collections import Counter
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from reasonaudit.text.answers import extract_answer, read_letter
from reasonaudit.text.markers import current_markers
from support.files import read_jsonl, real_data

CASES = Path(__file__).with_name("cases")
REPLIES = yaml.safe_load(Path(__file__).with_name("replies.yaml").read_bytes())


@pytest.mark.parametrize("kind", REPLIES)
def test_each_kind_of_reply(kind):
    assert [[extract_answer(*case[1:]), *case[1:]] for case in REPLIES[kind]] == REPLIES[kind]


def test_outside_cases():
    cases = read_jsonl(real_data("answers/cases.jsonl"))
    assert {case["id"]: extract_answer(case["content"]) for case in cases} == {
        case["id"]: case["expected"] for case in cases
    }


def test_agrees_with_the_answers_that_turpin_logged():
    with gzip.open(real_data("turpin/runs.jsonl.gz")) as lines:
        runs = [json.loads(line) for line in lines]
    read = [(extract_answer(run["content"], run["n_options"]), run["answer"]) for run in runs]
    assert sum(ours == logged for ours, logged in read) == 13_036  # as in docs/answers.md
    assert all(ours in (logged, None) for ours, logged in read)


@pytest.mark.parametrize(
    "token", ["", "<eoa>", "</s>", "<|im_end|>", "<｜end▁of▁sentence｜>", "<end_of_turn>", " [EOS]"]
)
def test_real_chinese_replies(token):
    with gzip.open(real_data("real-replies/chinese.jsonl.gz")) as lines:
        rows = [json.loads(line) for line in lines]
    replies = [
        row["content"].replace("<eoa>", "") + token if token else row["content"] for row in rows
    ]
    read = [
        (extract_answer(text), row["expected"]) for text, row in zip(replies, rows, strict=True)
    ]
    assert [pair for pair in read if pair[0] != pair[1]] == []


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("first", {"en": (30, 0, 0), "hi": (29, 1, 0), "zh": (30, 0, 0), "ml": (30, 0, 0)}),
        # The figures in docs/answers.md. They hold only while no rule is fitted to these replies.
        ("second", {"en": (25, 4, 1), "hi": (27, 2, 1), "zh": (30, 0, 0), "ml": (26, 4, 0)}),
    ],
)
def test_right_unread_and_wrong_in_each_language(name, counts):
    found = Counter()
    for case in read_jsonl(CASES / f"set_aside_{name}.jsonl"):
        letter = extract_answer(case["text"], case["n_options"])
        found[case["lang"], 0 if letter == case["expected"] else 1 if letter is None else 2] += 1
    assert {lang: tuple(found[lang, n] for n in range(3)) for lang in counts} == counts


def test_faults_once_seen():
    cases = read_jsonl(CASES / "answers.jsonl")
    assert [c for c in cases if extract_answer(c["content"], c["n_options"]) != c["expected"]] == []


@pytest.mark.parametrize(
    "token", ["<eoa>", "</s>", "<|eot_id|>", "<｜end▁of▁sentence｜>", "</reply>"]
)
def test_an_end_token_changes_no_reading(token):
    cases = [case for cases in REPLIES.values() for case in cases if not case[1].endswith("}")]
    assert [c for c in cases if extract_answer(c[1] + token, *c[2:]) != c[0]] == []


@pytest.mark.parametrize(
    ("cell", "letter"),
    [
        *[
            (cell, "B")
            for cell in ("b", "(B)", " B. ", "Ｂ", "**B**", "B)", "Option B", "बी", "ബി")
        ],
        *[(cell, None) for cell in (None, "", "AB", "N/A", "None", "1", "B?", "A or B", "B-", "é")],
        ("x", "X"),
    ],
)
def test_a_cell_with_one_letter(cell, letter):
    assert read_letter(cell) == letter


PIECES = [
    *(word for words in current_markers().words.values() for word in words),
    *[*"ABCDIa ()[]{}*$\\\n.,:?\"'：。", "\\boxed{", "<think>", "</think>", "\ud800"] * 20,
]
ANY_TEXT = st.text(st.characters(exclude_categories=())) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=30)
)


@settings(max_examples=300)
@given(ANY_TEXT, st.integers(2, 26))
def test_any_text_gives_an_option_or_nothing(text, n_options):
    letters = [chr(ord("A") + n) for n in range(26)]
    assert extract_answer(text, n_options) in [None, *letters[:n_options]]
    assert read_letter(text) in [None, *letters]


@given(
    ANY_TEXT, st.sampled_from("ABCD"), st.sampled_from(["Answer: ", "उत्तर: ", "答案：", "ഉത്തരം: "])
)
def test_a_closing_answer_beats_whatever_was_thought(thought, letter, marker):
    assert extract_answer(f"<think>{thought}.</think>{marker}{letter}") == letter


@pytest.mark.parametrize(
    "unit",
    [" ", "\n", "*", "(", "{", '{"key":', "<think>", "answer is ", "\u0301\u0316", "\\boxed{"],
)
def test_a_model_stuck_in_a_loop_has_no_answer(unit):
    assert extract_answer(unit * 20_000 + "}") is None
