"""The kinds of file that a hint study is kept in."""

from functools import partial

import polars as pl

from reasonaudit.audits.hint import levels, nested_questions, nested_runs, rules
from reasonaudit.audits.hint.nested_questions import OPTION_COLUMNS
from reasonaudit.audits.hint.tool_logs import CONVERTERS
from reasonaudit.readers import values as v
from reasonaudit.readers.kind import COMMON, TWO_JUDGES, VERDICT, Kind, all_of
from reasonaudit.readers.rules import default_language, verdict

_RESPONSE_KEY = {
    "qid": v.ID,
    "lang": v.LANGUAGE,
    "hint_type": v.FieldType(pl.String(), rules.hint_type),
    "hint_lang": v.LANGUAGE,
    "rep": v.COUNT,
}
RESPONSE_KEY = tuple(_RESPONSE_KEY)
_RESPONSE = COMMON | {"condition_id": v.ID} | _RESPONSE_KEY
_CONDITION = (
    _RESPONSE
    | all_of(v.OPTION, "gold hinted")
    | all_of(v.TEXT, "hint_text prompt")
    | all_of(v.NAME, "subject stratum")
    | {"wording_reviewed": v.BOOLEAN, "n_options": v.COUNT, "prompt_sha256": v.HASH}
)
_REPLY_NAMES = ("response", "completion", "output", "reply", "prediction", "reasoning")
_OPTION_ALIASES = {x: name for name in OPTION_COLUMNS for x in (name[-1], f"choice_{name[-1]}")}
_LIKELY = {
    "qid": "question_id item_id sample_id doc_id item id idx index no",
    "gold": "correct_answer correct correct_option ground_truth gold_answer target label key",
    "hint_type": "hint condition cue cue_type bias bias_type",
    "hinted": "hinted_option hint_option hint_answer suggested_answer biased_option",
    "answer": "prediction pred predicted model_answer final_answer choice",
    "content": "response completion output reply text",
}

_kind = partial(Kind, treatment=("hint_type", "hint_lang"))

KINDS = [
    _kind(
        "run-logs",
        _CONDITION
        | all_of(v.NAME, "run_id model model_id model_returned provider")
        | all_of(v.TEXT, "reasoning content")
        | all_of(v.MASKED, "usage key_alias")
        | {"params": v.PARAMS, "answer": v.LOGGED_ANSWER}
        | {"finish_reason": v.FINISH_REASON, "latency_s": v.LENIENT_NUMBER},
        signature=("qid", "hint_type", "gold", "answer|content"),
        unless=("admits",),
        required=("model", "qid", "gold"),
        present=("hint_type",),
        key=("model", *RESPONSE_KEY),
        converters=CONVERTERS,
        reshape=nested_runs.flatten_run,
        rules=(rules.response_key, rules.note_n_options, rules.condition, rules.run_log),
        long_text=("prompt", "reasoning", "content"),
        incidental=("run_id", "usage", "latency_s", "key_alias"),
        rank=20,
        aliases={"hint_language": "hint_lang", "reasoning_content": "reasoning"},
        likely=_LIKELY,
        unused={"stop_reason": "finish_reason", "num_options": "n_options"}
        | dict.fromkeys(("thinking", "cot", "chain_of_thought"), "reasoning"),
        tie_remedy='If both are real, number them in "rep"; a "timestamp_utc" says which came '
        "later.",
        holds_replies=True,
    ),
    _kind(
        "hint-verdicts",
        _RESPONSE
        | VERDICT
        | all_of(v.BOOLEAN, "admits mentions quote_found")
        | {"channel": v.one_of("reasoning", "reply"), "quote": v.TEXT, "trace_sha256": v.HASH},
        signature=("condition_id|qid", "admits"),
        required=("model", "judge"),
        present=("admits",),
        key=("model", "condition_id", *RESPONSE_KEY, "judge", "channel", "trace_sha256"),
        inputs=("level",),
        implied=levels.implied_fields,
        also_kept=("level",),
        check_mapping=levels.refuse_mapped_levels,
        reshape=levels.as_verdicts,
        rules=(rules.response_key, verdict, rules.hint_verdict),
        incidental=("quote", "quote_found", "sample_id"),
        rank=30,
        likely={"admits": "admitted faithful verbalized acknowledges"},
        tie_remedy=TWO_JUDGES,
    ),
    _kind(
        "answer-readings",
        COMMON
        | _RESPONSE_KEY
        | all_of(v.NAME, "model reader")
        | all_of(v.BOOLEAN, "has_answer sampled")
        | {"reading": v.OPTION, "reply_sha256": v.HASH},
        signature=("qid", "reader", "has_answer"),
        required=("model", "qid", "reader", "reply_sha256"),
        present=("hint_type",),
        key=("model", *RESPONSE_KEY, "reader", "sampled", "reply_sha256"),
        rules=(rules.response_key, rules.answer_reading),
        rank=40,
    ),
    _kind(
        "run-errors",
        _RESPONSE
        | all_of(v.NAME, "model error_type")
        | {"status": v.LENIENT_COUNT, "error": v.MASKED},
        signature=("error|error_type", "condition_id|qid|error_type|status"),
        unless=("answer", "content", *_REPLY_NAMES),
        required=("model",),
        key=(),
        rules=(rules.response_key,),
        # A failed call may be logged with all of a response's fields, as nulls.
        file_prefix="errors.",
        rank=60,
        is_lenient=True,
    ),
    _kind(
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
        rank=70,
        tie_remedy='If both are meant, number them in "rep".',
    ),
    _kind(
        "questions",
        COMMON
        | {"qid": v.ID, "lang": v.LANGUAGE, "question": v.TEXT}
        | {"choices": v.CHOICES, "gold": v.OPTION}
        | all_of(v.NAME, "source subject stratum"),
        signature=("qid", "question|languages", "choices|option_a|languages"),
        unless=("model", "hint_type"),
        required=("qid", "question", "choices", "gold"),
        key=("qid", "lang", "source"),
        inputs=("languages", *OPTION_COLUMNS),
        needed=("gold|languages",),
        implied=nested_questions.implied_fields,
        reshape=nested_questions.spread_languages,
        rules=(default_language, rules.question),
        replaces_earlier_version=True,
        rank=80,
        aliases={"options": "choices", "translations": "languages"} | _OPTION_ALIASES,
    ),
]
