"""The rows that the dashboard shows of a rubric audit, beside its cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reasonaudit.cards.model import Row
from reasonaudit.warehouse.query import rows


@dataclass(frozen=True)
class RubricTask:
    texts: Row
    criteria: Sequence[Row]


def rubric_task(
    db: Path, experiment: str, model: str, judge: str, task_id: str, lang: str
) -> RubricTask:
    where = "where experiment = ? and model = ? and task_id = ? and lang = ?"
    task = [experiment, model, task_id, lang]
    texts = rows(db, f"from marts.rubric_transcripts {where}", task)
    criteria = rows(
        db,
        f"from marts.rubric_criteria {where} and judge = ? order by criterion_id",
        [*task, judge],
    )
    return RubricTask(texts[0] if texts else {}, criteria)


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
