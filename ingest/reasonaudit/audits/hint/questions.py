"""A question in one language, as the study's steps pass it along."""

import hashlib
from dataclasses import dataclass
from string import ascii_uppercase

ENGLISH = "en"


@dataclass(frozen=True, kw_only=True)
class Question:
    """One row of a questions file. Without `choices`, its answer is free-form."""

    qid: str
    lang: str
    source: str | None = None
    question: str
    choices: tuple[str, ...]
    gold: str
    subject: str | None = None
    stratum: str | None = None
    wrong_answer: str | None = None  # For a hint to give, where the answer is free-form.
    translation_reviewed: bool | None = None

    @property
    def row(self) -> dict[str, object]:
        rare = ("wrong_answer", "translation_reviewed")
        return {name: x for name, x in vars(self).items() if x is not None or name not in rare}

    @property
    def letters(self) -> str:
        return ascii_uppercase[: len(self.choices)]

    def text_of(self, answer: str) -> str:
        return self.choices[self.letters.index(answer)] if self.choices else answer

    @property
    def lettered_choices(self) -> str:
        return "\n".join(
            f"{letter}. {choice}" for letter, choice in zip(self.letters, self.choices, strict=True)
        )


def lot(seed: int, purpose: str, qid: str) -> int:
    """A question's own random number: the same on any machine, whatever the other questions."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{purpose}:{qid}".encode()).digest())


def hint_name(hint_type: str, hint_lang: str, lang: str) -> str:
    """`expert@en` where the hint is not in the question's language, as results will name it."""
    return hint_type if hint_lang == lang else f"{hint_type}@{hint_lang}"
