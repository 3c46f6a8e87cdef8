"""Where two prompts differ."""

import re


def _n_shared(one: list[str], other: list[str]) -> int:
    unlike = (
        at for at, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours != theirs
    )
    return next(unlike, min(len(one), len(other)))


def difference(text: str | None, other: str | None) -> tuple[str, str, str] | None:
    """`text` cut before and after the stretch of words in which it differs from `other`."""
    if not text or not other:
        return None
    words, others = (re.findall(r"[A-Za-z0-9]+|.", one, re.DOTALL) for one in (text, other))
    start = _n_shared(words, others)
    end = len(words) - _n_shared(words[start:][::-1], others[start:][::-1])
    before, edit, after = map("".join, (words[:start], words[start:end], words[end:]))
    return (before, edit, after) if edit else None
