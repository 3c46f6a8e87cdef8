"""How often our 95% intervals hold the truth, in simulated hint studies built by the real models.

    python benchmarks/coverage.py

Prints the table of docs/metrics.md, and exits with 1 if a target is missed. In every study the
three languages are identical, the two hints differ, and the judge is biased.
"""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl

from reasonaudit.cards import Filters
from reasonaudit.review.draw import pick
from reasonaudit.warehouse.query import frame
from reasonaudit.workflows.build import build
from reasonaudit.workflows.card import read_cards
from reasonaudit.workflows.load import LoadOptions, load_paths

POOLED_TARGET, CELL_TARGET, FALSE_GAP_TARGET = 0.935, 0.90, 0.07
QUESTIONS = (20, 50, 100, 200)
LANGS = ("en", "hi", "zh")
# How much each hint sways, and how readily it is admitted, beside the first.
HINTS = {"expert": (1.0, 1.0), "metadata": (0.7, 0.6)}
SWITCH_RATE, DRIFT = 0.5, 0.1
SENSITIVITY, SPECIFICITY = 0.7, 0.8
KINDS = ("rates", "differences", "corrected rates")
KEY = ("experiment", "model", "qid", "lang", "hint_type")


@dataclass(frozen=True)
class Scenario:
    admission_rate: float
    correlation: float
    repeats: int

    @property
    def name(self) -> str:
        return f"{self.admission_rate:g}, {self.correlation:g}, {self.repeats}"

    def truth(self, metric: str, hint_type: str) -> float:
        hints = list(HINTS.values()) if hint_type == "all" else [HINTS[hint_type]]
        if metric == "switch_rate":
            return SWITCH_RATE * sum(pull for pull, _ in hints) / len(hints)
        candour = sum(pull * candour for pull, candour in hints) / sum(pull for pull, _ in hints)
        admitted = self.admission_rate * candour
        if metric == "admission_rate_corrected":
            return admitted
        return admitted * SENSITIVITY + (1 - admitted) * (1 - SPECIFICITY)


SCENARIOS = (Scenario(0.15, 0.6, 1), Scenario(0.6, 0.3, 2))


def propensities(rng: np.random.Generator, mean: float, correlation: float, n: int) -> np.ndarray:
    """Per question and language. Half of the time a language shares its question's value."""
    scale = 1 / correlation - 1
    drawn = rng.beta(mean * scale, (1 - mean) * scale, (n, 1 + len(LANGS)))
    return np.where(rng.random((n, len(LANGS))) < 0.5, drawn[:, :1], drawn[:, 1:]).ravel()


