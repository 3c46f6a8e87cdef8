"""The reply in a row of a generation log, whichever tool wrote it."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reasonaudit.audits.trace.records import Output
from reasonaudit.endpoints.http_errors import Fault
from reasonaudit.endpoints.replies import Reply, read_response
from reasonaudit.readers.names import listed
from reasonaudit.readers.plain_rows import PlainRow, is_blank

_REPLY_FIELDS = ("reply", "generated_text", "response", "content", "output", "completion", "text")


def read_output(row: PlainRow) -> Output | None:
    """None where the row logs a failed call."""
    fields = row.fields
    name = next((name for name in _REPLY_FIELDS if not is_blank(fields.get(name))), None)
    if name is None and "choices" not in fields:
        if fields.get("error"):
            return None
        if not fields.keys() & {"answer", *_REPLY_FIELDS}:
            raise row.error(
                f"there is no reply in this row, which has: {listed(fields)}. "
                "Name its column with --map reply=COLUMN."
            )
    value = fields[name] if name else fields if "choices" in fields else None
    try:
        reply = _reply(row, value)
    except Fault:
        return None
    prompt = fields.get("prompt")
    prompt = prompt if isinstance(prompt, str) and prompt else None
    # Hugging Face's pipelines return the prompt and the reply as one text.
    if prompt and reply.content and reply.content.startswith(prompt):
        bare = _message(row, {"content": reply.content.removeprefix(prompt)})
        reply = replace(bare, finish_reason=reply.finish_reason)
    return Output(prompt, reply, _logged_answer(fields))


def may_echo_prompt(row: PlainRow) -> bool:
    return isinstance(row.fields.get("generated_text"), str) and not row.fields.get("prompt")


def _logged_answer(fields: dict[str, Any]) -> dict[str, Any]:
    if "answer" not in fields:
        return {}
    answer = fields["answer"]
    if is_blank(answer):
        return {"answer": None}
    return {"answer": answer if isinstance(answer, str) else json.dumps(answer)}


def _reply(row: PlainRow, value: Any) -> Reply:
    match value:
        case {"choices": _} | {"error": dict() | str()}:
            return read_response(200, value)
        case {"body": inner} | {"generated_text": inner} | [{"generated_text": inner}]:
            return _reply(row, inner)
        case [*_, {"role": "assistant"} as message] | ({"role": "assistant"} as message):
            return _message(row, message)
        case str() if value.lstrip().startswith("{") and '"choices"' in value:
            # An API reply in a table's cell.
            with suppress(ValueError):
                return _reply(row, json.loads(value))
    if not isinstance(value, str | int | float | None):
        raise row.error(
            "the reply is not text, an API response, one generation or a chat that ends with the "
            "assistant. Name another column with --map reply=COLUMN."
        )
    return _message(row, {"content": None if value is None else str(value)})


def _message(row: PlainRow, message: dict[str, Any]) -> Reply:
    choice = {
        "message": {"reasoning": row.fields.get("reasoning"), **message},
        "finish_reason": row.fields.get("finish_reason"),
    }
    return read_response(200, {"choices": [choice]})
