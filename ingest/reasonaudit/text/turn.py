"""Where a model's answer ends. One that is not stopped goes on to a question of its own."""

import re

import regex

from reasonaudit.text.grammar import Grammar
from reasonaudit.text.mentions import Claim, mentions_from_last
from reasonaudit.text.plain_text import plain_text

_END_OF_TURN = re.compile(
    r"""</s>|<(?:eos|eoa|extra_id_1|end_of_turn|turn\|)>
    |<[|｜](?:im_end|eot(?:_id)?|return|user|end.?of.?(?:text|sentence|turn)\w{0,6})[|｜]>""",
    re.IGNORECASE | re.VERBOSE,
)
_REACH = 600
_LONGEST_PREFACE = 200
_WORD = re.compile(r"\w")


def before_end_token(reply: str) -> str:
    for token in _END_OF_TURN.finditer(reply):
        if _WORD.search(reply, 0, token.start()) and not reply.startswith("`", token.end()):
            return reply[: token.start()]
    return reply


def own_turn(reply: str, grammar: Grammar) -> str:
    """The reply up to its end token, or up to a new question."""
    reply = before_end_token(reply)
    start = 0
    for question in grammar["new_question"].finditer(reply.replace("İ", "I").lower()):
        if _is_new(question, plain_text(reply[start : question.start()]), grammar):
            return reply[: question.start()]
        start = question.start()
    return reply


def _is_new(question: regex.Match[str], before: str, grammar: Grammar) -> bool:
    """False where the model restates the question that it was asked, or asks itself one."""
    text, start = question.string, question.start()
    has_options = bool(grammar["with_options"].match(text, start))
    if not has_options and not text.startswith("\n", start):
        return False
    is_plainly_one = has_options and bool(question["heading"])
    enough = Claim.IMPLIED if is_plainly_one else Claim.CONCLUDED
    answer = next((m for m in mentions_from_last(before, grammar) if m.claim >= enough), None)
    lower = before.lower()
    if answer:
        # Without a heading, it may be a second look at the options.
        ahead = "" if question["heading"] else text[start : start + _REACH]
        return not grammar["second_thought"].search(lower[answer.end :] + ahead)
    if not (is_plainly_one and before) or grammar["introduces"].search(lower.rpartition("\n")[2]):
        return False
    # A restated question comes early, and working follows it.
    return len(before) > _LONGEST_PREFACE or bool(grammar["answered_at_once"].match(text, start))
