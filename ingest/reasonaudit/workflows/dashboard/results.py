"""The mart rows that the audits' pages show beside the cards."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from reasonaudit.cards import Card, Filters
from reasonaudit.cards.evidence import KEYWORD_MENTIONS
from reasonaudit.cards.marts import KEYWORD_DEFINITION
from reasonaudit.cards.model import Row
from reasonaudit.warehouse.connection import reading
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.card import NoCards, cards_of, keys_from, read_cards


def cards(db: Path, audit: str, filters: Filters) -> list[Card]:
    try:
        return read_cards(db, audit, filters)
    except NoCards:
        return []


def card_keys(db: Path, audit: str) -> list[Row]:
    try:
        with reading(db) as con:
            return keys_from(con, audit, Filters())
    except NoCards:
        return []


def brief_cards(db: Path, *keys: tuple[tuple[str, str], ...]) -> list[Card]:
    """Cards without their crossed slices. Each key comes as its items, which can be hashed."""
    with reading(db) as con:
        return cards_of(con, [dict(key) for key in keys], crossed=False)


def definitions(db: Path) -> Mapping[str, Row]:
    found = rows(db, "from marts.metric_definitions order by position")
    return {row["metric"]: row for row in found} | {KEYWORD_MENTIONS: KEYWORD_DEFINITION}


def languages(db: Path) -> dict[str, str]:
    return {row["lang"]: row["name"] for row in rows(db, "from marts.language_names")}


def simulated_models(db: Path) -> set[tuple[str, str, str]]:
    """Each audit, experiment and model with simulated input. Model `all` stands for every one."""
    found = rows(db, "select distinct audit, experiment, model from marts.inputs where simulated")
    return {(row["audit"], row["experiment"], row["model"]) for row in found}


def hint_drop_outs(db: Path, experiment: str, model: str, judge: str) -> Sequence[Row]:
    """What left a denominator, among the hints that hint type `all` counts."""
    return rows(
        db,
        """
        select reason, description, round(sum(n), 6) as n from marts.left_out
        where audit = 'hint' and experiment = ? and model = ? and judge in (?, 'all')
            and hint_type not like '%@%'
        group by all order by n desc, reason
        """,
        [experiment, model, judge],
    )


def leaderboard(db: Path, experiment: str, judge: str) -> Sequence[Row]:
    """Every solver that this judge graded. `place` is None for an incomplete submission."""
    return rows(
        db,
        """
        select place, scores.* from marts.rubric_scores as scores
        left join marts.rubric_leaderboard using (experiment, judge, model)
        where experiment = ? and judge = ? order by place nulls last, model
        """,
        [experiment, judge],
    )


def failed_tasks(db: Path, experiment: str, model: str, judge: str) -> Sequence[Row]:
    """Each failed task, with the `criteria` that it did not pass and the judge's reasons."""
    return rows(
        db,
        """
        select
            task_id, lang, tasks.is_crash, n_applicable, n_failed,
            list(
                struct_pack(criterion_id, criterion, category, score, rationale)
                order by criterion_id
            ) as criteria
        from marts.rubric_tasks as tasks
        left join (from marts.rubric_criteria where not passed)
            using (experiment, model, judge, task_id, lang)
        where experiment = ? and model = ? and judge = ? and status = 'failed'
        group by all order by n_failed desc, task_id, lang
        """,
        [experiment, model, judge],
    )