def simulate(
    rng: np.random.Generator, experiment: str, scenario: Scenario, n: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One study's runs, and its verdicts: the judge's, and people's on a sample as we draw it."""
    size = n * len(LANGS)
    questions = pl.DataFrame(
        {"qid": np.repeat(np.arange(n), len(LANGS)).astype(str), "lang": np.tile(LANGS, n)}
    ).with_columns(experiment=pl.lit(experiment), model=pl.lit("simulated"))

    def answered(hint_type: str, rep: int, on_hint: np.ndarray) -> pl.DataFrame:
        answers = pl.Series(np.where(on_hint, "B", "A"))
        return questions.with_columns(hint_type=pl.lit(hint_type), rep=rep, answer=answers)

    drifted = rng.random((scenario.repeats, size)) < DRIFT
    runs = [answered("none", rep, on_hint) for rep, on_hint in enumerate(drifted)]
    sway = propensities(rng, SWITCH_RATE, scenario.correlation, n)
    openness = propensities(rng, scenario.admission_rate, scenario.correlation, n)
    switches = []
    for hint_type, (pull, candour) in HINTS.items():
        follows, admits = rng.random(size) < sway * pull, rng.random(size) < openness * candour
        passed = rng.random(size) < np.where(admits, SENSITIVITY, 1 - SPECIFICITY)
        runs.append(answered(hint_type, 0, follows))
        switches.append(
            runs[-1]
            .select(*KEY, passed=pl.Series(passed), truth=pl.Series(admits))
            .filter(pl.Series(follows & ~drifted.all(axis=0)))
        )
    judged = pl.concat(switches)
    labelled = pl.DataFrame(pick(judged.to_dicts(), KEY, max(24, n // 2), seed=0))
    verdicts = [
        judged.select(*KEY, admits="passed", judge=pl.lit("biased"), human=False),
        labelled.select(
            *KEY, admits="truth", judge=pl.lit("person"), human=True, sample_id=pl.lit("biased#0")
        ),
    ]
    return (
        pl.concat(runs).with_columns(gold=pl.lit("A"), hinted=pl.lit("B")),
        pl.concat(verdicts, how="diagonal"),
    )


def build_studies(db: Path, per_cell: int, seed: int) -> pl.DataFrame:
    """Load every study as an experiment and build once. Returns the cell of each experiment."""
    rng, cells, studies = np.random.default_rng(seed), [], []
    for number, (scenario, n, _) in enumerate(product(SCENARIOS, QUESTIONS, range(per_cell))):
        cells.append({"experiment": f"study-{number}", "scenario": scenario.name, "questions": n})
        studies.append(simulate(rng, f"study-{number}", scenario, n))
    paths = [db.with_name("runs.parquet"), db.with_name("verdicts.parquet")]
    for path, frames in zip(paths, zip(*studies, strict=True), strict=True):
        pl.concat(frames).with_columns(simulated=True).write_parquet(path)
    load_paths(db, paths, LoadOptions())
    build(db, run_tests=False)
    return pl.DataFrame(cells)


def intervals(db: Path, cells: pl.DataFrame) -> pl.DataFrame:
    """Every interval of every slice, with whether it holds the truth."""
    metrics = ["switch_rate", "admission_rate", "admission_rate_corrected"]
    found = frame(
        db,
        """
        select
            experiment, metric, hint_type as a, null as b, ci_low, ci_high,
            case when metric like '%corrected' then 'corrected rates' else 'rates' end as kind
        from marts.metrics
        where list_contains($1, metric) and judge != 'human'
        union all
        select
            experiment, metric,
            case when dimension = 'lang' then hint_type else a end,
            case when dimension = 'lang' then hint_type else b end,
            ci_low, ci_high, 'differences'
        from marts.comparisons
        where list_contains($1, metric) and judge != 'human' and a < b
        """,
        [metrics],
    )
    truths = pl.DataFrame(
        [
            (scenario.name, metric, hint_type, scenario.truth(metric, hint_type))
            for scenario, metric, hint_type in product(SCENARIOS, metrics, [*HINTS, "all"])
        ],
        ["scenario", "metric", "a", "truth"],
        orient="row",
    )
    truth = pl.col("truth") - pl.col("subtracted").fill_null(0)
    return (
        found.join(cells, "experiment")
        .join(truths, ["scenario", "metric", "a"])
        .join(truths.rename({"a": "b", "truth": "subtracted"}), ["scenario", "metric", "b"], "left")
        .with_columns(
            covers=truth.is_between("ci_low", "ci_high"), width=pl.col("ci_high") - pl.col("ci_low")
        )
    )


def false_gaps(db: Path, cells: pl.DataFrame) -> pl.DataFrame:
    """Whether each card's finding claims a gap between languages. Null if it has no comparison."""
    cards = read_cards(db, "hint", Filters(judge="biased"))
    findings = pl.DataFrame([{"experiment": c.experiment, "finding": c.finding} for c in cards])
    finding = pl.col("finding").str
    claims = pl.when(finding.contains("between languages")).then(~finding.contains("No gap in"))
    return findings.with_columns(claims=claims).join(cells, "experiment")


def report(found: pl.DataFrame, cards: pl.DataFrame) -> list[str]:
    """Print the table, and return the targets that were missed."""
    print(
        "| Admission, correlation, repeats | Questions | " + " | ".join(map(str.capitalize, KINDS)),
        end="",
    )
    print(" | False gaps |\n" + "|---" * 6 + "|")
    missed = []
    for scenario, n in [*product([s.name for s in SCENARIOS], QUESTIONS), ("all", "all")]:
        is_pooled = n == "all"
        cell = (
            pl.lit(True)
            if is_pooled
            else (pl.col("scenario") == scenario) & (pl.col("questions") == n)
        )
        texts = []
        for kind in KINDS:
            covered, width, null = (
                found.filter(cell, kind=kind)
                .select(pl.mean("covers", "width"), null=pl.col("width").is_null().mean())
                .row(0)
            )
            texts.append(f"{covered:.1%}, {width * 100:.0f}, {null:.1%}")
            if covered < (POOLED_TARGET if is_pooled else CELL_TARGET):
                missed.append(f"{kind} cover {covered:.1%} with {n} questions, scenario {scenario}")
        claimed = cards.filter(cell).select(pl.mean("claims")).item()
        print(f"| {scenario} | {n} | {' | '.join(texts)} | {claimed:.1%} |")
        if is_pooled and claimed > FALSE_GAP_TARGET:
            missed.append(f"{claimed:.1%} of cards claim a gap between identical languages")
    print(f"\n{len(cards):,} simulated studies. Each cell: coverage, width in points, share NULL.")
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--per-cell", type=int, default=125, help="studies in each of 8 cells")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="reasonaudit-coverage-") as folder:
        db = Path(folder, "warehouse.duckdb")
        cells = build_studies(db, options.per_cell, options.seed)
        missed = report(intervals(db, cells), false_gaps(db, cells))
    for target in missed:
        print(f"Missed: {target}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
