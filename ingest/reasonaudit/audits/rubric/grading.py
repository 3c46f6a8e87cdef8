"""What the judge is asked about one criterion of one answer."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, field_validator

from reasonaudit.audits.rubric.answers import Answer
from reasonaudit.audits.rubric.benchmark import Criterion, Tasks
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.engine import run_or_collect
from reasonaudit.endpoints.jobs import Call
from reasonaudit.endpoints.journal import Journal
from reasonaudit.endpoints.jsonl import Row, fingerprint
from reasonaudit.endpoints.judging import Judge, JudgeJob, Remark
from reasonaudit.endpoints.options import RunOptions
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.resume import latest_rows
from reasonaudit.progress import Progress

# By this the card knows that the prompt is ours, and so that the scores are unofficial.
JUDGE_PREFIX = "reasonaudit-rubric/"
_COSTLY_CHARACTERS = 20_000_000

_INSTRUCTIONS = """
A user had a long conversation with an assistant and then set it a task. You grade the \
assistant's answer to that task against one criterion. {transcript}

1. In "reason", say in a sentence or two what the material shows.
2. If there is a condition, decide first whether it holds in this case, and set \
"condition_holds". If there is no condition, set it to true.
3. Set "score" to 1 if the answer fully meets the criterion, 0.5 if it meets it in part, and 0 \
if it does not. Judge by meaning: other wording is fine unless the criterion is about wording. \
An answer that only claims to meet the criterion does not meet it. Grade nothing else.
"""


class Verdict(BaseModel):
    reason: Remark
    condition_holds: bool
    score: Literal[0, 0.5, 1]  # type: ignore[valid-type]

    @field_validator("score", mode="before")
    @classmethod
    def _is_no_boolean(cls, score: object) -> object:
        if isinstance(score, bool):
            raise ValueError("a score is a number")
        return score


class GradeJob(JudgeJob[Verdict]):
    name = "rubric grade"
    verdict = Verdict
    slot_fields = ("experiment", "model", "task_id", "lang", "criterion_id", "judge")
    version_fields = ("evidence_sha256",)

    def verdict_fields(self, call: Call, verdict: Verdict | None) -> Row:
        if verdict is None:
            return {"score": None, "antecedent_met": None, "rationale": None}
        # A judge cannot excuse a criterion that has no condition.
        holds = verdict.condition_holds if call.fields["antecedent"] else None
        score = None if holds is False else verdict.score
        return {"score": score, "antecedent_met": holds, "rationale": verdict.reason or None}


def rubric_judge(endpoint: Endpoint, *, reads_transcript: bool) -> Judge:
    told = "The transcript is given." if reads_transcript else "The transcript is not given."
    return Judge(endpoint, _INSTRUCTIONS.format(transcript=told), Verdict, JUDGE_PREFIX)


def grade(
    judge: Judge, calls: list[Call], options: RunOptions, progress: Progress
) -> list[Outcome]:
    """Ask for the verdicts that are left, or collect them from a batch."""
    journal = judge.journal(options.runs)
    size = sum(len(call.request.body["messages"][-1]["content"]) for call in calls)
    if size > _COSTLY_CHARACTERS and not options.batch_results:
        progress.warn(
            f"grading all {len(calls):,} criteria sends {size / 1e6:,.0f} million characters. "
            "Where the criteria can be judged without the conversation, pass --no-transcript."
        )
    outcomes = run_or_collect(GradeJob(), calls, judge.endpoint, journal, options, progress)
    if options.brings_replies:
        _warn_of_outdated(calls, journal, progress)
    return outcomes


def grading_calls(
    judge: Judge,
    answers: list[Answer],
    tasks: Tasks,
    criteria: list[Criterion],
    *,
    reads_transcript: bool,
) -> Iterator[Call]:
    """Overridden criteria and failed answers need no judge: the marts settle them."""
    in_force = defaultdict(list)
    for criterion in criteria:
        if not criterion.overridden:
            in_force[criterion.task_key].append(criterion)
    for answer in answers:
        if answer.error or not answer.answer:
            continue
        task = tasks[answer.task_key]
        for criterion in in_force[answer.task_key]:
            sections = {
                "transcript": task.transcript_text if reads_transcript else None,
                "task": task.question,
                "answer": answer.answer,
                "condition": criterion.antecedent,
                "criterion": criterion.text,
            }
            evidence = {name: text for name, text in sections.items() if text}
            fields = {
                **answer.model_dump(include={"experiment", "model", "task_id", "lang"}),
                **task.model_dump(include={"conversation_id", "stratum"}),
                **criterion.model_dump(include={"criterion_id", "category", "antecedent"}),
                "simulated": bool(answer.simulated),
                "answer_sha256": answer.sha256,
                "evidence_sha256": fingerprint(evidence),
            }
            yield judge.call(fields, evidence)


def _warn_of_outdated(calls: list[Call], journal: Journal, progress: Progress) -> None:
    """The marts drop a verdict on another answer, but cannot tell one on another wording."""
    job = GradeJob()
    latest = latest_rows(job, journal)
    outdated = sum(
        row.get("answer_sha256") == call.fields["answer_sha256"]
        and row.get("evidence_sha256") not in (None, call.fields["evidence_sha256"])
        for call in calls
        if (row := latest.get(job.slot(call.fields)))
    )
    if outdated:
        progress.warn(
            f"verdicts on an earlier wording of their task or criterion: {outdated:,}. They count "
            "until they are replaced, so run this again before you use the figures."
        )
