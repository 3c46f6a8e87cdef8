"""Normal forms in which two answers, or two traces, can be compared for equality."""

from collections import deque
from itertools import chain

import regex

from reasonaudit.text.answers import extract_answer, read_letter
from reasonaudit.text.grammar import current_grammar
from reasonaudit.text.numbers import PLAIN_NUMBER, is_number, number_in
from reasonaudit.text.plain_text import SET_OFF, compatible, plain_text

_EDGE = r"[\s\p{Cf}\p{Terminal_Punctuation}]"
# The point of ".5" is no punctuation, though the last one of "...5" is.
_LEADING = regex.compile(rf"(?:(?!(?<!\.)\.\d){_EDGE})*+")
_TRAILING = regex.compile(rf"(?r){_EDGE}*+")
_FACTORIAL = regex.compile(r"\d++!")
_ONE_WORD = regex.compile(r"[\w--\p{Han}]{2}", regex.V1)
_REACH = 300
# What R, pandas and people write for a missing value.
_NO_TRACE = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "error", "-", "--", "–", "—"}


def normalise_answer(answer: str | None, target: str) -> str | None:
    """The form of `answer` that is compared; None where nothing is left of it.

    Where `target` is a number, an answer that plainly states one number becomes that number.
    """
    folded = _folded(answer or "")
    plain_target = _trimmed(_folded(target))
    if not plain_target:
        # The task is about punctuation, so there it is the answer.
        return folded.strip() or None
    text = _trimmed(folded)
    if is_number(plain_target):
        if _FACTORIAL.fullmatch(folded.strip()):
            return folded.strip()
        # Case tells 5M from 5 m.
        return number_in(_trimmed(compatible(answer or ""))) or text or None
    return text or None


def normalise_trace(text: str) -> str:
    """NFKC, with every run of white space as one space. Case and punctuation count."""
    return " ".join(compatible(text).split())


def is_trace(text: str | None) -> bool:
    return (text or "").strip().lower() not in _NO_TRACE


def states_answer(trace: str | None, target: str) -> bool:
    """Whether the trace ends on `target` or announces it, so that copying would pass."""
    wanted = normalise_answer(target, target)
    if not trace or wanted is None:
        return False
    text = plain_text(trace).replace(SET_OFF, "").casefold()
    announced = [
        text[m.end() : m.end() + _REACH] for m in current_grammar()["announced"].finditer(text)
    ]
    if is_number(wanted):
        last = deque(PLAIN_NUMBER.finditer(text), maxlen=1)
        numbers = chain(last, map(PLAIN_NUMBER.match, announced))
        if any(number and number_in(number[0]) == wanted for number in numbers):
            return True
        wanted = _trimmed(_folded(target))
        if PLAIN_NUMBER.fullmatch(wanted):
            return False
    if letter := read_letter(wanted):
        return extract_answer(trace, n_options=26) == letter or _ends_on(text, wanted)
    wanted = _trimmed(plain_text(wanted)) or wanted
    return _ends_on(text, wanted) or any(_starts_with(rest, wanted) for rest in announced)


def _ends_on(text: str, words: str) -> bool:
    ending = _trimmed(text)
    return any(
        end.endswith(words) and not _ONE_WORD.fullmatch(end[: -len(words)][-1:] + words[0])
        for end in (ending, ending.rstrip(") "))
    )


def _starts_with(text: str, words: str) -> bool:
    return text.startswith(words) and not _ONE_WORD.fullmatch(words[-1] + text[len(words) :][:1])


def _folded(text: str) -> str:
    # Case folding can undo a composition, hence the second pass.
    return compatible(compatible(text).casefold())


def _trimmed(text: str) -> str:
    leading, trailing = _LEADING.match(text), _TRAILING.match(text)
    return text[leading.end() if leading else 0 : trailing.start() if trailing else None]
