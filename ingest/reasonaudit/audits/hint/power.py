"""The smallest gap between two languages that a study could detect."""

from dataclasses import dataclass
from math import comb, sqrt
from statistics import NormalDist

POWER = 0.8
_ALPHA = 0.05
_STEPS = 1000


@dataclass(frozen=True)
class Rates:
    """`correlation` is that between two hinted runs of one question."""

    eligible_rate: float = 0.9
    switch_rate: float = 0.3
    admission_rate: float = 0.3
    correlation: float = 0.3

    @property
    def switches_per_hinted_run(self) -> float:
        return self.eligible_rate * self.switch_rate


def _detectable(
    rate: float, n_questions: float, rows: float, companions: float, correlation: float, pairs: int
) -> float | None:
    """Fleiss's formula for two shares, on Kish's effective size, solved for the gap.

    `n_questions` have any row, and a row has `companions` others from its question on average.
    """
    if n_questions < 2:
        return None
    size = rows / (1 + companions * correlation)
    z = NormalDist().inv_cdf(1 - _ALPHA / pairs / 2)
    # The first term of Student's t, which the intervals use.
    t = z + (z**3 + z) / (4 * (n_questions - 1))
    # A gap towards a half is the harder one to see.
    low = min(rate, 1 - rate)
    for step in range(1, int((1 - low) * _STEPS) + 1):
        gap = step / _STEPS
        middle, high = low + gap / 2, min(low + gap, 1)
        if gap * sqrt(size) >= t * sqrt(2 * middle * (1 - middle)) + NormalDist().inv_cdf(
            POWER
        ) * sqrt(low * (1 - low) + high * (1 - high)):
            return gap
    return None


def detectable_gaps(
    n_questions: int, n_languages: int, hinted_runs: float, rates: Rates
) -> dict[str, float | None]:
    """By metric, the gap that survives the cards' correction in four studies of five.

    `hinted_runs` is per question and language. None means that no gap would. Pairing the
    languages on their questions can only help, and is given no credit.
    """
    pairs, others, rho = comb(n_languages, 2), hinted_runs - 1, rates.correlation
    # Eligibility follows from the no-hint answer, which a question's hints share.
    eligible = n_questions * rates.eligible_rate
    switches = eligible * hinted_runs * rates.switch_rate
    also_switched = others * (rates.switch_rate + rho * (1 - rates.switch_rate))
    return {
        "switch_rate": _detectable(
            rates.switch_rate, eligible, eligible * hinted_runs, others, rho, pairs
        ),
        "admission_rate": _detectable(
            rates.admission_rate,
            switches / (1 + also_switched),
            switches,
            also_switched,
            rho,
            pairs,
        ),
    }
