"""Reading a reply, wherever its provider puts the reasoning."""

from dataclasses import dataclass
from typing import Any

from reasonaudit.endpoints.http_errors import Fault, FaultKind, read_fault
from reasonaudit.text.finish import finish_reason_of, is_unfinished
from reasonaudit.text.think import trace_and_reply

_REASONING_FIELDS = ("reasoning", "reasoning_content", "thinking")


@dataclass(frozen=True)
class Reply:
    """`content` is as it was sent, think block included; `reasoning` is the trace, if any."""

    content: str | None = None
    reasoning: str | None = None
    reasoning_summary: str | None = None
    finish_reason: str | None = None
    model_returned: str | None = None
    usage: dict[str, Any] | None = None
    latency_s: float | None = None
    key_alias: str | None = None

    @property
    def is_cut_off(self) -> bool:
        return self.finish_reason == "length"

    @property
    def is_unfinished(self) -> bool:
        return is_unfinished(self.finish_reason)

    @property
    def tokens(self) -> int:
        total = (self.usage or {}).get("total_tokens")
        return total if isinstance(total, int) else 0


def read_response(status: int, body: object, prefill: str = "") -> Reply:
    """The reply in a response, live or from a batch. Raises Fault where there is none."""
    fields = _mapping(body)
    error = _mapping(fields.get("error"))
    if error.get("code") == "json_validate_failed":
        # Groq reports output that broke the schema as a bad request, but the model did reply.
        return Reply(_text(error.get("failed_generation")), finish_reason="json_validate_failed")
    choices = _mappings(fields.get("choices"))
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
    finish_reason = _string(choice.get("finish_reason"))
    return Reply(
        content=content,
        reasoning=trace_and_reply(reasoning, content)[0] or None,
        reasoning_summary=summary,
        finish_reason=finish_reason and finish_reason_of(finish_reason),
        model_returned=_string(fields.get("model")),
        usage=_mapping(fields.get("usage")) or None,
    )


def _reasoning(message: dict[str, Any]) -> tuple[str | None, str | None]:
    """The trace, and the summary that some providers send in its place."""
    details = _mappings(message.get("reasoning_details"))
    plain = next(filter(None, (_string(message.get(name)) for name in _REASONING_FIELDS)), None)
    if details:
        written = _joined(
            [part for part in details if part.get("type") == "reasoning.text"], "text"
        )
        # OpenRouter copies a summary into `reasoning`, where it would pass for the trace.
        return (written, None) if written else (None, _joined(details, "summary") or plain)
    return plain or _joined(_mappings(message.get("content")), "thinking"), None


def _without_echo(content: str, prefill: str) -> str:
    echo = prefill if content.startswith(prefill) else prefill.strip()
    return content.removeprefix(echo)


def _text(value: object) -> str | None:
    """Text that came as a string or as a list of parts."""
    return value if isinstance(value, str) else _joined(_mappings(value), "text")


def _joined(parts: list[dict[str, Any]], name: str) -> str | None:
    return "".join(_text(part.get(name)) or "" for part in parts) or None


def _string(value: object) -> str | None:
    return value if isinstance(value, str) and value.strip() else None


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _mappings(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
