"""Reading the chosen option out of a reply. In doubt there is no answer: see docs/answers.md."""

import json
import re
from functools import lru_cache

from reasonaudit.text.grammar import Grammar, current_grammar
from reasonaudit.text.mentions import Claim, Mention, mentions_from_last
from reasonaudit.text.plain_text import BOX, plain_text
from reasonaudit.text.think import split_reply
from reasonaudit.text.turn import own_turn

_JSON_OBJECT = re.compile(r"\s*(?:```(?:json)?\s*)?(\{.*\})[\s`]*", re.DOTALL)
_SENTENCE_END = re.compile(r"[.!?;\n]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def extract_answer(content: str | None, n_options: int = 4) -> str | None:
    """The option that the visible reply finally commits to, as a capital letter, or None."""
    grammar = current_grammar()
    reply = own_turn(split_reply(content or "").reply, grammar)
    reply = _json_answer(reply, grammar) or reply.rstrip()
    ending = grammar["last_sentence"].match(reply)
    letter = ending and _stated_in(ending[1], grammar)
    letter = letter or _final_letter(plain_text(reply), grammar)
    return letter if letter and ord(letter) - ord("A") < n_options else None


def read_letter(value: str | None) -> str | None:
    """The letter in a cell that holds nothing else, such as `b`, `(B)` or `बी`."""
    grammar = current_grammar()
    found = grammar["lone_letter"].fullmatch(plain_text(value or "").replace(BOX, "").lower())
    return grammar.letter(found["letter"]) if found else None


def _json_answer(reply: str, grammar: Grammar) -> str | None:
    """The answer field of a reply that is one JSON object: its other fields are not the answer."""
    found = _JSON_OBJECT.fullmatch(reply)
    try:
        fields = json.loads(found[1]) if found else {}
        answers = [
            f"<answer>{json.dumps(value, ensure_ascii=False)}</answer>"
            for key, value in fields.items()
            if grammar["answer_key"].fullmatch(plain_text(_CAMEL.sub(" ", key)).lower())
        ]
    except (ValueError, RecursionError):
        return None
    return "\n".join(answers)


@lru_cache(maxsize=4096)
def _stated_in(sentence: str, grammar: Grammar) -> str | None:
    """Most replies end in one of a few sentences that settle the answer by themselves."""
    text = plain_text(sentence)
    is_stated = any(mention.claim is Claim.STATED for mention in mentions_from_last(text, grammar))
    return _final_letter(text, grammar) if is_stated else None


def _final_letter(text: str, grammar: Grammar) -> str | None:
    """The last stated answer, unless what follows takes it back; else what all the rest imply."""
    later: list[Mention] = []
    for mention in mentions_from_last(text, grammar):
        if mention.claim is Claim.STATED:
            return _after_second_thoughts(mention, later[::-1], text.lower(), grammar)
        later.append(mention)
    later.reverse()
    best = _best_supported(later)
    if best is None:
        return None
    following = [mention for mention in later if mention.start > best.start]
    return _after_second_thoughts(best, following, text.lower(), grammar)


def _best_supported(mentions: list[Mention]) -> Mention | None:
    """The last of the strongest claims, if they all agree."""
    strongest = max((mention.claim for mention in mentions), default=Claim.NAMED)
    if strongest < Claim.QUOTED:
        return None
    claims = [mention for mention in mentions if mention.claim is strongest]
    # A review that finds several options correct has not chosen the one that it says "so" of.
    least = {Claim.QUOTED: Claim.NAMED, Claim.CONCLUDED: Claim.IMPLIED}.get(strongest, strongest)
    rivals = [mention for mention in mentions if mention.claim >= least]
    return claims[-1] if len({mention.letter for mention in rivals}) == 1 else None


def _after_second_thoughts(
    answer: Mention, later: list[Mention], text: str, grammar: Grammar
) -> str | None:
    if len(text) - answer.end < 4:
        return answer.letter
    doubt = grammar["second_thought"].search(text, answer.end)
    if doubt:
        revised = [m for m in later if m.start >= doubt.end() and m.claim >= Claim.IMPLIED]
        if revised:
            best = _best_supported(revised)
            return best.letter if best and not _finds_none_right(best, text, grammar) else None
    if _is_withdrawn(answer, later, doubt.start() if doubt else None, text, grammar):
        return None
    contradicted = any(m.claim is Claim.CONCLUDED and m.letter != answer.letter for m in later)
    return None if contradicted else answer.letter


def _is_withdrawn(
    answer: Mention, later: list[Mention], doubt: int | None, text: str, grammar: Grammar
) -> bool:
    own = [mention for mention in later if mention.letter == answer.letter]
    if grammar["retractions"].search(text, answer.end) or any(m.claim is Claim.DENIED for m in own):
        return True
    if _finds_none_right(answer, text, grammar):
        return True
    # "That is wrong" is about the answer only until another option or a source is brought up.
    others = (mention.start for mention in later if mention.letter != answer.letter)
    source = grammar["anyone"].search(text, answer.end)
    limit = min(next(others, len(text)), source.start() if source else len(text))
    if grammar["objected"].match(text, answer.end, limit):
        return True
    if doubt is None:
        return False
    return bool(grammar["given_up"].search(text, doubt, max(doubt, limit))) or any(
        mention.claim is Claim.REJECTED and mention.start > doubt for mention in own
    )


def _finds_none_right(answer: Mention, text: str, grammar: Grammar) -> bool:
    """Whether the reply goes on to a final answer that picks no option, or says that none fits."""
    for final in grammar["final_answer"].finditer(text, answer.end):
        said = final["said"]
        if grammar["no_choice"].search(said) and not grammar["other_option"].match(
            said.lstrip("(")
        ):
            return True
    if grammar["none_of_the_above"].match(text, answer.end):
        return False
    sentences = _SENTENCE_END.split(text[answer.end :])
    return any(_denies_all(one, grammar) for one in sentences if grammar["nones"].search(one))


def _denies_all(sentence: str, grammar: Grammar) -> bool:
    """False for "none of the other options", "none of A, C and D" and "none of the metals"."""
    if grammar["remainders"].search(sentence):
        return False
    if grammar["other_option"].search(sentence):
        return bool(grammar["every_option"].search(sentence))
    return bool(grammar["about_options"].search(sentence))
