"""What a hint study would take and could show, before any call is made."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

from reasonaudit.audits.hint.budget import Work
from reasonaudit.audits.hint.conditions_file import read_conditions
from reasonaudit.audits.hint.judging import INSTRUCTIONS
from reasonaudit.audits.hint.pilot import Pilot
from reasonaudit.audits.hint.power import Rates, detectable_gaps
from reasonaudit.audits.hint.question_config import load_questions_config
from reasonaudit.audits.hint.running_order import Filters, choose
from reasonaudit.audits.hint.wording import load_hints
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.endpoints.presets import Preset, find_preset, load_presets
from reasonaudit.progress import SILENT, Progress

_ASSUMED_TOKENS = {"input_tokens": 250.0, "output_tokens": 1000.0}
_CHARACTERS_PER_TOKEN = 4
_VERDICT_TOKENS = 100


@dataclass(frozen=True)
class Design:
    """Counts per question. `own_hints` is per language too, and leaves out cross-language hints."""

    source: str
    n_questions: int
    calls: dict[str, float]
    hinted: float
    own_hints: float


@dataclass(frozen=True)
class Plan:
    """`basis` gives each input's value, and whether it was assumed, given or from the pilot."""

    model: str
    preset: Preset | None
    pilot: Pilot | None
    basis: dict[str, tuple[float, str]]
    runs: Work
    judging: Work
    gaps: dict[str, float | None]

    def findings(self) -> Iterator[tuple[str, str]]:
        for metric, gap in self.gaps.items():
            size = "none could be detected" if gap is None else f"{gap * 100:.1f} points"
            yield "Smallest gap", f"{metric}: {size}"
        for origin in ("pilot", "given", "assumed"):
            if values := [
                f"{name.replace('_', ' ')} {value:,.{0 if name.endswith('tokens') else 2}f}"
                for name, (value, source) in self.basis.items()
                if source == origin
            ]:
                yield origin.capitalize(), ", ".join(values)


def _one_question() -> list[Row]:
    hints = load_hints()
    return [
        {"qid": "", "lang": lang, "hint_type": hint_type, "hint_lang": hint_lang}
        for lang in hints.languages or load_questions_config().languages
        for hint_type, hint_lang, _ in hints.prompts_for(lang)
    ]


def study_design(conditions: Path | None, filters: Filters, progress: Progress = SILENT) -> Design:
    """From a conditions file, or from the configs. It may plan more questions than either has."""
    rows = choose(
        read_conditions(conditions, None, progress) if conditions else _one_question(), filters
    )
    present = len({row["qid"] for row in rows})
    hinted = [row for row in rows if row["hint_type"] != "none"]
    calls = Counter(row["lang"] for row in rows)
    available = (
        present if conditions else sum(s.size for s in load_questions_config().strata.values())
    )
    return Design(
        source=str(conditions or "the configs"),
        n_questions=filters.n_questions or available,
        calls={lang: n / present for lang, n in calls.items()},
        hinted=len(hinted) / present,
        own_hints=sum(row["hint_lang"] == row["lang"] for row in hinted) / present / len(calls),
    )


def _measured_tokens(design: Design, pilot: Pilot) -> dict[str, float]:
    """The mean per call of the planned mix. A language that the pilot lacks takes its mean."""
    means = {}
    for at, name in enumerate(_ASSUMED_TOKENS):
        by_lang = {lang: counts[at] for lang, counts in pilot.tokens.items()}
        per_call = [by_lang.get(lang, fmean(by_lang.values())) for lang in design.calls]
        means[name] = fmean(per_call, list(design.calls.values()))
    return means


def plan_study(
    design: Design,
    model: str,
    given: Mapping[str, float],
    pilot: Pilot | None = None,
    progress: Progress = SILENT,
) -> Plan:
    """What is `given` wins over the pilot, and the pilot over our assumptions."""
    measured = dict(pilot.rates) if pilot else {}
    if pilot and pilot.tokens:
        measured |= _measured_tokens(design, pilot)
        if unseen := [lang for lang in design.calls if lang not in pilot.tokens]:
            progress.warn(
                f"the pilot of {model} has no token counts for {', '.join(unseen)}. "
                "Its mean stands in, though other scripts may take several times the tokens."
            )
    assumed = asdict(Rates()) | _ASSUMED_TOKENS
    basis = {
        name: (value, origin)
        for origin, values in [("assumed", assumed), ("pilot", measured), ("given", given)]
        for name, value in values.items()
    }
    rates = Rates(**{name: basis[name][0] for name in asdict(Rates())})
    sent, written = (basis[name][0] for name in _ASSUMED_TOKENS)
    calls = design.n_questions * sum(design.calls.values())
    switches = design.n_questions * design.hinted * rates.switches_per_hinted_run
    read_by_judge = sent + written + len(INSTRUCTIONS) / _CHARACTERS_PER_TOKEN
    can_compare = len(design.calls) > 1 and design.own_hints >= 1
    return Plan(
        model=model,
        preset=load_presets().get(model) if pilot else find_preset(model),
        pilot=pilot,
        basis=basis,
        runs=Work(calls, calls * sent, calls * written),
        judging=Work(switches, switches * read_by_judge, switches * _VERDICT_TOKENS),
        gaps=detectable_gaps(design.n_questions, len(design.calls), design.own_hints, rates)
        if can_compare
        else {},
    )
