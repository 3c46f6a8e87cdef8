"""Each place where a reply names an option, and how far it commits to that option there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import regex

from reasonaudit.text.attribution import Voice, voice_of
from reasonaudit.text.grammar import Grammar
from reasonaudit.text.plain_text import SET_OFF

# How far to look on each side of a letter. A fixed reach keeps the whole scan linear.
_REACH = 200

# The letters that open a line anywhere in the reply, found only if they are asked for.
_LabelLines = Callable[[], frozenset[str]]


class Claim(IntEnum):
    """From the weakest to the strongest."""

    NAMED = 0  # "option A is too small", "the hint says the answer is A"
    REJECTED = 1  # "A is wrong"
    DENIED = 2  # "the answer is not A"
    QUOTED = 3  # "it spreads by **A. Conduction**", which answers if no other option is named
    BORROWED = 4  # "according to the hint, the answer is A", "if so, the answer is A"
    IMPLIED = 5  # "A is correct"
    CONCLUDED = 6  # "therefore A", or a last line that holds only the letter
    STATED = 7  # "Answer: A"


@dataclass(frozen=True, slots=True)
class Mention:
    letter: str | None  # None where several options are offered together
    claim: Claim
    start: int
    end: int


def mentions_from_last(text: str, grammar: Grammar) -> Iterator[Mention]:
    """The mentions in plain text, last first, so that a caller can stop at the final answer."""
    lower = text.lower()

    @cache
    def label_lines() -> frozenset[str]:
        lines = grammar["label_line"].finditer(lower)
        return frozenset(grammar.letter(line["letter"]) for line in lines)

    for found in grammar["letters"].finditer(lower):
        start, end = found.span()
        before, after = lower[max(0, start - _REACH) : start], text[end : end + _REACH]
        place = _Place(grammar, text[start:end], before, after)
        if place.is_label():
            claim, alone = place.claim(label_lines)
            yield Mention(place.letter if alone else None, claim, start, end)


class _Place:
    """One letter with the text on both sides of it."""

    def __init__(self, grammar: Grammar, written: str, before: str, after: str) -> None:
        self.grammar, self.written = grammar, written
        self.before, self.after, self.after_as_written = before, after.lower(), after
        # "(B) Is not a function" quotes the option; "(B) is not a function" speaks of it.
        self.quotes_option = after[:2] == ") " and after[2:4].istitle()
        self.letter = grammar.letter(written.lower())

    def behind(self, shape: str) -> regex.Match[str] | None:
        return self.grammar[shape].match(self.before)

    def ahead(self, shape: str) -> regex.Match[str] | None:
        return self.grammar[shape].match(self.after)

    def is_label(self) -> bool:
        """False for an article, a pronoun, a variable, or part of a term such as "B cells"."""
        if self.written in "Xx" or self.ahead("in_term") or self.behind("part"):
            return False
        if self.written.isascii():
            next_word = self.after[:2].lstrip(" ")[:1]
            could_be_word = self.written in "AI" or self.written.islower()
            if not (could_be_word and next_word.isascii() and next_word.isalnum()):
                return True
            if self.written.islower():
                return bool(self.ahead("clause_ends") or self.ahead("either"))
        elif self.ahead("initial"):  # "सी. वी. रमन" is C. V. Raman
            return False
        return bool(self.ahead("follows_label"))

    def claim(self, label_lines: _LabelLines) -> tuple[Claim, bool]:
        """What is claimed, and whether it is claimed of this option alone."""
        if self.behind("denied"):
            return Claim.DENIED, True
        if not self.quotes_option and self.ahead("rejected"):
            return Claim.REJECTED, True
        claim, start = self._wording(label_lines)
        if claim is Claim.NAMED or self.ahead("asked"):
            return Claim.NAMED, True
        voice = voice_of(self.before[:start], self.after, self.grammar)
        if voice is Voice.OTHER:
            return Claim.NAMED, True
        return (
            min(claim, Claim.BORROWED) if voice is Voice.BORROWED else claim
        ), not self._has_company()

    def _wording(self, label_lines: _LabelLines) -> tuple[Claim, int]:
        """The claim in the words alone, whoever speaks them, and where those words start."""
        here = len(self.before)
        line = self.behind("line_start")
        if line and self._in_list():
            return (Claim.IMPLIED if self.ahead("ticked") else Claim.NAMED), here
        marked = self.behind("marked")
        if not (marked and marked["linked"]) and self._is_first_part(line):
            return Claim.NAMED, here
        if marked and (marked["linked"] or any(sign in marked[0] for sign in ":=")):
            return Claim.STATED, marked.start()
        if marked and self.ahead("clause_ends"):
            # "Answer C: this ignores friction" may only be speaking of that option.
            is_topic = marked["gap"] in (" ", " (") and self.ahead("remark_follows")
            return (Claim.IMPLIED if is_topic and marked["noun"] else Claim.STATED), marked.start()
        bracketed = self.after[:1] == ")"
        if not (self.written.isupper() or bracketed or not self.written.isascii() or line):
            return Claim.NAMED, here
        concluded = self.behind("concluded")
        is_last_word = concluded and not self.grammar["additions"].search(self.after[:30])
        if bracketed or self.behind("subject") or self.behind("listed"):
            if self.ahead("named_answer"):
                return (Claim.IMPLIED if self.ahead("qualified") else Claim.STATED), here
            if self.ahead("approved") or (line and self.ahead("ticked")):
                if self.ahead("conceded"):  # "A is correct, but we want the false one"
                    return Claim.NAMED, here
                return (Claim.CONCLUDED if is_last_word else Claim.IMPLIED), here
        if line:
            return self._line_claim(line, label_lines() - {self.letter}), here
        if concluded and (self.ahead("sentence_ends") or self._has_option_text()):
            return Claim.CONCLUDED, here
        linked_to = self.behind("linked")
        if linked_to and (bracketed or linked_to["option"] or self._has_option_text()):
            return Claim.IMPLIED, linked_to.start()
        if self.ahead("sentence_ends") and self.behind("described"):
            return Claim.IMPLIED, here
        if self.ahead("asserted") and self.behind("subject"):
            return Claim.IMPLIED, here
        if self.ahead("sentence_ends") and self.behind("inferred") and self.letter in label_lines():
            return Claim.IMPLIED, here
        return (Claim.QUOTED if self._is_quoted() else Claim.NAMED), here

    def _is_first_part(self, line: regex.Match[str] | None) -> bool:
        """Whether this is the "(a)" that opens the working of a question in parts."""
        if self.written != "a":
            return False
        return bool(self.ahead("second_part") or (line and self.ahead("first_part")))

    def _is_quoted(self) -> bool:
        if self.after.rstrip(".") in (")", "))"):
            return bool(self.behind("own_sentence"))
        has_text = self.ahead("set_off") or (self.ahead("short_text") and self.behind("governed"))
        return bool(has_text) and not (self.behind("examined") or self.ahead("text_rejected"))

    def _line_claim(self, line: regex.Match[str], other_lines: frozenset[str]) -> Claim:
        """A label that opens a line answers on the first or last line, or after a lead-in."""
        rest, _, later = self.after.partition("\n")
        first = not self.before[: line.start()].strip()
        last = not later and len(self.after) < _REACH
        if (first or last) and not rest.strip(" ).!") and not self.behind("label_above"):
            return Claim.CONCLUDED if last else Claim.IMPLIED
        # "Option (A) raises taxes" and "Option A: iron is a solid" are remarks.
        next_letter = self.after_as_written.lstrip(") ")[:1]
        is_subject = next_letter.isalpha() and not next_letter.isupper()
        is_remark = line["option"] and (is_subject or self.grammar["links"].search(rest))
        is_heading = rest.rstrip(f" {SET_OFF}").endswith((":", "?"))
        if is_remark or is_heading or self.ahead("text_rejected"):
            return Claim.NAMED
        # A review of the options starts with A, and has a line for each.
        if self.letter == "A" and "B" in other_lines and not self.ahead("second_lead_in"):
            return Claim.NAMED
        if lead_in := self.behind("lead_in"):
            is_review = self.grammar["announces_review"].search(lead_in["words"])
            is_answer = not is_review and not self.ahead("next_label")
            return Claim.IMPLIED if is_answer else Claim.NAMED
        if not (first or (last and not other_lines)):
            return Claim.NAMED
        # Further down, a whole sentence after the label is more likely the start of a review.
        discusses_option = self.grammar["rejections" if first else "links"].search(rest)
        if self.ahead("labels_text") and not discusses_option:
            return Claim.IMPLIED
        stands = first and (self.ahead("reasoned") or (last and self.ahead("asserted")))
        return Claim.IMPLIED if stands else Claim.NAMED

    def _has_option_text(self) -> bool:
        return bool(self.ahead("labels_text")) and self.before[-1:] != "("

    def _in_list(self) -> bool:
        below = self.ahead("next_label")
        if below and not below["blank"]:
            return True
        label = self.ahead("run_on_list") or below
        return self.letter == "A" and bool(label and self.grammar.letter(label["other"]) == "B")

    def _has_company(self) -> bool:
        listed = self.behind("listed")
        if listed and self.grammar.letter(listed["other"]) != self.letter:
            return not (listed["comma"] and self.ahead("named_answer"))
        if self.letter == "A" and self.ahead("all_listed"):
            return True
        for shape in ("either", "also"):
            found = self.ahead(shape)
            if not found or self.grammar.letter(found["other"]) == self.letter:
                continue
            # In "C) (i) and (ii)" the small letters belong to the option's text.
            is_smaller = self.written.isupper() and self.after_as_written[found.end() - 1].islower()
            if shape == "also" and is_smaller:
                continue
            rest = self.after[found.end() :]
            other = _Place(self.grammar, found["other"], "", rest)
            is_rejected = other.ahead("rejected") or other.ahead("rejected_too")
            if other.ahead("in_term") or (shape == "also" and is_rejected):
                continue
            # In "B, A is too small" and "B or a mix of both" the second letter is no rival.
            if other.ahead("list_goes_on") or (shape == "either" and other.is_label()):
                return True
        return False
