import json

import pytest

from reasonaudit.cards.differences import differences, figures_of


def figures(value=0.5, survives=True, **fields):
    gap = {"metric": "rate", "dimension": "lang", "a": "en", "b": "hi", "survives": survives}
    card = {
        **{"audit": "hint", "model": "m", "judge": "j", "verdict": None, "finding": "Half."},
        "metrics": {"rate": {"value": value, "note": None}},
        "details": {"comparisons": [gap]},
        **{"slices": [], "left_out": []},
    }
    return figures_of(json.dumps({"cards": [card | fields]}))


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (figures(0.5 + 1e-10, finding="One in two."), []),
        (
            figures(
                metrics={"rate": {"value": 0.5, "ci_low": 0, "note": "x"}, "new": {"value": 1}}
            ),
            [],
        ),
        (figures(0.4), ["rate: value 0.5 to 0.4 (-0.1)"]),
        (figures(metrics={}), ["rate: value 0.5 to null"]),
        (figures(verdict="mixed"), ['verdict: value null to "mixed"']),
        (figures(survives=False), ["gap in rate, en minus hi: survives true to false"]),
    ],
)
def test_only_a_changed_or_lost_figure_is_a_difference(now, expected):
    assert differences(figures(), now) == [f"hint, m, judge j: {line}" for line in expected]
