"""What a person is shown and asked of a criterion."""

from reasonaudit.review.form import YES_OR_NO, Form

# A crash fails by rule, so there is no verdict to check.
_JUDGED_CRITERIA = "select * from marts.rubric_criteria where not is_crash"

FORM = Form(
    question="Does the answer meet the criterion?",
    guidance=(
        "Set score to 1 if the answer meets the criterion, 0.5 if in part, and 0 if not.",
        "If the criterion's condition does not hold, set antecedent_met to no instead.",
    ),
    rate="rubric_pass_rate",
    buttons={"Met": {"score": 1.0}, "Met in part": {"score": 0.5}, "Not met": {"score": 0.0}},
    more_buttons={"applies_only_if": {"Its condition does not hold": {"antecedent_met": False}}},
    button_guidance="Judge this one criterion, not the answer as a whole.",
    answers={"score": {"1": 1.0, "0.5": 0.5, "0": 0.0}, "antecedent_met": YES_OR_NO},
    key=("experiment", "model", "task_id", "lang", "criterion_id"),
    hash_field="answer_sha256",
    shown={
        "the_criterion": "The criterion",
        "applies_only_if": "It applies only if",
        "what_was_asked": "The task",
        "the_answer": "The answer",
        "the_conversation": "The conversation",
    },
    evidence="the_answer",
    verdicts=_JUDGED_CRITERIA,
    judged_rows=_JUDGED_CRITERIA,
    texts="""
        select
            drawn.place,
            coalesce(answers.answer_sha256, verdicts.answer_sha256) as answer_sha256,
            verdicts.simulated,
            criteria.criterion as the_criterion,
            criteria.antecedent as applies_only_if,
            texts.question as what_was_asked,
            texts.answer as the_answer,
            texts.transcript as the_conversation
        from drawn
        inner join marts.rubric_criteria as criteria
            using (experiment, model, judge, task_id, lang, criterion_id)
        inner join marts.rubric_tasks as tasks using (experiment, model, judge, task_id, lang)
        inner join marts.rubric_transcripts as texts using (experiment, model, task_id, lang)
        left join parsed.answers as answers on tasks.answer_id = answers.row_id
        left join raw.rubric_verdicts as verdicts on criteria.verdict_id = verdicts.row_id
    """,
)
