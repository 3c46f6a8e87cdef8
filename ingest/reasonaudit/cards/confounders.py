"""What else could explain a gap: unequal mixes of hints and languages, or unequal reading."""

from collections import defaultdict
from collections.abc import Iterable

from reasonaudit.cards.evidence import Evidence
from reasonaudit.cards.model import NO_JUDGE, Row
from reasonaudit.cards.phrases import counted, listed, percent, signed

UNANSWERED = {"unanswered_rate": "hinted runs", "baseline_unanswered_rate": "no-hint runs"}
PLURALS = {
    "lang": "languages",
    "hint_type": "hint types",
    "model": "models",
    "experiment": "experiments",
}
UNEQUAL_READING = "unequal reading"

_MOST_NAMED = 4
_REMEDY = (
    "Unanswered runs are left out, so that could make a gap between them, or hide one. Run "
    '"reasonaudit hint read" to have a model read the replies that were not cut off.'
)


def _pair(row: Row) -> tuple[str, frozenset[str]]:
    return row["dimension"], frozenset((row["a"], row["b"]))


def _once(rows: Iterable[Row]) -> list[Row]:
    """Each pair once, widest first. Of a pair in both orders, the one with `a` higher stays."""
    kept: dict[object, Row] = {}
    for row in sorted(rows, key=lambda r: (-abs(r["difference"]), -r["difference"], r["a"])):
        kept.setdefault((row["metric"], row["lang"], _pair(row)), row)
    return list(kept.values())


def _own(evidence: Evidence) -> list[Row]:
    return [
        row
        for row in evidence.marts["comparisons"]
        if row["lang"] == evidence.slice.lang and row["judge"] in (evidence.judge, NO_JUDGE)
    ]


def _names(evidence: Evidence, row: Row) -> tuple[str, str]:
    return evidence.name(row["dimension"], row["a"]), evidence.name(row["dimension"], row["b"])


def mixed(evidence: Evidence, dimension: str) -> str:
    """What two rates that differ in `dimension` roll up."""
    if evidence.audit != "hint" or dimension == "hint_type":
        return "languages"
    return "hint types" if dimension == "lang" else "hint types or languages"


def _mix(evidence: Evidence, row: Row) -> str:
    a, b = _names(evidence, row)
    overall = f"{a} − {b} is {signed(row['difference'])} points overall"
    if row["matched_difference"] is None:
        return f"{overall}, but they have none in common, so no gap is claimed"
    turn = ", the opposite sign" if row["is_reversed"] else ""
    return f"{overall} but {signed(row['matched_difference'])} like for like{turn}"


def mixes(evidence: Evidence, rows: Iterable[Row]) -> list[str]:
    """Why the plain differences of these rows mislead."""
    groups = defaultdict(list)
    for row in _once(rows):
        groups[row["metric"], row["dimension"]].append(_mix(evidence, row))
    sentences = []
    for (metric, dimension), each in sorted(groups.items()):
        if len(each) > _MOST_NAMED:
            each[_MOST_NAMED:] = [f"and so on for {counted(len(each) - _MOST_NAMED, 'more pair')}"]
        sentences.append(
            f"The {evidence.label(metric).lower()} of these {PLURALS[dimension]} rests on "
            f"different mixes of {mixed(evidence, dimension)}: {'; '.join(each)}."
        )
    return sentences


def _confounded(evidence: Evidence) -> list[Row]:
    return [
        row
        for row in _own(evidence)
        if row["is_confounded"] and row["metric"] in evidence.definitions.keys() - UNANSWERED
    ]


def side_by_side(evidence: Evidence, dimension: str, metrics: list[str]) -> list[str]:
    """For a table or chart that sets the plain rates along a dimension beside each other."""
    rows = [r for r in _confounded(evidence) if r["dimension"] == dimension]
    return mixes(evidence, (row for row in rows if row["metric"] in metrics))


def _is_unequal(row: Row) -> bool:
    return row["metric"] in UNANSWERED and bool(row["survives_correction"])


def unequal_reading(evidence: Evidence, gaps: Iterable[Row] | None = None) -> list[Row]:
    """The clear differences in the unanswered share: all the card's, or those behind `gaps`."""
    if gaps is None:
        return _once(filter(_is_unequal, _own(evidence)))
    wanted = {(gap["lang"], _pair(gap)) for gap in gaps}
    rows = filter(_is_unequal, evidence.marts["comparisons"])
    return _once(row for row in rows if (row["lang"], _pair(row)) in wanted)


def _unanswered(evidence: Evidence, row: Row) -> str:
    word = "in" if row["dimension"] == "lang" else "for"
    shares = row["matched_value_a"], row["matched_value_b"]
    (high, more), (low, fewer) = sorted(zip(shares, _names(evidence, row), strict=True))[::-1]
    return (
        f"{percent(high, 1)} of {UNANSWERED[row['metric']]} {word} {more} "
        f"against {percent(low, 1)} {word} {fewer}"
    )


def readings(evidence: Evidence, rows: Iterable[Row]) -> list[str]:
    """One sentence on these rows of `unequal_reading`, with each pair's widest difference."""
    widest: dict[object, str] = {}
    for row in rows:
        widest.setdefault(_pair(row), _unanswered(evidence, row))
    if not widest:
        return []
    each = listed(widest.values(), _MOST_NAMED)
    return [f"Unequal reading: no answer was read from {each}. {_REMEDY}"]


def warnings(evidence: Evidence) -> list[str]:
    unequal = unequal_reading(evidence)
    return [
        *mixes(evidence, _confounded(evidence)),
        *(
            warning
            for dimension in PLURALS
            for warning in readings(evidence, (r for r in unequal if r["dimension"] == dimension))
        ),
    ]
