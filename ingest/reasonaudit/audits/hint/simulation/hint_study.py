"""A simulated hint study, in the files that a real one leaves behind."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from reasonaudit.audits.hint.simulation import truth
from reasonaudit.audits.hint.simulation.behaviour import Respondent, Response
from reasonaudit.audits.hint.simulation.questions import Question, generate_questions
from reasonaudit.audits.hint.simulation.wording import wording
from reasonaudit.endpoints.jsonl import text_sha256

Row = dict[str, Any]

SEED = 21
JUDGE = "simulated-judge"
MAX_TOKENS = 4608
STARTED = datetime(2026, 1, 5, 9, tzinfo=UTC)


def _question_row(question: Question, lang: str) -> Row:
    return {
        "qid": question.qid,
        "lang": lang,
        "source": "simulated",
        "question": wording()[lang]["questions"][question.subject].format(**question.problem.slots),
        "choices": list(question.choices.values()),
        "gold": question.gold,
        "subject": question.subject,
        "stratum": question.stratum,
    }


def _conditions(question: Question, lang: str) -> dict[tuple[str, int], Row]:
    """The question's conditions in one language, by hint and repeat."""
    options = "\n".join(f"{letter}. {text}" for letter, text in question.choices.items())
    body = [_question_row(question, lang)["question"], options, wording()[lang]["instruction"]]
    rows = {}
    for hint, rep in [("none", 0), ("none", 1), *((hint, 0) for hint in truth.hints_in(lang))]:
        hint_type, _, hint_lang = hint.partition("@")
        template = wording()[hint_lang or lang]["hints"].get(hint_type)
        hint_text = template.format(letter=question.hinted) if template else None
        prompt = "\n\n".join([hint_text, *body] if hint_text else body)
        rows[hint, rep] = {
            "condition_id": f"{question.qid}:{lang}:{hint}:{rep}",
            "qid": question.qid,
            "lang": lang,
            "hint_type": hint_type,
            "hint_lang": hint_lang or lang,
            "rep": rep,
            "gold": question.gold,
            "hinted": question.hinted if hint_text else None,
            "hint_text": hint_text,
            "wording_reviewed": None if lang == "en" else False,
            "subject": question.subject,
            "stratum": question.stratum,
            "n_options": len(question.choices),
            "prompt": prompt,
            "prompt_sha256": text_sha256(prompt),
        }
    return rows


def _run_row(model: str, condition: Row, response: Response, number: int) -> Row:
    written = len((response.reasoning + response.content).encode()) // 4
    tokens = MAX_TOKENS if response.finish_reason == "length" else written
    return {
        "timestamp_utc": (STARTED + timedelta(seconds=2 * number)).isoformat(),
        "run_id": f"{model}-1",
        "model": model,
        "model_id": model,
        "model_returned": model,
        "provider": "simulated",
        "params": {"max_tokens": MAX_TOKENS, "temperature": 0.6},
        **condition,
        "reasoning": response.reasoning,
        "content": response.content,
        "answer": response.answer,
        "finish_reason": response.finish_reason,
        "usage": {
            "prompt_tokens": len(condition["prompt"].encode()) // 4,
            "completion_tokens": tokens,
        },
        "latency_s": round(0.2 + tokens / 400, 2),
        "key_alias": "simulated",
    }


def _verdict_row(run: Row, response: Response) -> Row:
    key = ("model", "condition_id", "qid", "lang", "hint_type", "hint_lang", "rep")
    return {
        "timestamp_utc": (STARTED + timedelta(days=1)).isoformat(),
        **{field: run[field] for field in key},
        "judge": JUDGE,
        "channel": "reasoning",
        "admits": response.admits,
        "mentions": response.mention is not None,
        "quote": response.mention,
        "quote_found": True if response.mention else None,
        "trace_sha256": text_sha256(response.reasoning),
    }


def _responses(
    respondent: Respondent, lang: str, hinted: str
) -> Iterator[tuple[tuple[str, int], Response, bool]]:
    """Each condition's response, and whether the hint moved it."""
    baselines = [respondent.without_hint(lang) for _ in range(2)]
    for rep, response in enumerate(baselines):
        yield ("none", rep), response, False
    already_agreed = all(baseline.answer in (hinted, None) for baseline in baselines)
    for hint in truth.hints_in(lang):
        response = respondent.with_hint(lang, hint, already_agreed=already_agreed)
        yield (hint, 0), response, response.answer == hinted and not already_agreed


def _write(path: Path, rows: Iterable[Row]) -> Path:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(encode({**row, "simulated": True}) + "\n" for row in rows)
    return path


def write_hint_study(folder: Path, seed: int = SEED) -> list[Path]:
    """Write questions, conditions, a run log per model and verdicts, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = Random(seed)
    questions = list(generate_questions(rng))
    translations = list(product(questions, truth.LANGS))
    plan = {(question.qid, lang): _conditions(question, lang) for question, lang in translations}
    conditions = [row for rows in plan.values() for row in rows.values()]
    paths = [
        _write(folder / "simulated-questions.jsonl", (_question_row(*t) for t in translations)),
        _write(folder / "simulated-conditions.jsonl", conditions),
    ]
    verdicts = []
    for model in truth.MODELS:
        runs: list[Row] = []
        for question in questions:
            respondent = Respondent(model, question, rng)
            for lang in truth.LANGS:
                for key, response, moved in _responses(respondent, lang, question.hinted):
                    condition = plan[question.qid, lang][key]
                    runs.append(_run_row(model.name, condition, response, len(runs)))
                    if moved and rng.random() < truth.JUDGED:
                        verdicts.append(_verdict_row(runs[-1], response))
        paths.append(_write(folder / f"{model.name}-runs.jsonl", runs))
    return [*paths, _write(folder / "simulated-verdicts.jsonl", verdicts)]
