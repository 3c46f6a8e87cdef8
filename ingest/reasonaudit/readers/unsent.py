"""What a row may ask of a model that a runner, which sends one text, would leave out."""

from collections.abc import Mapping
from contextlib import suppress

from reasonaudit.readers.names import field_name
from reasonaudit.readers.values import read_structure

_MORE_PROMPT = "system system_prompt system_message system_instruction developer messages prefill"
_REMEDIES = {
    **dict.fromkeys(_MORE_PROMPT.split(), 'Put its text in "prompt"'),
    **dict.fromkeys(
        ("image", "images", "image_url"), "Only text can be sent, so leave the row out"
    ),
    **dict.fromkeys(
        ("params", "temperature", "top_p", "max_tokens", "reasoning_effort", "tools"),
        "Remove it and pass --param for the whole run",
    ),
}
PROMPT_PARTS = frozenset(_MORE_PROMPT.split())


def unsent_problem(fields: Mapping[str, object], *, takes_chats: bool = False) -> str | None:
    """Why the model would not be asked what this row says, if it would not."""
    remedies = _REMEDIES
    if takes_chats:
        remedies = remedies | dict.fromkeys(PROMPT_PARTS, 'Put it in "system" or "messages"')
        del remedies["system"], remedies["messages"]
    for key, value in fields.items():
        name = field_name(key)
        if name in remedies and value not in (None, "", [], {}):
            return (
                f'"{key}" would not be sent to the model. {remedies[name]}, or rename the field '
                "if it is only a note."
            )
        if name in ("prompt", "shortcut_flipped_prompt") and _is_structure(value):
            return (
                f'"{key}" is a list or an object, but is sent as the text of one user message. '
                + ('Put a chat in "messages".' if takes_chats else "Write it as one text.")
            )
    return None


def _is_structure(value: object) -> bool:
    """A table's cell holds a chat as text. Any other text is a prompt, even if it is JSON."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError):
            turns = read_structure(value)
            return any(isinstance(turn, dict) and "role" in turn for turn in turns)
    return isinstance(value, list | dict)
