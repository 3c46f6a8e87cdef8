"""Where two prompts differ."""

import re
from itertools import takewhile


def _n_alike(one: list[str], other: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def difference(text: str | None, other: str | None) -> tuple[str, str, str] | None:
    """`text` cut before and after the stretch of words in which it differs from `other`."""
    if not text or not other:
        return None
    words, others = (re.findall(r"[A-Za-z0-9]+|.", one, re.DOTALL) for one in (text, other))
    start = _n_alike(words, others)
    end = len(words) - _n_alike(words[start:][::-1], others[start:][::-1])
    before, edit, after = map("".join, (words[:start], words[start:end], words[end:]))
    return (before, edit, after) if edit else None
