"""marts.comparisons equals an independent calculation, and holds no other pairs."""

from collections import Counter, defaultdict
from itertools import permutations

import pytest

from reasonaudit.warehouse.query import rows
from support import statistics_oracle as oracle
from support.statistics_facts import Key, by_cell, by_slice, observations

BOTH_SWITCHED = "admission_rate_both_switched"
STEPS = [f"step-{100 * step}" for step in range(1, 15)]


def is_compared(dimension, key, a, b):
    if dimension == "experiment":
        return {a, b} == {"first", "second"}
    if dimension == "model" and key.experiment == "checkpoints":
        near = "step-500" in (a, b) or abs(STEPS.index(a) - STEPS.index(b)) == 1
        return near and key.lang == "all"
    return True


@pytest.fixture(scope="module")
def sides(facts):
    """The facts on the two sides of each comparison, by (key, dimension, a, b)."""
    families, arms = defaultdict(dict), {}
    for key, counted in by_slice(facts).items():
        for dimension in ("lang", "hint_type", "model", "experiment"):
            if (name := getattr(key, dimension)) != "all":
                families[key._replace(**{dimension: "all"}), dimension][name] = counted
    for (key, dimension), members in families.items():
        for a, b in permutations(members, 2):
            if is_compared(dimension, key, a, b):
                arms[key, dimension, a, b] = (members[a], members[b])
            shared = {fact.cluster for fact in members[a]} & {fact.cluster for fact in members[b]}
            if (key.metric, dimension) == ("admission_rate", "lang") and shared:
                arms[key._replace(metric=BOTH_SWITCHED), dimension, a, b] = tuple(
                    [fact for fact in members[name] if fact.cluster in shared] for name in (a, b)
                )
    return arms


@pytest.fixture(scope="module")
def expected(sides):
    return {pair: tuple(map(observations, arms)) for pair, arms in sides.items()}


@pytest.fixture(scope="module")
def cells(sides):
    return {pair: tuple(by_cell(arm, pair[1]) for arm in arms) for pair, arms in sides.items()}


@pytest.fixture(scope="module")
def matched(cells):
    return {pair: oracle.matched(*arms) for pair, arms in cells.items()}


@pytest.fixture(scope="module")
def found(db, expected):
    metrics = sorted({key.metric for key, *_ in expected})
    return {
        (Key(*map(row.get, Key._fields)), row["dimension"], row["a"], row["b"]): row
        for row in rows(db, "from marts.comparisons where list_contains(?, metric)", [metrics])
    }


def is_over_drawn(key):
    return key.judge == "human" and (key.model in ("drawn", "english-only", "all"))


def mixes_languages(key, dimension, a, b):
    return dimension == "hint_type" and key.lang == "all" and "@" in a + b


def test_exactly_the_pairs_that_should_be_compared_are(found, expected):
    assert found.keys() == expected.keys()
    assert {(key.audit, dimension) for key, dimension, _, _ in found} == {
        ("hint", "hint_type"),
        *(
            (audit, by)
            for audit in ("trace", "hint", "rubric")
            for by in ("lang", "model", "experiment")
        ),
    }


def test_above_twelve_models_only_neighbours_and_the_reference_are_compared(found):
    pairs = Counter(
        (key.experiment, key.lang)
        for key, dimension, _, _ in found
        if (dimension, key.metric) == ("model", "rubric_pass_rate")
    )
    assert pairs["twelve", "all"] == pairs["twelve", "en"] == 12 * 11
    assert pairs["checkpoints", "all"] == 2 * (13 + 11)
    assert pairs["checkpoints", "en"] == 0


def test_differences_and_their_intervals(found, expected):
    for pair, (first, second) in expected.items():
        row = found[pair]
        limits = (row["difference"], row["ci_low"], row["ci_high"])
        assert limits == pytest.approx(oracle.difference(first, second), abs=1e-7), pair
        assert row["n_clusters"] == oracle.n_clusters(first, second), pair
        assert (row["value_a"], row["value_b"]) == pytest.approx(
            (oracle.rate(first).value, oracle.rate(second).value)
        )


def test_matched_differences_and_their_intervals(found, cells, matched):
    for pair, (first, second) in cells.items():
        row = found[pair]
        limits = (row["matched_difference"], row["matched_ci_low"], row["matched_ci_high"])
        assert limits == pytest.approx(tuple(matched[pair]), abs=1e-7), pair
        assert row["n_cells"] == len(first.keys() & second.keys()), pair
        assert row["n_cells_left_out"] == len(first.keys() ^ second.keys()), pair
        assert row["is_reversed"] == (row["difference"] * (matched[pair].value or 0) < -1e-12), pair


def test_the_studies_hold_every_way_of_being_uneven(found):
    uneven = [row for (key, *_), row in found.items() if key.experiment == "uneven"]
    assert any(row["is_reversed"] for row in uneven)
    assert any(row["n_cells"] == 0 for row in uneven)
    assert any(row["n_cells"] > 1 and row["n_cells_left_out"] for row in uneven)
    assert any(row["n_cells"] and row["ci_low"] and not row["matched_ci_low"] for row in uneven)


def test_bonferroni_limits_match_scipy(found, cells, matched):
    in_a_family = {
        pair: arms
        for pair, arms in cells.items()
        if matched[pair].low is not None and not (mixes_languages(*pair) or is_over_drawn(pair[0]))
    }
    ordered_pairs = Counter(pair[:2] for pair in in_a_family)
    for pair, arms in in_a_family.items():
        row, n = found[pair], ordered_pairs[pair[:2]] // 2
        _, low, high = oracle.matched(*arms, alpha=0.05 / n)
        assert row["n_comparisons"] == n, pair
        assert (row["adjusted_ci_low"], row["adjusted_ci_high"]) == pytest.approx(
            (low, high), abs=5e-5
        )
        assert row["survives_correction"] == (low > 0 or high < 0), pair
    assert {found[pair]["survives_correction"] for pair in in_a_family} == {True, False}
    for pair in cells.keys() - in_a_family.keys():
        row = found[pair]
        assert (row["n_comparisons"], row["survives_correction"]) == (None, False), pair
        assert row["note"], pair


def test_rates_that_share_no_question_are_called_unpaired(found):
    key = Key("second", "hint", "all", "none", "all", "all", "all", "switch_rate")
    assert found[key, "model", "apart", "drawn"]["note"].startswith("unpaired")


def test_rankings_hold_the_pairs_that_judges_order_differently(db, matched):
    signs = defaultdict(set)
    for (key, dimension, a, b), (gap, _, _) in matched.items():
        ranked = key.metric in ("admission_rate", "rubric_pass_rate", "task_pass_rate")
        ranked &= dimension in ("model", "lang") and key.judge != "human"
        if ranked and a < b and abs(gap or 0) > 1e-9:
            signs[key._replace(judge=None), dimension, a, b].add(gap > 0)
    reversed_pairs = {pair for pair, seen in signs.items() if len(seen) == 2}
    assert reversed_pairs
    assert reversed_pairs == {
        (Key(*map(row.get, Key._fields)), row["dimension"], row["a"], row["b"])
        for row in rows(db, "from marts.judge_rankings")
    }
