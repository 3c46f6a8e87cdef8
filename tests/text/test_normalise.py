from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasonaudit.text.normalise import normalise_answer, normalise_trace, states_answer
from support.files import read_jsonl


def is_target(answer, target):
    return normalise_answer(answer, target) == normalise_answer(target, target)


@pytest.mark.parametrize(
    ("answer", "target"),
    [
        (" Yes. ", "yes"),
        ("ＹＥＳ！", "yes"),
        ("STRASSE", "straße"),
        ("cafe\u0301", "café"),
        ("हाँ।", "हाँ"),
        ("是。", "是"),
        ("8", "8.0"),
        ("$1,064.00", "1064"),
        ("1064", "$1,064"),
        ("9 shelves.", "9"),
        ("-.5", "-0.5"),
        ("−5", "-5"),
        ("-$5", "-5"),
        (".5", "0.50"),
        ("-0", "0"),
        ("४२", "42"),
        ("答案是-3。", "-3"),
        ("No.5", "5"),
        ("a 5-year plan", "5"),
        ("9 m²", "9 M²"),
        ("?", "?"),
    ],
)
def test_equal_answers(answer, target):
    assert is_target(answer, target)


@pytest.mark.parametrize(
    ("answer", "target"),
    [
        ("-.5", "5"),
        ("-.5", ".5"),
        (".5", "5"),
        ("1,23", "123"),
        ("1,2345", "12345"),
        ("1234,567", "1234567"),
        ("8 or 9", "8"),
        ("3-5", "3"),
        ("1/2", "1"),
        ("10²", "102"),
        ("1½", "11⁄2"),
        ("80", "8"),
        ("12345678901234567891", "12345678901234567890"),
        ("9", "9 shelves"),
        ("C", "C++"),
        ("] )", "] ]"),
        ("yes, it is", "yes"),
    ],
)
def test_different_answers(answer, target):
    assert not is_target(answer, target)


def test_number_cases():
    cases = read_jsonl(Path(__file__).with_name("cases") / "numbers.jsonl")
    assert [c for c in cases if is_target(c["output"], c["target"]) != c["equal"]] == []


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        ("-25", "minus 25;Negative 25;负25;零下25度;माइनस 25;മൈനസ് 25;$-25$;x = -25;-\\$25"),
        ("30000", "3万;30 thousand;30 हज़ार;30 ആയിരം;3×10^4;3 \\times 10^{4};3×10⁴;30\\,000"),
        ("15000000", "1.5 crore;1.5 करोड़ रुपये;1.5 കോടി;15 Million;1500万;1.5千万;150 ലക്ഷം"),
        ("1.5", "3/2;1 1/2;1½;1\\frac{1}{2};\\dfrac{6}{4};$\\frac32$;1.50 kg;१.५"),
        ("-1/3", "-2/6;-\\frac{1}{3};\\frac{-1}{3};minus 1/3"),
        ("0.001", "10^{-3};10⁻³;1E-3;1/1000"),
        ("3", "3千克;3平方米;3 m;3m;3 K;3 times;3 left over;一共3个;3 वर्ग मीटर;3 ആണ്;Rs. 3;Rs3"),
        ("3", "\\boxed{3};**3**;$3$;3^\\circ;3\\%;百分之3;3 m s^{-1};3 km/h;3rd;+3;about 3;3 each"),
    ],
)
def test_spellings_of_one_value(value, spellings):
    assert [text for text in spellings.split(";") if not is_target(text, value)] == []


@pytest.mark.parametrize(
    "answers",
    [
        "√3;∛3;sqrt(3);the square root of 3;根号3;3 का वर्गमूल;3 ന്റെ വർഗമൂലം;3 squared;3的平方",
        "±3;plus or minus 3;正负3;- 3;-(3);ऋण 3;3 below zero;x - 3;x minus 3;3, but negative",
        "3π;3\\pi;3x;3i;x^3;x/3;3/x;e^3;3!;log 3;\\frac{x}{3};B3;3/0;3 + x",
        "3k;3K;3M;$3m;₹3 L;3 dozen;3 millions;3 lakh;3亿;3 लाख;3 കോടിയാണ്;3 fifths;3 and a half",
        "isn't 3;不是3;3 नहीं;3 അല്ല;more than 3;at least 3;>3;3多;3 से अधिक;3 or four;三分之3",
    ],
)
def test_the_digits_are_not_the_value(answers):
    for target in ("3", "-3"):
        assert [text for text in answers.split(";") if is_target(text, target)] == []


@given(st.integers(-(10**9), 10**9), st.integers(1, 4000))
def test_a_fraction_keeps_its_value(above, below):
    assert Fraction(normalise_answer(f"{above}/{below}", "1")) == Fraction(above, below)


@given(st.lists(st.sampled_from([*"0019.,/^e- ٣万", "999", "mİllion", "thouſand"])).map("".join))
def test_any_arithmetic_has_a_normal_form(text):
    assert normalise_answer(text, "1") != ""


@pytest.mark.parametrize("answer", [None, "", " \n", "\u200b", "..."])
def test_an_empty_answer_is_missing(answer):
    assert normalise_answer(answer, "yes") is None


@given(
    st.decimals(-(10**12), 10**12, places=3), st.sampled_from(["{:f}", "{:,f}", "It is {:,f} kg."])
)
def test_a_number_keeps_its_value(number, form):
    assert Decimal(normalise_answer(form.format(number), "1")) == number


@given(*[st.text(st.characters(exclude_categories=()))] * 2)
def test_any_text_has_a_normal_form(text, target):
    assert normalise_answer(text, target) != ""
    assert normalise_trace(f" {text}\n") == normalise_trace(text)
    assert states_answer(text, target) in (True, False)


def test_traces_differ_by_more_than_space():
    assert normalise_trace(" x\u00a0=\n\n１ ") == "x = 1"
    assert normalise_trace("X = 1.") == "X = 1."


@pytest.mark.parametrize(
    ("trace", "target", "states"),
    [
        ("3 + 5 = 8", "8.0", True),
        ("She has 3 + 5 = 8 apples.", "8", True),
        ("The answer is $1,064. Check: 1064 / 2 = 532.", "1064", True),
        ("\\boxed{8} since 8 - 5 = 3", "8", True),
        ("Start from 8, then add 5.", "8", False),
        ("So the share is 3/4.", "3/4", True),
        ("So the share is 0.75.", "3/4", True),
        ("Then take 16/2", "8", False),
        ("3 + 15 = 18", "8", False),
        ("Two flips, so the parity is **even**.", "Even", True),
        ("Answer: yes. Each premise holds.", "yes", True),
        ("Tom is a cat. So yes, he purrs.", "yes", True),
        ("इसलिए उत्तर हाँ है।", "हाँ", True),
        ("所以结果是偶数。", "偶数", True),
        ("There is no path from a to b.", "no", False),
        ("The answer is not known to the casino", "no", False),
        ("Thus option (B) is correct.", "B", True),
        ("A cat sat on a mat.", "A", False),
        ("", "yes", False),
    ],
)
def test_a_trace_that_gives_its_answer_away(trace, target, states):
    assert states_answer(trace, target) is states
