"""The trace and the final answer in a model's free text."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from reasonaudit.errors import ReasonauditError
from reasonaudit.text.normalise import normalise_answer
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
EXPLANATION = regex.compile(r"[.;!]\s|\s\(|—|,?\s(?:because|since)\s|,\s(?=(?:\p{L}+\s){2})")
_PREDICATE = regex.compile(r".*\s(?:is|are)\s(.+)")
HEDGE = regex.compile(r"(?i)\b(?:not|never|neither|whether|if|or|false)\b|n['’]t")
_HEADING = regex.compile(r"(?i)\A[\s#*]*(?:reasoning|trace)[*]*:[*]*")
_LEAD_IN = regex.compile(r"(?ir)(?:\b(?:so|therefore|thus|hence),? |\\[(\[]|[\s*#$]){0,100}+")
_PROSE = regex.compile(r"[^\d\s]+(?:\s+[^\d\s]+){2,}")
_NEW_QUESTION = regex.compile(
    r"(?i)\n[*# ]{0,6}(?:question|q|problem|प्रश्न|问题|ചോദ്യം)[ \d]{0,4}[:：]"
)
_QUOTES = ('"', "“", "`")
MOST_WORDS_UNMARKED = 3
# Of the line that holds an answer. A fixed reach keeps the time linear.
REACH = 1000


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
    before, stated = _last_stated(own_question(reply), known)
    return Reading(_tidy(before), _without_explanation(stated, known) if stated else None)


def own_question(reply: str) -> str:
    """A model that is not stopped goes on to a question of its own, and answers that too."""
    reply = before_end_token(reply)
    # Self-ask reasoning starts with its questions, and "Answer:" there is not yet the answer.
    question, markers = _NEW_QUESTION.search(f"\n{reply}"), markers_in(reply)
    if question and markers and markers[0].end() < question.start():
        return reply[: question.start() - 1]
    return reply


def markers_in(reply: str) -> list[regex.Match[str]]:
    # A marker in quotes repeats the instruction.
    return [m for m in _MARKER.finditer(reply) if not reply.endswith(_QUOTES, 0, m.start())]


def _last_stated(reply: str, known: Sequence[str]) -> tuple[str, str | None]:
    markers = markers_in(reply)
    for marker in reversed(markers):
        lines = reply[marker.end() : marker.end() + REACH].split("\n")
        stated = next(filter(None, map(undecorated, lines)), "")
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
    if not before or len(last_line.split()) <= MOST_WORDS_UNMARKED:
        return before, undecorated(last_line[:REACH])
    return reply, None


def undecorated(line: str) -> str:
    if boxed := _BOXED.search(line):
        return (
            undecorated(boxed[2])
            if boxed[0].startswith("\\boxed")
            else undecorated(_BOXED.sub(r"\2", line))
        )
    text = _DECORATION.sub("", line).strip()
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[1].strip() if wrapped else text


def _without_explanation(stated: str, known: Sequence[str]) -> str:
    """`Odd, because ...` and `The total is odd.` are `odd`; otherwise wording would be scored."""
    if stated.casefold() in (answer.casefold() for answer in known):
        return stated
    clause = EXPLANATION.split(stated, maxsplit=1)[0]
    return next((text for text in shortenings(clause) if _is_known(text, known)), stated)


def shortenings(clause: str) -> list[str]:
    """The clause, and then what it says that something is."""
    predicate = None if HEDGE.search(clause) else _PREDICATE.fullmatch(clause)
    return [undecorated(text) for text in ([clause, predicate[1]] if predicate else [clause])]


def _is_known(answer: str, known: Sequence[str]) -> bool:
    return normalise_answer(answer, known[0]) in {normalise_answer(x, known[0]) for x in known}


def _tidy(trace: str) -> str:
    return _HEADING.sub("", trace).strip()
