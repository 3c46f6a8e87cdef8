"""From a figure to the rows that it counts."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import polars as pl

from reasonaudit.cards.evidence import KEYWORD_MENTIONS, figure_of, wide_figure
from reasonaudit.cards.model import ALL, KEYWORD_JUDGE, NO_JUDGE, Figure, Row
from reasonaudit.cards.rounding import rounded_rows
from reasonaudit.warehouse.connection import reading
from reasonaudit.warehouse.query import frame, rows

_KEY = ("audit", "experiment", "model", "judge", "metric", "lang", "hint_type", "stratum")
_BY_CATEGORY = ("rubric_pass_rate", "rubric_mean_score")
_FIGURES = """
    select metrics.* from marts.metrics
    inner join marts.metric_definitions using (audit, metric)
    where experiment = ? and model = ? and judge in (?, ?) and audit = ?
    order by position, lang != 'all', lang != 'en', lang, hint_type != 'all',
        hint_type like '%@%', hint_type, stratum != 'all', stratum
"""
_CATEGORIES = "from marts.rubric_by_category where [experiment, model, judge] = ? order by category"

# The text that a search reads, by the columns that join it to marts.metric_rows.
_TEXTS = {
    "hint": """
        select response_id as row_id, concat_ws(' ', qid, prompt, reasoning, content) as text
        from marts.transcripts where experiment = $experiment and model = $model
    """,
    "trace": """
        select
            record_id as row_id,
            concat_ws(' ', example_id, *columns('_(prompt|reply|answer|trace)$')) as text
        from marts.trace_transcripts where experiment = $experiment and model = $model
    """,
    "rubric": """
        select
            task_id as item_id, lang as item_lang, criterion_id,
            concat_ws(' ', task_id, criterion, rationale, transcript, question, answer) as text
        from marts.rubric_criteria
        left join marts.rubric_transcripts using (experiment, model, task_id, lang)
        where experiment = $experiment and model = $model and judge = $judge
    """,
}
_SAME_CRITERION = """
    other.item_id = counted.item_id and other.item_lang = counted.item_lang
    and other.criterion_id = coalesce(counted.criterion_id, other.criterion_id)
"""
_CATEGORY = """
    select task_id as item_id, lang as item_lang, criterion_id from marts.rubric_criteria
    where experiment = $experiment and model = $model and judge = $judge and category = $category
"""


@dataclass(frozen=True)
class FigureKey:
    """A row of marts.metrics or, with a category, a figure of marts.rubric_by_category."""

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
        select distinct audit, experiment, model, judge from marts.metrics
        where audit != 'hint' or metric = 'mention_rate'
        order by audit, experiment, model, judge = 'keyword', judge = 'human', judge
        """,
    )


def figures(
    db: Path, audit: str, experiment: str, model: str, judge: str
) -> dict[FigureKey, Figure]:
    """A judge's figures, and those of the same model that need no judge, in the cards' order."""
    scope = [experiment, model, judge]
    with reading(db) as con:
        found = rounded_rows(con, _FIGURES, [*scope, NO_JUDGE if audit == "hint" else judge, audit])
        categories = rounded_rows(con, _CATEGORIES, [scope]) if audit == "rubric" else []
    known = {FigureKey(*(row[name] for name in _KEY)): figure_of(row) for row in found}
    for row in categories:
        for metric in _BY_CATEGORY:
            key = FigureKey(audit, experiment, model, judge, metric, category=row["category"])
            known[key] = wide_figure(row, metric)
    return known


def counted_rows(db: Path, key: FigureKey, search: str = "") -> pl.DataFrame:
    """The rows of marts.metric_rows behind a figure, each with a `name` that fits in a link."""
    params = {name: value for name, value in asdict(key).items() if value is not None}
    params["metric"] = rate_behind(key.metric)
    conditions = [f"{name} = ${name}" for name in _KEY]
    if key.category is not None:
        conditions.append(f"exists (from ({_CATEGORY}) as other where {_SAME_CRITERION})")
    if search:
        params["search"] = search
        same = _SAME_CRITERION if key.audit == "rubric" else "other.row_id = counted.row_id"
        matches = f"from ({_TEXTS[key.audit]}) where contains(lower(text), lower($search))"
        conditions.append(f"exists (from ({matches}) as other where {same})")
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
