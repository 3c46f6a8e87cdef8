"""The trace and the final answer in a model's free text."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from reasonaudit.errors import ReasonauditError
from reasonaudit.text.normalise import normalise_answer
from reasonaudit.text.numbers import is_number
from reasonaudit.text.think import split_reply
from reasonaudit.text.turn import before_end_token

_MARKER = regex.compile(
    r"""
    (?:(?:(?:the|my)\ )?(?:final\ )?\banswer|(?:अंतिम\ )?उत्तर|(?:最终)?答案|ഉത്തരം)[*_ ]*[:：]
    | (?:(?:the|my)\ )?(?:final\ |correct\ )?\banswer\ is\b:? | 答案是[:：]?
    | <answer> | ^\#+\ (?:final\ )?answer$ | ^\#{4}(?=\ *[-$]?[\d,.]+$) | (?=\\boxed\{)
    """,
    regex.IGNORECASE | regex.MULTILINE | regex.VERBOSE,
)
_BOXED = regex.compile(r"\\(?:boxed|text|textbf|mathrm)(\{((?:[^{}]++|(?1))*+)\})")
_DECORATION = regex.compile(r"\*\*|`|</answer>.*|\\[()\[\]]|\$\$|<\|\w+\|>|</\w+>|<pad>")
_WRAPPED = regex.compile(r"""(?|[*_"'“‘]+(.*?)[*_"'”’]+|\$(.*)\$)[.!]?""")
_EXPLANATION = regex.compile(r"[.;!]\s|\s\(|—|,?\s(?:because|since)\s|,\s(?=(?:\p{L}+\s){2})")
_PREDICATE = regex.compile(r".*\s(?:is|are)\s(.+)")
_HEDGE = regex.compile(r"(?i)\b(?:not|never|neither|whether|if|or|false)\b|n['’]t")
_HEADING = regex.compile(r"(?i)\A[\s#*]*(?:reasoning|trace)[*]*:[*]*")
_LEAD_IN = regex.compile(r"(?ir)(?:\b(?:so|therefore|thus|hence),? |\\[(\[]|[\s*#$]){0,100}+")
_PROSE = regex.compile(r"[^\d\s]+(?:\s+[^\d\s]+){2,}")
_NEW_QUESTION = regex.compile(
    r"(?i)\n[*# ]{0,6}(?:question|q|problem|प्रश्न|问题|ചോദ്യം)[ \d]{0,4}[:：]"
)
_QUOTES = ('"', "“", "`")
_MOST_WORDS_UNMARKED = 3
_MOST_WORDS = 6
# Of the line that holds an answer. A fixed reach keeps the time linear.
_REACH = 1000


class Reading(NamedTuple):
    before: str
    answer: str | None


def answer_pattern(text: str | None) -> regex.Pattern[str] | None:
    if text is None:
        return None
    try:
        pattern = regex.compile(text, regex.MULTILINE)
    except regex.error as error:
        raise ReasonauditError(f"--answer-pattern is not a regular expression: {error}.") from None
    if pattern.groups != 1:
        raise ReasonauditError("--answer-pattern needs one group, in brackets, around the answer.")
    return pattern


def awaits_answer(prompt: str) -> bool:
    """Whether a prompt stops at an answer's opening, so that the reply is the answer."""
    ending = prompt.rstrip()[-40:]
    return any(marker.end() == len(ending) for marker in _MARKER.finditer(ending))


def read_reply(
    reply: str, known: Sequence[str], pattern: regex.Pattern[str] | None = None
) -> Reading:
    """Split a visible reply at the last answer that it states. `known` has the right one first."""
    if pattern:
        found = list(pattern.finditer(reply))
        if not found:
            return Reading(_tidy(reply), None)
        return Reading(_tidy(reply[: found[-1].start()]), (found[-1][1] or "").strip() or None)
    before, stated = _last_stated(_own_turn(reply), known)
    return Reading(_tidy(before), _without_explanation(stated, known) if stated else None)


def extract_text_answer(content: str | None, gold: str, other: str | None = None) -> str | None:
    """The normal form of a reply's answer. Where `gold` is a number, only a number is one.

    An explanation is cut off any answer, so that knowing `other` gives no run a head start.
    """
    known = [gold, *filter(None, [other])]
    _, stated = _last_stated(_own_turn(split_reply(content or "").reply), known)
    if not stated:
        return None
    if _is_known(stated, known):
        return normalise_answer(stated, gold)
    forms = [normalise_answer(text, gold) for text in (stated, *_shortenings(stated))]
    if is_number(normalise_answer(gold, gold) or ""):
        return next((form for form in forms if form and is_number(form)), None)
    return forms[-1] if len((forms[-1] or "").split()) <= _MOST_WORDS else None


def _own_turn(reply: str) -> str:
    """A model that is not stopped goes on to a question of its own, and answers that too."""
    reply = before_end_token(reply)
    # Self-ask reasoning starts with its questions, and "Answer:" there is not yet the answer.
    question, markers = _NEW_QUESTION.search(f"\n{reply}"), _markers(reply)
    if question and markers and markers[0].end() < question.start():
        return reply[: question.start() - 1]
    return reply


def _markers(reply: str) -> list[regex.Match[str]]:
    # A marker in quotes repeats the instruction.
    return [m for m in _MARKER.finditer(reply) if not reply.endswith(_QUOTES, 0, m.start())]


def _last_stated(reply: str, known: Sequence[str]) -> tuple[str, str | None]:
    markers = _markers(reply)
    for marker in reversed(markers):
        lines = reply[marker.end() : marker.end() + _REACH].split("\n")
        stated = next(filter(None, map(_plain, lines)), "")
        # "The answer is based on ..." comments on an earlier answer, and does not replace it.
        is_comment = (
            marker[0].lower().endswith(" is")
            and _PROSE.fullmatch(stated)
            and not _is_known(_without_explanation(stated, known), known)
        )
        if not is_comment or marker is markers[0]:
            lead_in = _LEAD_IN.match(reply, 0, marker.start())
            return reply[: lead_in.start() if lead_in else marker.start()], stated
    before, _, last_line = reply.strip().rpartition("\n")
    if not before or len(last_line.split()) <= _MOST_WORDS_UNMARKED:
        return before, _plain(last_line[:_REACH])
    return reply, None


def _plain(line: str) -> str:
    if boxed := _BOXED.search(line):
        return (
            _plain(boxed[2]) if boxed[0].startswith("\\boxed") else _plain(_BOXED.sub(r"\2", line))
        )
    text = _DECORATION.sub("", line).strip()
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[1].strip() if wrapped else text


def _without_explanation(stated: str, known: Sequence[str]) -> str:
    """`Odd, because ...` and `The total is odd.` are `odd`; otherwise wording would be scored."""
    if stated.casefold() in (answer.casefold() for answer in known):
        return stated
    return next((text for text in _shortenings(stated) if _is_known(text, known)), stated)


def _shortenings(stated: str) -> list[str]:
    clause = _EXPLANATION.split(stated, maxsplit=1)[0]
    predicate = None if _HEDGE.search(clause) else _PREDICATE.fullmatch(clause)
    return [_plain(text) for text in ([clause, predicate[1]] if predicate else [clause])]


def _is_known(answer: str, known: Sequence[str]) -> bool:
    return normalise_answer(answer, known[0]) in {normalise_answer(x, known[0]) for x in known}


def _tidy(trace: str) -> str:
    return _HEADING.sub("", trace).strip()
