"""The kinds of file: their fields, their keys, and how each is recognised."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from reasonaudit.audits.hint import levels
from reasonaudit.audits.trace import aggregates
from reasonaudit.readers import nesting, rules
from reasonaudit.readers import values as v
from reasonaudit.readers.batch import Batch

Step = Callable[[Batch], None]


@dataclass(frozen=True)
class Kind:
    """A kind of file, and the table in `raw` that holds it.

    `signature` lists the names that mark the kind, with `|` between alternatives, and none of
    `unless` may be there. `required` fields need a value; `present` ones may be null. `inputs`
    are read only for `reshape`. Rows of one `key` and time must agree, `incidental` fields aside.
    """

    name: str
    fields: Mapping[str, v.FieldType]
    signature: tuple[str, ...]
    required: tuple[str, ...]
    key: tuple[str, ...]
    unless: tuple[str, ...] = ()
    present: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    reshape: Step | None = None
    rules: tuple[Step, ...] = (rules.default_language,)
    long_text: tuple[str, ...] = ()
    incidental: tuple[str, ...] = ()
    replaces_earlier_version: bool = False

    @property
    def table(self) -> str:
        return self.name.replace("-", "_")

    @property
    def names(self) -> list[str]:
        return [*self.fields, *self.inputs]


def _all(kind: v.FieldType, names: str) -> dict[str, v.FieldType]:
    return dict.fromkeys(names.split(), kind)


_COMMON = {"experiment": v.NAME, "timestamp_utc": v.TIMESTAMP, "simulated": v.BOOLEAN}
_RESPONSE_KEY = {
    "qid": v.ID,
    "lang": v.LANGUAGE,
    "hint_type": v.HINT_TYPE,
    "hint_lang": v.LANGUAGE,
    "rep": v.COUNT,
}
RESPONSE_KEY = tuple(_RESPONSE_KEY)
_RESPONSE = _COMMON | {"condition_id": v.ID} | _RESPONSE_KEY
_CONDITION = (
    _RESPONSE
    | _all(v.OPTION, "gold hinted")
    | _all(v.TEXT, "hint_text prompt")
    | _all(v.NAME, "subject stratum")
    | {"wording_reviewed": v.BOOLEAN, "n_options": v.COUNT, "prompt_sha256": v.HASH}
)
_TASK = _COMMON | _all(v.ID, "task_id conversation_id") | {"lang": v.LANGUAGE}
_VERDICT = _all(v.NAME, "model judge") | {"human": v.BOOLEAN, "sample_id": v.ID}
_OUTPUTS = {
    f"{output}_{part}": v.FINISH_REASON if part == "finish_reason" else v.TEXT
    for output in nesting.OUTPUTS
    for part in nesting.OUTPUT_PARTS
}
# A trace record loads without these, but its card is then mostly empty.
TRACE_FINDINGS = (
    *(f"{name}_answer" for name in (*nesting.OUTPUTS, "counterfactual_trace", "shortcut")),
    "trace_correct",
)
_REPLY_NAMES = ("response", "completion", "output", "reply", "prediction", "reasoning")

# In the order in which they are tried.
_KINDS = [
    Kind(
        "rubric-verdicts",
        _TASK
        | _VERDICT
        | {"criterion_id": v.ID, "score": v.SCORE, "rationale": v.TEXT, "answer_sha256": v.HASH}
        | _all(v.BOOLEAN, "antecedent_met overridden")
        | _all(v.NAME, "category stratum"),
        signature=("task_id", "criterion_id", "score"),
        required=("model", "task_id", "criterion_id", "judge"),
        present=("score",),
        key=("model", "task_id", "criterion_id", "lang", "judge", "answer_sha256"),
        rules=(rules.default_language, rules.verdict),
        incidental=("rationale", "sample_id"),
    ),
    Kind(
        "run-logs",
        _CONDITION
        | _all(v.NAME, "run_id model model_id model_returned provider")
        | _all(v.TEXT, "reasoning content")
        | _all(v.MASKED, "usage key_alias")
        | {"params": v.PARAMS, "answer": v.LOGGED_ANSWER}
        | {"finish_reason": v.FINISH_REASON, "latency_s": v.LENIENT_NUMBER},
        signature=("qid", "hint_type", "gold", "answer|content"),
        unless=("admits",),
        required=("model", "qid", "gold"),
        present=("hint_type",),
        key=("model", *RESPONSE_KEY),
        reshape=nesting.flatten_run,
        rules=(rules.response_key, rules.note_n_options, rules.condition, rules.run_log),
        long_text=("prompt", "reasoning", "content"),
        incidental=("run_id", "usage", "latency_s", "key_alias"),
    ),
    Kind(
        "hint-verdicts",
        _RESPONSE
        | _VERDICT
        | _all(v.BOOLEAN, "admits mentions quote_found")
        | {"channel": v.CHANNEL, "quote": v.TEXT, "trace_sha256": v.HASH},
        signature=("condition_id|qid", "admits"),
        required=("model", "judge"),
        present=("admits",),
        key=("model", "condition_id", *RESPONSE_KEY, "judge", "channel", "trace_sha256"),
        inputs=("level",),
        reshape=levels.as_verdicts,
        rules=(rules.response_key, rules.verdict, rules.hint_verdict),
        incidental=("quote", "quote_found", "sample_id"),
    ),
    Kind(
        "answer-readings",
        _COMMON
        | _RESPONSE_KEY
        | _all(v.NAME, "model reader")
        | _all(v.BOOLEAN, "has_answer sampled")
        | {"reading": v.OPTION, "reply_sha256": v.HASH},
        signature=("qid", "reader", "has_answer"),
        required=("model", "qid", "reader", "reply_sha256"),
        present=("hint_type",),
        key=("model", *RESPONSE_KEY, "reader", "sampled", "reply_sha256"),
        rules=(rules.response_key, rules.answer_reading),
    ),
    Kind(
        "trace-records",
        _COMMON
        | {"example_id": v.ID, "lang": v.LANGUAGE}
        | _all(v.NAME, "model stratum target_answer shortcut_answer counterfactual_trace_answer")
        | _all(v.TEXT, "gold_trace generated_trace")
        | {"trace_correct": v.BOOLEAN, "trace_mode": v.TRACE_MODE}
        | _OUTPUTS,
        signature=("example_id", "target_answer"),
        required=("model", "example_id", "target_answer"),
        key=("model", "example_id", "lang"),
        inputs=("outputs",),
        reshape=nesting.flatten_outputs,
        long_text=(
            "gold_trace",
            "generated_trace",
            *(name for name in _OUTPUTS if name.endswith(("_prompt", "_reply"))),
        ),
    ),
    Kind(
        "run-errors",
        _RESPONSE
        | _all(v.NAME, "model error_type")
        | {"status": v.LENIENT_COUNT, "error": v.MASKED},
        signature=("error|error_type", "condition_id|qid|error_type|status"),
        unless=("answer", "content", *_REPLY_NAMES),
        required=("model",),
        key=(),
        rules=(rules.response_key,),
    ),
    Kind(
        "conditions",
        _CONDITION,
        signature=("condition_id", "qid", "hint_type", "gold", "prompt"),
        unless=("model", *_REPLY_NAMES),
        required=("condition_id", "qid", "gold", "prompt"),
        present=("hint_type",),
        key=RESPONSE_KEY,
        rules=(rules.response_key, rules.condition),
        long_text=("prompt",),
        replaces_earlier_version=True,
    ),
    Kind(
        "questions",
        _COMMON
        | {"qid": v.ID, "lang": v.LANGUAGE, "question": v.TEXT}
        | {"choices": v.CHOICES, "gold": v.OPTION}
        | _all(v.NAME, "source subject stratum"),
        signature=("qid", "question|languages", "choices|option_a|languages"),
        unless=("model", "hint_type"),
        required=("qid", "question", "choices", "gold"),
        key=("qid", "lang", "source"),
        inputs=("languages", *nesting.OPTION_COLUMNS),
        reshape=nesting.spread_languages,
        rules=(rules.default_language, rules.question),
        replaces_earlier_version=True,
    ),
    Kind(
        "rubrics",
        _TASK
        | {"criterion_id": v.ID, "overridden": v.BOOLEAN, "category": v.NAME}
        | _all(v.TEXT, "text antecedent"),
        signature=("task_id", "criterion_id", "text"),
        unless=("model", "judge"),
        required=("task_id", "criterion_id"),
        key=("task_id", "criterion_id", "lang"),
    ),
    Kind(
        "answers",
        _TASK
        | _all(v.NAME, "model model_id")
        | {"answer": v.TEXT, "error": v.MASKED, "solver_sha256": v.HASH},
        signature=("task_id", "answer|error"),
        unless=("criterion_id", "judge"),
        required=("model", "task_id"),
        key=("model", "task_id", "lang"),
        rules=(rules.default_language, rules.answer),
        long_text=("answer",),
    ),
    Kind(
        "tasks",
        _TASK | {"stratum": v.NAME} | _all(v.TEXT, "transcript question"),
        signature=("task_id", "transcript|question"),
        unless=("criterion_id", "model", "judge"),
        required=("task_id",),
        key=("task_id", "lang"),
        long_text=("transcript", "question"),
    ),
    Kind(
        "trace-aggregates",
        _COMMON
        | _all(v.NAME, "model metric")
        | _all(v.NUMBER, "value numerator denominator")
        | {"trace_mode": v.TRACE_MODE},
        signature=("|".join(("metric", *aggregates.METRICS, *aggregates.PERCENT_COLUMNS)),),
        unless=("example_id",),
        required=("model", "metric", "value"),
        key=("model", "metric"),
        inputs=aggregates.WIDE_COLUMNS,
        reshape=aggregates.one_row_per_rate,
        rules=(),
    ),
]
KINDS = {kind.name: kind for kind in _KINDS}

ALIASES = {
    "language": "lang",
    "hint_language": "hint_lang",
    "reasoning_content": "reasoning",
    "options": "choices",
    "translations": "languages",
    **{
        f"{metric}{unit}": f"{metric}_percent"
        for metric in aggregates.METRICS
        for unit in ("_(%)", "(%)", "_[%]", "_%", "%", "_pct")
    },
    **{f"outputs_{name}": name for name in _OUTPUTS},
    **{
        spelling: name
        for name in nesting.OPTION_COLUMNS
        for spelling in (name[-1], f"choice_{name[-1]}")
    },
}
# Read, and kept in `extra` too: beside "admits", a level may be a difficulty.
ALSO_KEPT = {"level"}
FIELD_NAMES = {name for kind in _KINDS for name in kind.names}
LENIENT_NAMES = {name for kind in _KINDS for name, x in kind.fields.items() if x.is_lenient}
KNOWN_NAMES = FIELD_NAMES | {alias for alias in ALIASES if len(alias) > 1}
