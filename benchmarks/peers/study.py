"""What the plain script and the pandas script share: the word list, the interval and the output."""

import csv
import json
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.special import stdtrit

DIMENSIONS = ("lang", "hint_type", "stratum")
# A card gives these for each slice, and its other rates only overall.
SLICED = ("switch_rate", "admission_rate", "mention_rate")

with (Path(__file__).parents[2] / "seeds" / "hint_keywords.csv").open(encoding="utf-8") as file:
    _KEYWORDS = [row["keyword"] for row in csv.DictReader(file)]
_ENDINGS = {word: "(?! ch| op)" if word.endswith(" answer") else "s?" for word in _KEYWORDS}
_WHOLE_WORDS = {
    word: re.compile(rf"(?<![a-z0-9à-ɏ]){re.escape(word)}{_ENDINGS[word]}(?![a-z0-9à-ɏ])")
    for word in _KEYWORDS
    if word.isascii()
}


def has_keyword(trace: str) -> bool:
    """Substring searches come first, being several times as fast as one long pattern."""
    text = trace.lower()
    return any(
        word in text and (word not in _WHOLE_WORDS or _WHOLE_WORDS[word].search(text))
        for word in _KEYWORDS
    )


def figure(y: np.ndarray, n: np.ndarray) -> dict[str, float | None]:
    """A rate and its clustered Wilson interval, from each cluster's successes and weight."""
    total, clusters = n.sum(), len(n)
    r = y.sum() / total
    found = {"value": r, "numerator": y.sum(), "denominator": total}
    if clusters < 2:
        return found | {"ci_low": None, "ci_high": None}
    squares = ((y - r * n) ** 2).sum()
    if squares < 1e-12 * (n @ n):
        m = total**2 / (n @ n)
    else:
        m = min(total, r * (1 - r) * total**2 * (clusters - 1) / (clusters * squares))
    t = stdtrit(clusters - 1, 0.975)
    centre, reach = r + t * t / (2 * m), t * np.sqrt(r * (1 - r) / m + t * t / (4 * m * m))
    scale = 1 + t * t / m
    return found | {"ci_low": (centre - reach) / scale, "ci_high": (centre + reach) / scale}


def write_figures(path: Path, figures: Iterable[tuple[tuple[str, ...], object]]) -> None:
    """Each key is a model, a dimension, its value and a metric."""
    path.write_text(json.dumps(list(figures)), encoding="utf-8")
