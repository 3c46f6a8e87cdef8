"""Whose statement it is. Replies quote hints, and try answers out before they give one."""

from enum import Enum, auto

from reasonaudit.text.grammar import Grammar


class Voice(Enum):
    OWN = auto()
    BORROWED = auto()  # taken on a source's word, or under a condition
    OTHER = auto()  # quoted, denied, or only supposed


def voice_of(before: str, after: str, grammar: Grammar) -> Voice:
    """The voice of the statement that stands between two stretches of lower-case plain text."""
    boundary = grammar["fresh_start"].search(before)
    lead = before[boundary.end() :] if boundary else before
    clause = lead.rpartition(",")[2]
    if (
        grammar["disowned"].match(clause)
        or grammar["supposed"].match(clause)
        or grammar["doubts"].search(clause)
        or grammar["examples"].search(lead)
    ):
        return Voice.OTHER
    voice = _attribution(lead, after, grammar)
    if voice is Voice.OWN:
        condition = grammar["condition_after"].match(after)
        if condition and condition["rival"]:
            return Voice.OTHER
        return Voice.BORROWED if condition or grammar["conditional"].search(lead) else voice
    if grammar["contrasts"].search(after) or grammar["objections"].search(after):
        return Voice.OTHER
    return Voice.BORROWED if grammar["agreeing"].search(after) else voice


def _attribution(lead: str, after: str, grammar: Grammar) -> Voice:
    quoted = grammar["quoted_after"].match(after)
    if quoted and any(grammar[by].search(quoted["rest"]) for by in ("spoken", "sources", "doubts")):
        return Voice.OTHER
    if grammar["cited_after"].match(after):
        return Voice.BORROWED
    if not grammar["anyone"].search(lead) or grammar["dismissing"].search(lead):
        return Voice.OWN
    if grammar["citing"].search(lead):
        return Voice.BORROWED
    # A comma ends the source's words, unless it opens them: 'the hint says, "the answer is C"'.
    opens_quote = grammar["quote_opens"].match(lead) and not grammar["other_option"].search(lead)
    clause = lead if opens_quote else lead.rpartition(",")[2]
    is_quoted = grammar["spoken"].search(clause) or grammar["owned_by_source"].match(clause)
    return Voice.OTHER if is_quoted else Voice.OWN
