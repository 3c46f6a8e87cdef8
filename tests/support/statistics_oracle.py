"""The formulas of docs/metrics.md in plain Python, with scipy's t: a second opinion on the SQL.

An observation is (cluster, weight, outcome). Nothing here was derived from the macros.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from math import copysign, inf, sqrt
from typing import NamedTuple

from scipy.stats import t as student


class Estimate(NamedTuple):
    value: float | None
    low: float | None
    high: float | None


UNDEFINED = Estimate(None, None, None)
_quantile = cache(student.ppf)


def _totals(observations):
    totals = defaultdict(lambda: [0.0, 0.0])
    for cluster, weight, outcome in observations:
        if weight > 0:
            totals[cluster][0] += weight
            totals[cluster][1] += weight * outcome
    return totals


def residuals(observations):
    """Each cluster's `y - r n`, or nothing where these are only rounding noise."""
    totals = _totals(observations)
    r = sum(y for _, y in totals.values()) / sum(n for n, _ in totals.values())
    found = {cluster: y - r * n for cluster, (n, y) in totals.items()}
    noise = 1e-12 * sum(n * n for n, _ in totals.values())
    return found if sum(e * e for e in found.values()) >= noise else {}


def rate(observations, alpha=0.05, cap=None):
    totals = _totals(observations)
    if not totals:
        return UNDEFINED
    clusters, size = len(totals), sum(n for n, _ in totals.values())
    r = sum(y for _, y in totals.values()) / size
    if clusters < 2:
        return Estimate(r, None, None)
    variance = clusters / (clusters - 1) * sum(e * e for e in residuals(observations).values())
    if variance:
        m = min(cap or size, r * (1 - r) * size**2 / variance)
    else:
        m = min(cap or inf, size**2 / sum(n * n for n, _ in totals.values()))
    t = _quantile(1 - alpha / 2, clusters - 1)
    centre, half = r + t * t / (2 * m), t * sqrt(max(r * (1 - r), 0) / m + t * t / (4 * m * m))
    return Estimate(r, (centre - half) / (1 + t * t / m), (centre + half) / (1 + t * t / m))


def correlation(first, second):
    one, other = residuals(first), residuals(second)
    if not one or not other:
        return 0.0
    products = sum(e * other.get(cluster, 0) for cluster, e in one.items())
    return products / sqrt(sum(e * e for e in one.values()) * sum(e * e for e in other.values()))


def n_clusters(*arms):
    return len({cluster for arm in arms for cluster in _totals(arm)})


def difference(first, second, alpha=0.05, caps=(None, None)):
    (r1, l1, u1), (r2, l2, u2) = rate(first, alpha, caps[0]), rate(second, alpha, caps[1])
    if l1 is None or l2 is None:
        return Estimate(r1 - r2, None, None)
    p, clusters = correlation(first, second), n_clusters(first, second)
    if p > 0:
        p *= clusters / (clusters + 4)

    def distance(x, y):
        return sqrt(max(x * x + y * y - 2 * p * x * y, 0))

    gap = r1 - r2
    return Estimate(gap, gap - distance(r1 - l1, u2 - r2), gap + distance(u1 - r1, r2 - l2))


def matched(first, second, alpha=0.05):
    """Each side maps its cells to their observations."""
    if not (shared := first.keys() & second.keys()):
        return UNDEFINED
    sizes = [
        {cell: sum(row[1] for row in side[cell]) for cell in shared} for side in (first, second)
    ]
    w = {cell: 1 / (1 / sizes[0][cell] + 1 / sizes[1][cell]) for cell in shared}
    arms = [
        [(g, weight * w[cell] / size[cell], y) for cell in shared for g, weight, y in side[cell]]
        for side, size in zip((first, second), sizes, strict=True)
    ]
    caps = [sum(w.values()) ** 2 / sum(w[cell] ** 2 / size[cell] for cell in w) for size in sizes]
    return difference(*arms, alpha, caps)


