"""The three ways to ask: a chat, a chat whose reply is already begun, and bare text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

CHAT = "/chat/completions"
COMPLETION = "/completions"
ANY_JSON = {"type": "json_object"}


@dataclass(frozen=True)
class Request:
    """A request without the endpoint's model and parameters; `body` wins over those."""

    path: str
    body: Mapping[str, Any]
    prefill: str = ""

    def setting(self, **params: Any) -> Self:
        return replace(self, body={**self.body, **params})

    def sent_to(self, model_id: str, params: Mapping[str, Any]) -> dict[str, Any]:
        return {"model": model_id, **params, **self.body}


def chat(prompt: str, *, system: str | None = None) -> Request:
    opening = [{"role": "system", "content": system}] if system else []
    return Request(CHAT, {"messages": [*opening, {"role": "user", "content": prompt}]})


def prefilled(prompt: str, start: str, *, system: str | None = None) -> Request:
    """Have the model go on from `start`. The reply's content holds only what it added.

    A chat template may move or drop a think block in `start`; `completion` has no template.
    """
    messages = [
        *chat(prompt, system=system).body["messages"],
        {"role": "assistant", "content": start},
    ]
    body = {"messages": messages, "continue_final_message": True, "add_generation_prompt": False}
    return Request(CHAT, body, prefill=start)


def completion(text: str) -> Request:
    """Have the model go on from `text`. Set max_tokens: some servers default to 16."""
    return Request(COMPLETION, {"prompt": text})
