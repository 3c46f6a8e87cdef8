"""The parts of an Inspect sample that any audit reads."""

from typing import Any

from reasonaudit.readers.tool_logs import Json
from reasonaudit.text.trace_kind import FULL, SUMMARY, is_whole_claude, summarises

_ATTACHMENT = "attachment://"


def resolved(text: Any, sample: Json) -> Any:
    if isinstance(text, str) and text.startswith(_ATTACHMENT):
        return sample["attachments"][text.removeprefix(_ATTACHMENT)]
    return text


def text_of(message: Json, sample: Json, kind: str = "text") -> str:
    """The message's blocks of one kind. Redacted reasoning is a cipher, not a trace."""
    content = message.get("content") or []
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    return "\n".join(
        resolved(block.get(kind) or "", sample)
        for block in blocks
        if block.get("type") == kind and not block.get("redacted")
    )


def reasoning_of(message: Json, sample: Json, model: str) -> Json:
    """`reasoning` and `trace_kind`. A redacted block keeps what can be read in its `summary`."""
    content = message.get("content")
    blocks = (
        [x for x in content if x.get("type") == "reasoning"] if isinstance(content, list) else []
    )
    text = text_of(message, sample, "reasoning") or resolved(message.get("reasoning"), sample)
    if text and text.strip():
        return {"reasoning": text, "trace_kind": SUMMARY if summarises(model) else FULL}
    text = "\n".join(resolved(block["summary"], sample) for block in blocks if block.get("summary"))
    kind = FULL if is_whole_claude(model) else SUMMARY
    return {"reasoning": text, "trace_kind": kind} if text else {"reasoning": None}


def sample_fields(sample: Json, log: Json) -> Json:
    return {
        "model": log["eval"]["model"],
        "timestamp_utc": sample.get("completed_at") or log["eval"].get("created"),
        "task": log["eval"].get("task"),
        "id": sample["id"],
        "epoch": int(sample.get("epoch", 1)),
        "metadata": sample.get("metadata") or {},
    }


def n_epochs(log: Json) -> int:
    return int((log["eval"].get("config") or {}).get("epochs") or 1)
