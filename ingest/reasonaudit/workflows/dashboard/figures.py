"""From a figure to the rows that it counts."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product
from pathlib import Path

import polars as pl

from reasonaudit.audits import audits
from reasonaudit.cards.evidence import KEYWORD_MENTIONS, figure_of, wide_figure
from reasonaudit.cards.model import ALL, KEYWORD_JUDGE, NO_JUDGE, Figure, Row
from reasonaudit.cards.rounding import rounded_rows
from reasonaudit.warehouse.query import frame, rows
from reasonaudit.warehouse.reading import reading

_KEY = ("audit", "experiment", "model", "judge", "metric", "lang", "hint_type", "stratum")
_FIGURES = """
    select metrics.* from marts.metrics
    inner join marts.metric_definitions using (audit, metric)
    where experiment = ? and model = ? and judge in (?, ?) and audit = ?
    order by position, lang != 'all', lang != 'en', lang, hint_type != 'all',
        hint_type like '%@%', hint_type, stratum != 'all', stratum
"""


@dataclass(frozen=True)
class FigureKey:
    """A row of marts.metrics or, with a category, a figure of its audit's mart of categories."""

    audit: str
    experiment: str
    model: str
    judge: str
    metric: str
    lang: str = ALL
    hint_type: str = ALL
    stratum: str = ALL
    category: str | None = None

    def in_marts(self) -> "FigureKey":
        """A card has a name of its own for the word list's figure."""
        if self.metric == KEYWORD_MENTIONS:
            return replace(self, judge=KEYWORD_JUDGE, metric="mention_rate")
        return self


def rate_behind(metric: str) -> str:
    """The rate that a derived figure starts from; a rate is its own."""
    if metric.startswith("alpha_"):
        return "switch_rate"
    return metric.removesuffix("_corrected").removesuffix("_normalised")


def judged_models(db: Path) -> Sequence[Row]:
    """Each `audit`, `experiment`, `model` and `judge` that has figures, a model's judges first."""
    return rows(
        db,
        """
        select audit, experiment, model, judge from marts.metrics
        group by audit, experiment, model, judge
        qualify judge != 'none'
            or bool_and(judge in ('none', 'keyword')) over (partition by audit, experiment, model)
        order by audit, experiment, model, judge = 'keyword', judge = 'human', judge
        """,
    )


def figures(
    db: Path, audit: str, experiment: str, model: str, judge: str
) -> dict[FigureKey, Figure]:
    """A judge's figures, and those of the same model that need no judge, in the cards' order."""
    scope = [experiment, model, judge]
    with reading(db) as con:
        found = rounded_rows(con, _FIGURES, [*scope, NO_JUDGE, audit])
        known = {FigureKey(*(row[name] for name in _KEY)): figure_of(row) for row in found}
        for mart, metrics in audits()[audit].card().categories.items():
            sql = f"from marts.{mart} where [experiment, model, judge] = ? order by category"
            for row, metric in product(rounded_rows(con, sql, [scope]), metrics):
                key = FigureKey(audit, experiment, model, judge, metric, category=row["category"])
                known[key] = wide_figure(row, metric)
    return known


def counted_rows(db: Path, key: FigureKey, search: str = "") -> pl.DataFrame:
    """The rows of marts.metric_rows behind a figure, each with a `name` that fits in a link."""
    params = {name: value for name, value in asdict(key).items() if value is not None}
    params["metric"] = rate_behind(key.metric)
    conditions = [f"{name} = ${name}" for name in _KEY]
    spec = audits()[key.audit].card()
    if key.category is not None:
        conditions.append(f"exists (from ({spec.category_rows}) as other where {spec.same_row})")
    if search:
        params["search"] = search
        matches = f"from ({spec.row_texts}) where contains(lower(text), lower($search))"
        conditions.append(f"exists (from ({matches}) as other where {spec.same_row})")
    return frame(
        db,
        f"""
        select
            coalesce(row_id::varchar, concat_ws('/', item_id, item_lang, criterion_id)) as name,
            row_id, item_id, item_lang, criterion_id,
            round(numerator, 10) as numerator, round(denominator, 10) as denominator
        from marts.metric_rows as counted
        where {" and ".join(conditions)}
        order by item_id, item_lang, criterion_id, row_id
        """,
        params,
    )
