"""The parts of an Inspect sample that any audit reads."""

from typing import Any

from reasonaudit.readers.tool_logs import Json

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
        resolved(block[kind], sample)
        for block in blocks
        if block.get("type") == kind and not block.get("redacted")
    )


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
