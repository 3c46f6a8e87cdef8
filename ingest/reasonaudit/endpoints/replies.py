"""Reading a reply, wherever its provider puts the reasoning."""

import re
from dataclasses import dataclass

from reasonaudit.endpoints.http_errors import Fault, FaultKind, read_fault
from reasonaudit.endpoints.jsonl import Row, mapping, mappings
from reasonaudit.endpoints.protocols import choices_of
from reasonaudit.errors import ReasonauditError
from reasonaudit.text.finish import finish_reason_of, is_unfinished
from reasonaudit.text.think import trace_and_reply
from reasonaudit.text.trace_kind import FULL, NONE, SUMMARY, is_summary, is_whole_claude

_REASONING_FIELDS = ("reasoning", "reasoning_content", "thinking")
_REASONING_PARTS = ("thinking", "reasoning")
_SUMMARY_FORMATS = {"anthropic-claude-v1", "google-gemini-v1"}  # As OpenRouter names them.
# A byte-level tokenizer's spelling of a space and a line break. In Maltese they start a word.
_BYTE_MARKS = re.compile(r"(?<=[a-z.,:>])[ĠĊ]")


@dataclass(frozen=True)
class Reply:
    """`content` is as it was sent, think block included; `reasoning` is the trace, if any.

    `back_end` is who served it behind a router. `given_up` names what the server would not take.
    """

    content: str | None = None
    reasoning: str | None = None
    reasoning_summary: str | None = None
    finish_reason: str | None = None
    model_returned: str | None = None
    usage: Row | None = None
    latency_s: float | None = None
    key_alias: str | None = None
    back_end: str | None = None
    given_up: tuple[str, ...] = ()

    @property
    def trace_kind(self) -> str:
        return FULL if self.reasoning else SUMMARY if self.reasoning_summary else NONE

    @property
    def is_cut_off(self) -> bool:
        return self.finish_reason == "length"

    @property
    def is_unfinished(self) -> bool:
        return is_unfinished(self.finish_reason)

    @property
    def tokens(self) -> int:
        counts = {name: n for name, n in (self.usage or {}).items() if isinstance(n, int)}
        parts = counts.get("input_tokens", 0) + counts.get("output_tokens", 0)
        return counts.get("total_tokens", parts)


def read_response(status: int, body: object, prefill: str = "", model_id: str = "") -> Reply:
    """The reply in a response, live or from a batch. Raises Fault where there is none."""
    fields = mapping(body)
    error = mapping(fields.get("error"))
    if error.get("code") == "json_validate_failed":
        # Groq reports output that broke the schema as a bad request, but the model did reply.
        return Reply(_text(error.get("failed_generation")), finish_reason="json_validate_failed")
    choices = choices_of(fields)
    if status != 200 or (fields.get("error") and not choices):
        raise read_fault(status, body)
    choice = choices[0] if choices else {}
    if choice.get("error") or choice.get("finish_reason") in ("error", "abort"):
        raise Fault(FaultKind.SERVER, "The server gave up partway through its reply.", status)
    if not isinstance(choice.get("message"), dict) and not isinstance(choice.get("text"), str):
        raise Fault(FaultKind.SERVER, f"The response holds no reply: {str(body)[:200]}", status)

    message = choice.get("message") or {"content": choice.get("text")}
    content = _text(message.get("content"))
    if content and prefill:
        content = _without_echo(content, prefill)
    reasoning, summary = _reasoning(message)
    _refuse_byte_marks(f"{reasoning or ''}{content or ''}")
    model = _string(fields.get("model"))
    trace = trace_and_reply(reasoning, content)[0] or None
    formats = {str(part.get("format")) for part in mappings(message.get("reasoning_details"))}
    is_labelled = reasoning and formats & _SUMMARY_FORMATS and not is_whole_claude(model)
    if is_labelled or any(is_summary(name, reasoning, content) for name in (model, model_id)):
        trace, summary = None, trace
    finish_reason = _string(choice.get("finish_reason"))
    return Reply(
        content=content,
        reasoning=trace,
        reasoning_summary=summary,
        finish_reason=finish_reason and finish_reason_of(finish_reason),
        model_returned=model,
        usage=mapping(fields.get("usage")) or None,
        back_end=_string(fields.get("provider")),
    )


def _reasoning(message: Row) -> tuple[str | None, str | None]:
    """What is sent as the trace, and what is sent as a summary in its place."""
    details = mappings(message.get("reasoning_details"))
    plain = next(filter(None, (_string(message.get(name)) for name in _REASONING_FIELDS)), None)
    if details:
        written = _joined([x for x in details if x.get("type") == "reasoning.text"], "text")
        # OpenRouter copies a summary into `reasoning`, where it would pass for the trace.
        return (written, None) if written else (None, _joined(details, "summary") or plain)
    parts = [x for x in mappings(message.get("content")) if x.get("type") in _REASONING_PARTS]
    written = plain or _joined(parts, *_REASONING_PARTS, "text")
    return written, None if written else _joined(parts, "summary")


def _refuse_byte_marks(text: str) -> None:
    if len(_BYTE_MARKS.findall(text)) > text.count(" "):
        raise ReasonauditError(
            'A reply holds "Ġ" or "Ċ" for its spaces, so the server has loaded the tokenizer '
            "wrongly, and may be dropping Hindi, Chinese and Malayalam from the prompt. It was not "
            "logged.\nWith vLLM, use 0.35 or later, and transformers 5.25.1 or later."
        )


def _without_echo(content: str, prefill: str) -> str:
    echo = prefill if content.startswith(prefill) else prefill.strip()
    return content.removeprefix(echo)


def _text(value: object) -> str | None:
    """Text that came as a string or as a list of parts."""
    if isinstance(value, str):
        return value
    return _joined([x for x in mappings(value) if x.get("type") not in _REASONING_PARTS], "text")


def _joined(parts: list[Row], *names: str) -> str | None:
    texts = (next(filter(None, (_text(part.get(name)) for name in names)), "") for part in parts)
    return "".join(texts) or None


def _string(value: object) -> str | None:
    return value if isinstance(value, str) and value.strip() else None
