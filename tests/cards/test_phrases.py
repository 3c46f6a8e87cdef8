import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasonaudit.cards.phrases import count, decimal, listed, percent, points, signed
from reasonaudit.readers import names


@pytest.mark.parametrize(
    ("share", "places", "text"),
    [
        (0, 1, "0%"),
        (1, 1, "100%"),
        (0.125, 0, "13%"),
        (0.4, 1, "40.0%"),
        (0.004, 0, "0.4%"),
        (0.9996, 1, "99.96%"),
        (1 / 300_000, 0, "0.0003%"),
    ],
)
def test_percentages(share, places, text):
    assert percent(share, places) == text


@given(st.integers(1, 10**7), st.integers(0, 10**7), st.integers(0, 1), st.booleans())
def test_a_rate_reads_0_or_100_only_when_it_is(passed, failed, places, swap):
    share = (failed if swap else passed) / (passed + failed)
    shown = float(points(share, places))
    assert (shown == 0, shown == 100) == (share == 0, share == 1)
    assert abs(shown - 100 * share) <= 0.5 / 10**places + 1e-9


def test_a_weighted_count_reads_whole_only_when_it_is():
    weights = [1200.0, 412 + 1 / 3, 99.96, 0.04, 3 * 0.333333333]
    assert [count(n) for n in weights] == ["1,200", "412.3", "99.96", "0.04", "1"]


def test_a_number_is_not_rounded_onto_the_threshold_it_is_under():
    assert decimal(0.3981, 2, never=[0.4]) == "0.398"


def test_differences_keep_their_sign():
    assert [signed(d) for d in (0.123, -0.0001, 0, -1)] == ["+12.3", "−0.01", "0", "−100"]


def test_a_message_marks_where_it_cut_a_long_name():
    path = f"study/{'deep/' * 20}results.csv"
    assert re.fullmatch(r"study/.{19}\.{3}.{20}/results\.csv", names.listed([path]))


def test_lists():
    assert [listed("abc"[:n]) for n in (1, 2, 3)] == ["a", "a and b", "a, b and c"]
    assert listed("abcde", most=2) == "a, b and 3 more"
