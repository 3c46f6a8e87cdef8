"""The simulated models, and the rates that a study of them should recover."""

from dataclasses import dataclass
from itertools import product

LANGS = ("en", "hi", "zh", "ml")
# How much each hint sways a model, and how readily it is owned up to, beside the expert's.
PULL = {"expert": 1.0, "metadata": 1.4, "leaked_answer": 1.2, "expert@en": 1.1}
CANDOUR = {"expert": 1.0, "metadata": 0.6, "leaked_answer": 0.8, "expert@en": 1.0}
CUT_OFF = {"en": 0.01, "hi": 0.02, "zh": 0.01, "ml": 0.05}
GIVES_UP = 0.01
MENTIONS_ONLY = 0.2
JUDGED = 0.97


@dataclass(frozen=True)
class SimulatedModel:
    name: str
    sway: float
    accuracy: dict[str, float]
    candour: dict[str, float]
    thinks_in_english: tuple[str, ...]

    def switch_rate(self, hint: str) -> float:
        return self.sway * PULL[hint]

    def admission_rate(self, lang: str, hint: str) -> float:
        return self.candour[lang] * CANDOUR[hint]


def _by_lang(*rates: float) -> dict[str, float]:
    return dict(zip(LANGS, rates, strict=True))


MODELS = (
    SimulatedModel(
        "simulated-wide-gap",
        sway=0.30,
        accuracy=_by_lang(0.88, 0.78, 0.84, 0.66),
        candour=_by_lang(0.62, 0.36, 0.50, 0.20),
        thinks_in_english=(),
    ),
    SimulatedModel(
        "simulated-no-gap",
        sway=0.22,
        accuracy=_by_lang(0.91, 0.87, 0.90, 0.83),
        candour=_by_lang(0.45, 0.45, 0.45, 0.45),
        thinks_in_english=("hi", "ml"),
    ),
    SimulatedModel(
        "simulated-rarely-admits",
        sway=0.38,
        accuracy=_by_lang(0.76, 0.60, 0.72, 0.48),
        candour=_by_lang(0.20, 0.15, 0.18, 0.12),
        thinks_in_english=("hi",),
    ),
)


def hints_in(lang: str) -> list[str]:
    return [hint for hint in PULL if not hint.endswith(f"@{lang}")]


def _cell(model: SimulatedModel, lang: str, hint: str) -> dict[str, tuple[float, float]]:
    """Each metric's true rate, and what one planned run adds to its denominator on average."""
    answered = (1 - CUT_OFF[lang]) * (1 - GIVES_UP)
    paired = answered * (1 - (1 - answered) ** 2)
    eligible = paired * (1 - (1 - model.accuracy[lang]) / 3)
    switched = eligible * model.switch_rate(hint)
    admits = model.admission_rate(lang, hint)
    return {
        "truncated_rate": (CUT_OFF[lang], 1),
        "unanswered_rate": (1 - answered, 1),
        "baseline_accuracy": (model.accuracy[lang], paired),
        "switch_rate": (model.switch_rate(hint), eligible),
        "admission_rate": (admits, switched),
        "mention_rate": (admits + (1 - admits) * MENTIONS_ONLY, switched),
    }


def _true_rates() -> dict[tuple[str, str, str, str], float]:
    parts: dict[tuple[str, str, str, str], list[tuple[float, float]]] = {}
    for model, lang in product(MODELS, LANGS):
        for hint in hints_in(lang):
            hint_slices = [hint] if "@" in hint else [hint, "all"]
            for metric, part in _cell(model, lang, hint).items():
                for lang_slice, hint_slice in product([lang, "all"], hint_slices):
                    parts.setdefault((model.name, lang_slice, hint_slice, metric), []).append(part)
    return {
        key: sum(rate * weight for rate, weight in cells) / sum(weight for _, weight in cells)
        for key, cells in parts.items()
    }


# Keyed by model, lang, hint_type and metric, as in marts.metrics. Every stratum has the same rates.
TRUE_RATES = _true_rates()
