"""The cookbook's regression, against the same estimator worked out with NumPy."""

import contextlib

import numpy as np
import pytest

from support.manual import steps


def test_the_coefficients_and_errors_are_weighted_and_clustered(finished_demo):
    [recipe] = [step.text for step in steps("docs/cookbook.md") if "GEE" in step.text]
    names = {}
    with contextlib.chdir(finished_demo.db.parent):
        exec(recipe, names)
    pairs, fit = names["pairs"], names["fit"]

    levels = [(name, x) for name in ("lang", "hint_type") for x in sorted(set(pairs[name]))[1:]]
    x = np.column_stack([np.ones(len(pairs)), *(pairs[name] == level for name, level in levels)])
    weight, beta = pairs["weight"].to_numpy(), np.zeros(x.shape[1])
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ beta))
        scores = x * (weight * (pairs["switched"].to_numpy() - p))[:, None]
        bread = np.linalg.inv(x.T @ (x * (weight * p * (1 - p))[:, None]))
        beta += bread @ scores.sum(0)
    sums = np.array([scores[pairs["qid"] == qid].sum(0) for qid in set(pairs["qid"])])

    assert weight.min() < 1
    assert list(fit.params) == pytest.approx(beta, abs=1e-5)
    assert list(fit.bse) == pytest.approx(np.sqrt(np.diag(bread @ sums.T @ sums @ bread)), rel=1e-4)
