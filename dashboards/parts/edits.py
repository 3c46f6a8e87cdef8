"""Where two prompts differ."""

import re
from os.path import commonprefix


def difference(text: str | None, other: str | None) -> tuple[str, str, str] | None:
    """`text` cut before and after the stretch of words in which it differs from `other`."""
    if not text or not other:
        return None
    words, others = (re.findall(r"[A-Za-z0-9]+|.", one, re.DOTALL) for one in (text, other))
    start = len(commonprefix([words, others]))
    end = len(words) - len(commonprefix([words[start:][::-1], others[start:][::-1]]))
    before, edit, after = map("".join, (words[:start], words[start:end], words[end:]))
    return (before, edit, after) if edit else None
