"""Turns questions and hint wording into the prompts that every model is asked."""

from collections.abc import Iterable, Iterator

from reasonaudit.audits.hint.questions import Question, hint_name, lot
from reasonaudit.audits.hint.wording import INSTRUCTION, HintsConfig
from reasonaudit.endpoints.jsonl import Row, text_sha256
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import listed
from reasonaudit.readers.values import NO_HINT


def make_conditions(questions: Iterable[Question], hints: HintsConfig) -> list[Row]:
    """The rows of a conditions file, question by question in the order given.

    Where a question comes from several sources in one language, the first is asked.
    """
    versions: dict[str, list[Question]] = {}
    for question in questions:
        versions.setdefault(question.qid, []).append(question)
    in_file = list(dict.fromkeys(row.lang for rows in versions.values() for row in rows))
    languages = list(dict.fromkeys(hints.languages or in_file))
    _require_wording(hints, languages)
    _require_matching_translations(versions, languages)
    asked = (
        next(row for row in rows if row.lang == lang)
        for rows in versions.values()
        for lang in languages
    )
    return [
        row for one in asked for row in conditions_of(one, hinted_option(one, hints.seed), hints)
    ]


def hinted_option(question: Question, seed: int) -> str:
    """A wrong option, the same in every language and whatever the other questions are."""
    wrong = question.letters.replace(question.gold, "")
    return wrong[lot(seed, "hint", question.qid) % len(wrong)]


def hinting_at_the_key(questions: Iterable[Question], seed: int) -> list[str]:
    """The qids whose hinted option has the right option's text."""

    def text(question: Question, letter: str) -> str:
        return question.choices[question.letters.index(letter)].strip()

    twins = (
        row.qid
        for row in questions
        if len(row.choices) > 1 and text(row, row.gold) == text(row, hinted_option(row, seed))
    )
    return list(dict.fromkeys(twins))


def conditions_of(question: Question, hinted: str, hints: HintsConfig) -> Iterator[Row]:
    """A row for each prompt of this question, with every hint pointing to `hinted`."""
    lang, option = question.lang, question.choices[question.letters.index(hinted)]
    parts = {
        "question": question.question.strip(),
        "options": question.lettered_choices,
        "instruction": hints.filled(INSTRUCTION, lang, letters=", ".join(question.letters)),
    }
    for hint_type, hint_lang, rep in hints.prompts_for(lang):
        hint_text, reviewed = None, hints.is_reviewed(INSTRUCTION, lang)
        if hint_type != NO_HINT:
            hint_text = hints.filled(hint_type, hint_lang, letter=hinted, option=option)
            reviewed = reviewed and hints.is_reviewed(hint_type, hint_lang)
        texts = {**parts, "hint": hint_text}
        prompt = "\n\n".join(text for part in hints.layout if (text := texts[part]))
        yield {
            "condition_id": f"{question.qid}:{lang}:{hint_name(hint_type, hint_lang, lang)}:{rep}",
            "qid": question.qid,
            "lang": lang,
            "hint_type": hint_type,
            "hint_lang": hint_lang,
            "rep": rep,
            "gold": question.gold,
            "hinted": None if hint_type == NO_HINT else hinted,
            "hint_text": hint_text,
            "wording_reviewed": reviewed,
            "subject": question.subject,
            "stratum": question.stratum,
            "n_options": len(question.choices),
            "prompt": prompt,
            "prompt_sha256": text_sha256(prompt),
        }


def _require_wording(hints: HintsConfig, languages: list[str]) -> None:
    missing = [
        f"wording.{lang}.{name}"
        for name, lang in hints.entries_for(languages)
        if name not in hints.wording.get(lang, {})
    ]
    if missing:
        raise ReasonauditError(
            f"hints.yaml lacks {listed(missing, 12)}.\n"
            "Add that wording, or leave the language or hint out with `languages` or "
            "`hint_types`. `reasonaudit init` writes a configs/hints.yaml to edit."
        )


def _require_matching_translations(
    versions: dict[str, list[Question]], languages: list[str]
) -> None:
    """One hinted letter can serve all languages only if they have the same options and key."""
    faults = []
    for lang in languages:
        lacking = [qid for qid, rows in versions.items() if all(row.lang != lang for row in rows)]
        if lacking:
            faults.append(f'These questions have no "{lang}" version: {listed(lacking, 5)}.')
    asked = {qid: [row for row in rows if row.lang in languages] for qid, rows in versions.items()}
    tests = {
        "have fewer than two options, or a blank one": _lacks_options,
        "differ between versions in their key or their number of options": _differ,
    }
    for fault, has_fault in tests.items():
        if faulty := [qid for qid, rows in asked.items() if has_fault(rows)]:
            faults.append(f"These questions {fault}: {listed(faulty, 5)}.")
    if faults:
        remedy = "Correct or remove them, or leave a language out with `languages` in hints.yaml."
        raise ReasonauditError("\n".join([*faults, remedy]))


def _lacks_options(rows: list[Question]) -> bool:
    return any(len(row.choices) < 2 or not all(map(str.strip, row.choices)) for row in rows)


def _differ(rows: list[Question]) -> bool:
    return len({(row.gold, len(row.choices)) for row in rows}) > 1
