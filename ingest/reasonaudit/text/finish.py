"""Why a reply ended."""

import re

_CUT_OFF = "length|max.*tokens?|token_?limit|^limit$|context_window"
# Providers have many words for the cap, a filter and an error. The macro `stopped_by` has the same.
UNFINISHED = (
    _CUT_OFF
    + "|filter|safety|refus|block|prohibit|recitation|spii|guardrail|sensitive|toxic|moderat"
    "|error|abort|cancel|fail|time_?out|insufficient|interrupt|incomplete"
)


def finish_reason_of(word: str) -> str:
    """In lower case, and `length` for every provider's word for running out of tokens."""
    # Google's SDK prints its enum with the class's name.
    word = word.lower().removeprefix("finishreason.")
    return "length" if re.search(_CUT_OFF, word) else word


def is_unfinished(finish_reason: str | None) -> bool:
    """Whether the token cap, a filter or an error ended the reply before the model did."""
    return bool(re.search(UNFINISHED, finish_reason_of(finish_reason or "")))
