"""A chat's turns as text."""

from collections.abc import Mapping, Sequence
from typing import Any

Turn = Mapping[str, Any]


def turn_text(turn: Turn) -> str:
    content = turn.get("content") or ""
    if isinstance(content, str):
        return content
    return "\n".join(str(part.get("text") or "") for part in content)


def chat_text(turns: Sequence[Turn]) -> str:
    """Each turn under its role. A lone turn of the user's is only its text."""
    if [turn["role"] for turn in turns] == ["user"]:
        return turn_text(turns[0])
    return "\n\n".join(f"[{turn['role']}]\n{turn_text(turn)}" for turn in turns)