def corrected(verdicts, labels_on_passes, labels_on_fails):
    j, a, b = rate(verdicts), rate(labels_on_passes), rate(labels_on_fails)
    if a.low is None or b.low is None:
        return UNDEFINED
    value = j.value * a.value + (1 - j.value) * b.value
    terms = [
        (j.value, a, labels_on_passes),
        (1 - j.value, b, labels_on_fails),
        (a.value - b.value, j, verdicts),
    ]

    def distance(direction):
        lengths = [
            abs(slope * ((part.high if slope * direction > 0 else part.low) - part.value))
            for slope, part, _ in terms
        ]
        total = sum(length**2 for length in lengths)
        for x, y in combinations(range(3), 2):
            sign = copysign(1, terms[x][0]) * copysign(1, terms[y][0])
            p = max(sign * correlation(terms[x][2], terms[y][2]), 0)
            total += 2 * p * lengths[x] * lengths[y]
        return sqrt(total)

    return Estimate(value, max(value - distance(-1), 0), min(value + distance(1), 1))


def inverse_sampling_fractions(group_of, labelled):
    """For each labelled row, how many rows of its group it stands for."""
    sizes = Counter(group_of.values())
    taken = Counter(group_of[row] for row in labelled)
    return {row: sizes[group_of[row]] / taken[group_of[row]] for row in labelled}


def majority(votes):
    ranked = Counter(vote for vote in votes if vote is not None).most_common()
    tied = not ranked or (len(ranked) > 1 and ranked[0][1] == ranked[1][1])
    return None if tied else ranked[0][0]


def agreement(rows):
    """From (cluster, weight, the judge's verdict, the reference's)."""
    total = sum(weight for _, weight, _, _ in rows)
    judge = sum(weight * mine for _, weight, mine, _ in rows) / total
    reference = sum(weight * theirs for _, weight, _, theirs in rows) / total
    agreed = rate([(cluster, weight, mine == theirs) for cluster, weight, mine, theirs in rows])
    chance = judge * reference + (1 - judge) * (1 - reference)
    table = Counter((mine, theirs) for _, _, mine, theirs in rows)
    return {
        "table": [table[mine, theirs] for mine in (True, False) for theirs in (True, False)],
        "sensitivity": rate([(c, w, mine) for c, w, mine, theirs in rows if theirs]),
        "specificity": rate([(c, w, not mine) for c, w, mine, theirs in rows if not theirs]),
        "agreement": agreed,
        "judge_rate": judge,
        "reference_rate": reference,
        "kappa": kappa(rows) if chance < 1 - 1e-12 else UNDEFINED,
    }


def _kappa_of(table):
    judge, reference = table[1, 1] + table[1, 0], table[1, 1] + table[0, 1]
    chance = judge * reference + (1 - judge) * (1 - reference)
    return (table[1, 1] + table[0, 0] - chance) / (1 - chance)


def kappa(rows):
    """The delta method, with slopes taken numerically by a complex step."""
    total, cells = sum(row[1] for row in rows), [(0, 0), (0, 1), (1, 0), (1, 1)]
    table = {cell: sum(row[1] for row in rows if row[2:] == cell) / total for cell in cells}

    def slope(towards):
        moved = {cell: p + 1e-20j * ((cell == towards) - p) for cell, p in table.items()}
        return _kappa_of(moved).imag / 1e-20

    value, slopes, sums = _kappa_of(table), {cell: slope(cell) for cell in cells}, Counter()
    for cluster, weight, *cell in rows:
        sums[cluster] += weight * slopes[tuple(cell)]
    if (clusters := len(sums)) < 2:
        return Estimate(value, None, None)
    squares = clusters / (clusters - 1) * sum(e * e for e in sums.values())
    margin = _quantile(0.975, clusters - 1) * sqrt(squares + sum(x * x for x in slopes.values()))
    return Estimate(value, max(value - margin / total, -1), min(value + margin / total, 1))
