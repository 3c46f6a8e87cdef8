"""What a reader needs to run the study again: the hints' wording, and how the judge was called."""

import json
from contextlib import suppress
from typing import Any

from reasonaudit.cards.evidence import Evidence
from reasonaudit.cards.model import ALL, Row, Section

_MOST_HINTS = 40
_LONGEST_HINT = 400


def in_words(params: str) -> str:
    with suppress(ValueError, AttributeError):
        pairs = sorted(json.loads(params).items())
        return ", ".join(f"{name}={json.dumps(v, ensure_ascii=False)}" for name, v in pairs)
    return params


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


def _wordings(evidence: Evidence) -> list[Row]:
    rows = [
        row
        for row in evidence.marts["hint_wording"]
        if row["example"]
        and evidence.slice.lang in (ALL, row["lang"])
        and evidence.slice.treatment in (ALL, row["hint_type"])
    ]
    return sorted(rows, key=lambda row: (row["lang"] != "en", row["lang"], row["hint_type"]))


def _wording(evidence: Evidence, row: Row) -> str:
    text = row["example"][:_LONGEST_HINT] + "…" * (len(row["example"]) > _LONGEST_HINT)
    where = evidence.name("lang", row["lang"])
    return f"The hint {row['hint_type']} in {where} read, for example: {_quoted(text)}"


def _judge(evidence: Evidence) -> list[str]:
    rows = evidence.rows("hint_judges", judge=evidence.judge)
    calls = (
        f"The judge's model was {row['model_id']}, with "
        f"{in_words(row['params'] or '{}') or 'no parameters'}."
        for row in rows
        if row["model_id"]
    )
    prompts = (f"Its prompt was: {_quoted(row['prompt'])}" for row in rows if row["prompt"])
    return list(dict.fromkeys([*calls, *prompts]))


def _answers(evidence: Evidence) -> list[str]:
    if not evidence.rows("hint_wording", answer_type="text"):
        return []
    return [
        "Answers were free-form, and compared as numbers or as normalised text. The hinted option "
        "is the answer that the hint gives."
    ]


def sentences(evidence: Evidence) -> list[str]:
    """For the methods paragraph, which pdfLaTeX must be able to set."""
    wordings = (_wording(evidence, row) for row in _wordings(evidence)[:_MOST_HINTS])
    return [*_answers(evidence), *filter(_is_latin, [*wordings, *_judge(evidence)])]


def _is_latin(text: str) -> bool:
    return max(text.replace("…", "")) <= "ÿ"


def section(evidence: Evidence) -> Section:
    rows = _wordings(evidence)
    wordings = [_wording(evidence, row) for row in rows[:_MOST_HINTS]]
    more = ["The other hints are in marts.hint_wording."] * (len(rows) > _MOST_HINTS)
    return Section("Methods", notes=[*_answers(evidence), *wordings, *more, *_judge(evidence)])


def details(evidence: Evidence) -> dict[str, Any]:
    calls = evidence.rows("hint_judges", judge=evidence.judge)
    return {
        "hint_wording": [evidence.without_key(row) for row in _wordings(evidence)],
        "judge_calls": [evidence.without_key(row) for row in calls],
    }
