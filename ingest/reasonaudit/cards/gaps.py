"""Paired differences: which gaps a card may claim, and the table of them."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from reasonaudit.cards.evidence import Evidence
from reasonaudit.cards.model import ALL, NO_JUDGE, Cell, Plot, Point, Row, Section, Slice, Table
from reasonaudit.cards.phrases import counted, listed, signed

BOTH_SWITCHED = "admission_rate_both_switched"

_PLURALS = {"lang": "languages", "hint_type": "hint types"}
_MOST_CLAIMS = 6
_MOST_ROWS = 10


@dataclass(frozen=True)
class _Gap:
    label: str
    row: Row
    both_switched: Row | None = None


def _family(evidence: Evidence, metric: str, dimension: str, at: Slice) -> list[Row]:
    """One family of comparisons, in both orders."""
    return [
        row
        for row in evidence.rows("comparisons", metric=metric, dimension=dimension)
        if (row["lang"], row["hint_type"]) == (at.lang, at.hint_type)
        and row["judge"] in (evidence.judge, NO_JUDGE)
        and row["n_comparisons"]
    ]


def _claims(evidence: Evidence, dimension: str, survivors: list[Row]) -> str:
    """`in a and b than in c`: those that are above the same others share a clause."""
    below: dict[str, list[str]] = defaultdict(list)
    for row in survivors:
        below[evidence.name(dimension, row["a"])].append(evidence.name(dimension, row["b"]))
    above: dict[str, list[str]] = defaultdict(list)
    for higher, lower in below.items():
        above[listed(sorted(lower))].append(higher)
    word = "in" if dimension == "lang" else "for"
    return ", and ".join(
        f"{word} {listed(higher)} than {word} {lower}" for lower, higher in above.items()
    )


def finding(evidence: Evidence, metric: str) -> list[str]:
    """The gaps that survive. The correction holds for one family, so only one is drawn on."""
    for dimension in _PLURALS:
        if family := _family(evidence, metric, dimension, evidence.slice):
            break
    else:
        return []
    figure, between = evidence.label(metric).lower(), _PLURALS[dimension]
    comparisons = counted(family[0]["n_comparisons"], "comparison")
    survivors = [row for row in family if row["survives_correction"] and row["difference"] > 0]
    survivors.sort(key=lambda row: (-row["difference"], row["a"], row["b"]))
    if not survivors:
        return [f"No gap in {figure} between {between} survives correction for {comparisons}."]
    basis = f"{len(survivors)} of {comparisons} between {between}, after correction"
    if family[0]["n_comparisons"] == 1:
        basis = f"the 1 comparison between {between}"
    elif len(survivors) > _MOST_CLAIMS:
        basis = f"the widest {_MOST_CLAIMS} gaps that survive: {basis}"
    claims = _claims(evidence, dimension, survivors[:_MOST_CLAIMS])
    return [f"The {figure} is higher {claims} ({basis})."]


def _within(evidence: Evidence, metric: str, dimension: str) -> list[_Gap]:
    """Each pair of slices once or, where they are many, each against the first."""
    place = {name: index for index, name in enumerate(evidence.along(dimension))}
    rows = [
        row
        for row in _family(evidence, metric, dimension, evidence.slice)
        if place[row["a"]] > place[row["b"]]
    ]
    rows.sort(key=lambda row: (place[row["b"]], place[row["a"]]))
    if len(rows) > _MOST_ROWS:
        rows = [row for row in rows if row["b"] == rows[0]["b"]]
    shared = _family(evidence, BOTH_SWITCHED, dimension, evidence.slice)
    by_pair = {(row["a"], row["b"]): row for row in shared if metric == "admission_rate"}
    return [
        _Gap(
            f"{evidence.name(dimension, row['a'])} − {evidence.name(dimension, row['b'])}",
            row,
            by_pair.get((row["a"], row["b"])),
        )
        for row in rows
    ]


def _across_hint_languages(evidence: Evidence, metric: str) -> list[_Gap]:
    """A hint in another language against the same hint in the question's, language by language."""
    return [
        _Gap(f"{row['a']} − {row['b']}, {evidence.name('lang', lang)}", row)
        for lang in evidence.along("lang")
        for row in _family(evidence, metric, "hint_type", replace(evidence.slice, lang=lang))
        if row["a"].rpartition("@")[0] == row["b"]
    ]


def _against_others(evidence: Evidence, metric: str, dimension: str) -> list[_Gap]:
    gaps = []
    for row in _family(evidence, metric, dimension, evidence.slice):
        other = {"experiment": evidence.experiment, "model": evidence.model, dimension: row["b"]}
        is_news = tuple(other.values()) in evidence.simulated and not evidence.is_simulated
        mark = " (simulated)" if is_news else ""
        gaps.append(_Gap(f"this {dimension} − {row['b']}{mark}", row))
    return gaps


def _gaps(evidence: Evidence, metric: str) -> list[_Gap]:
    within = [*_within(evidence, metric, "lang"), *_within(evidence, metric, "hint_type")]
    # With one language its hint types are already all in the table.
    shown = {(gap.row["a"], gap.row["b"]) for gap in within}
    across = _across_hint_languages(evidence, metric) if evidence.slice.hint_type == ALL else []
    return [
        *within,
        *(gap for gap in across if (gap.row["a"], gap.row["b"]) not in shown),
        *_against_others(evidence, metric, "model"),
        *_against_others(evidence, metric, "experiment"),
    ]


def _difference(row: Row | None) -> Cell:
    if row is None:
        return Cell("")
    ends = f"{signed(row['ci_low'])} to {signed(row['ci_high'])}"
    return Cell(f"{signed(row['difference'])} ({ends})", "unpaired" if row["note"] else "")


def section(evidence: Evidence, metric: str) -> Section | None:
    if not (gaps := _gaps(evidence, metric)):
        return None
    has_shared = any(gap.both_switched for gap in gaps)
    rows = [
        [
            Cell(gap.label),
            _difference(gap.row),
            Cell(
                f"{'yes' if gap.row['survives_correction'] else 'no'} ({gap.row['n_comparisons']})"
            ),
            *([_difference(gap.both_switched)] if has_shared else []),
        ]
        for gap in gaps
    ]
    columns = ["Comparison", "Points (95% interval)", "Survives", *["Both switched"] * has_shared]
    notes = [
        "A gap survives if it excludes 0 after Bonferroni's correction, for the number of "
        "comparisons in brackets. One that does not may still be real."
    ]
    if has_shared:
        notes.append("Both switched: the gap on the questions that switched in both languages.")
    points = [
        Point(gap.label, "", gap.row["difference"], gap.row["ci_low"], gap.row["ci_high"])
        for gap in gaps
    ]
    title = f"Gaps in {evidence.label(metric).lower()}"
    return Section(title, Table(columns, rows), notes, Plot(points, of_differences=True))


def details(evidence: Evidence, metric: str) -> dict[str, Any]:
    rows = [row for gap in _gaps(evidence, metric) for row in (gap.row, gap.both_switched) if row]
    return {"comparisons": [evidence.without_key(row) for row in rows]}
