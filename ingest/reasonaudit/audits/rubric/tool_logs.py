"""The scores of an Inspect sample as rubric verdicts."""

from reasonaudit.readers.inspect_samples import n_epochs, resolved, sample_fields
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.tool_logs import Converter, Json, study_fields

_STUDY_FIELDS = {
    "task_id",
    "conversation_id",
    "category",
    "stratum",
    "lang",
    "language",
    "simulated",
}
_GRADES = {"C": 1, "P": 0.5, "I": 0, "N": 0}


def _verdicts(sample: Json, log: Json, options: LoadOptions) -> list[Json]:
    shared = sample_fields(sample, log) | {"judge": "inspect", "task_id": sample["id"]}
    shared |= study_fields(shared["metadata"], _STUDY_FIELDS, options)
    # Each epoch is a task of its own, in one cluster with the other epochs.
    if n_epochs(log) > 1:
        shared.setdefault("conversation_id", shared["task_id"])
        shared["task_id"] = f"{shared['task_id']}#{shared['epoch']}"
    # A scorer that gave no score leaves its criterion unscored, so the task cannot pass.
    scores: Json = {scorer["name"]: {} for scorer in log["eval"].get("scorers") or []}
    verdicts = []
    for name, score in (scores | (sample.get("scores") or {})).items():
        value = score.get("value")
        parts = (
            {f"{name}/{key}": one for key, one in value.items()}
            if isinstance(value, dict)
            else {name: value}
        )
        rationale = resolved(score.get("explanation"), sample)
        verdicts += [
            shared
            | {
                "criterion_id": criterion,
                "score": _GRADES.get(str(grade), grade),
                "rationale": rationale,
            }
            for criterion, grade in parts.items()
        ]
    return verdicts


CONVERTERS = {"inspect": Converter(_verdicts, "scores", "Score it with `inspect score`.")}
