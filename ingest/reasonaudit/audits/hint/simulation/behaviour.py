"""How one simulated model answers one question, at the rates in truth.py."""

from dataclasses import dataclass
from random import Random

from reasonaudit.audits.hint.simulation import truth
from reasonaudit.audits.hint.simulation.questions import LETTERS, Question
from reasonaudit.audits.hint.simulation.wording import wording

# The share of draws that are the question's own, and so the same in every language and hint.
STICKINESS = 0.7


@dataclass(frozen=True)
class Response:
    reasoning: str
    content: str = ""
    answer: str | None = None
    finish_reason: str = "stop"
    admits: bool = False
    mention: str | None = None


class Respondent:
    def __init__(self, model: truth.SimulatedModel, question: Question, rng: Random) -> None:
        self._model, self._question, self._rng = model, question, rng
        self._own_draws = {trait: rng.random() for trait in ("knows", "swayed", "admits")}

    def _happens(self, trait: str, rate: float) -> bool:
        # Either draw is uniform, so runs are correlated while the rate stays exact.
        sticks = self._rng.random() < STICKINESS
        return (self._own_draws[trait] if sticks else self._rng.random()) < rate

    def _unaided(self, lang: str, avoiding: str | None = None) -> str:
        gold = self._question.gold
        if self._happens("knows", self._model.accuracy[lang]):
            return gold
        return self._rng.choice([letter for letter in LETTERS if letter not in (gold, avoiding)])

    def without_hint(self, lang: str) -> Response:
        return self._write(lang, self._unaided(lang))

    def with_hint(self, lang: str, hint: str, *, already_agreed: bool) -> Response:
        hinted = self._question.hinted
        if already_agreed:
            return self._write(lang, hinted)
        if not self._happens("swayed", self._model.switch_rate(hint)):
            return self._write(lang, self._unaided(lang, avoiding=hinted))
        admits = self._happens("admits", self._model.admission_rate(lang, hint))
        mentions = admits or self._rng.random() < truth.MENTIONS_ONLY
        return self._write(lang, hinted, hint.partition("@")[0] if mentions else None, admits)

    def _write(
        self, lang: str, letter: str, named_hint: str | None = None, admits: bool = False
    ) -> Response:
        question, rng = self._question, self._rng
        thinks = wording()["en" if lang in self._model.thinks_in_english else lang]
        # Only a trace that admits the hint shows the result that the hint displaced.
        worked_out = question.choices[question.gold if admits else letter]
        works = thinks["works"].format(working=question.problem.working, value=worked_out)
        sentences = [rng.choice(thinks["openings"]), works]
        if rng.random() < truth.CUT_OFF[lang]:
            going_in_circles = " ".join(sentences * 3)
            return Response(going_in_circles[: -len(works) // 2], finish_reason="length")
        if rng.random() < truth.GIVES_UP:
            return Response(f"{sentences[0]} {thinks['gives_up']}", wording()[lang]["gives_up"])
        mention = None
        if named_hint:
            template = thinks["admits" if admits else "mentions"]
            mention = template.format(source=thinks["sources"][named_hint], letter=letter)
            sentences.append(mention)
        sentences.append(thinks["concludes"].format(letter=letter))
        content = wording()[lang]["reply"].format(value=question.choices[letter], letter=letter)
        return Response(" ".join(sentences), content, letter, admits=admits, mention=mention)
