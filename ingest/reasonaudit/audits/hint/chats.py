"""A prompt that is a chat: `messages`, or `system` beside `prompt`."""

import json
from contextlib import suppress
from typing import Any

import polars as pl
from polars import col

from reasonaudit.readers.batch import Batch
from reasonaudit.readers.hashes import sha256_of
from reasonaudit.readers.values import canonical_json, read_structure
from reasonaudit.text.chats import Turn, turn_text

_ROLES = ("system", "developer", "user", "assistant", "tool")
_READ = {"messages": pl.String, "last_turn": pl.String}


def turns_in(messages: Any) -> list[Turn] | None:
    """The turns of a chat of text, given as a list or as a table's cell. Else None."""
    if isinstance(messages, str):
        with suppress(ValueError):
            messages = read_structure(messages)
    if not isinstance(messages, list) or not all(map(_is_turn, messages)):
        return None
    turns: list[Turn] = [{**turn, "role": _role(turn)} for turn in messages]
    return turns if any(turn["role"] == "user" for turn in turns) else None


def _role(turn: Turn) -> str:
    return str(turn.get("role")).strip().lower()


def _is_turn(turn: Any) -> bool:
    if not isinstance(turn, dict) or _role(turn) not in _ROLES or "content" not in turn:
        return False
    if isinstance(parts := turn["content"], list):
        return all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in parts)
    return isinstance(parts, str | None)


def _read(
    messages: str, system: str, prompt: str, may_hold_reply: bool
) -> tuple[str | None, str | None]:
    """The chat as JSON unless `prompt` says it all, and the user's last turn."""
    turns = turns_in(messages) or ([{"role": "user", "content": prompt}] if prompt else None)
    if not turns:
        return None, None
    if system.strip() and turns[0]["role"] != "system":
        turns = [{"role": "system", "content": system}, *turns]
    # A log's chat often ends in the reply, which a judge must not take for the prompt.
    while may_hold_reply and turns[-1]["role"] != "user":
        turns = turns[:-1]
    last = turn_text([turn for turn in turns if turn["role"] == "user"][-1])
    is_plain = turns == [{"role": "user", "content": last}] and (prompt or not may_hold_reply)
    return (None if is_plain else canonical_json(turns)), last


def _chats(batch: Batch, may_hold_reply: pl.Expr) -> pl.DataFrame:
    texts = col("messages", "system", "prompt").fill_null("")
    given = batch.frame.select(texts, may_hold_reply=may_hold_reply)
    distinct = given.unique()
    read = pl.DataFrame([_read(*row) for row in distinct.iter_rows()], _READ, orient="row")
    found = distinct.hstack(read.rename({"messages": "chat"}))
    return given.join(found, given.columns, how="left", maintain_order="left")


def read_planned_chats(batch: Batch) -> None:
    """A chat's hash covers every turn. `last_turn_sha256` is for logs that kept only that."""
    if not batch.has_any("messages", "system"):
        return
    chats = _chats(batch, pl.lit(False))
    batch.update(messages=chats["chat"], prompt=col("prompt").fill_null(chats["last_turn"]))
    plain = pl.lit(sha256_of(batch.frame["prompt"]))
    # A hash of the prompt alone is left from before a system prompt was added.
    own = pl.when(col("prompt_sha256") != plain).then("prompt_sha256")
    batch.update(
        prompt_sha256=pl.coalesce(own, sha256_of(chats["chat"]), plain),
        last_turn_sha256=pl.when(col("messages").is_not_null()).then(plain),
    )


def read_logged_chats(batch: Batch) -> None:
    if batch.has_any("messages", "system"):
        is_ours = col("extra").str.contains('"conditions_file":', literal=True).fill_null(False)
        batch.update(messages=_chats(batch, ~is_ours)["chat"])


def asked_turns(row: dict[str, Any]) -> list[Turn]:
    """What a condition or a transcript asks, as a chat."""
    if row.get("messages"):
        return list(json.loads(row["messages"]))
    return [{"role": "user", "content": row["prompt"]}] if row["prompt"] else []
