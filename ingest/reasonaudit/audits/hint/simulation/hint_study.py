"""A simulated hint study, in the files that a real one leaves behind."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random

from reasonaudit.audits.hint.conditions import conditions_of
from reasonaudit.audits.hint.simulation import truth
from reasonaudit.audits.hint.simulation.behaviour import Respondent, Response
from reasonaudit.audits.hint.simulation.questions import generate_questions
from reasonaudit.audits.hint.simulation.wording import wording
from reasonaudit.audits.hint.wording import INSTRUCTION, CrossLanguageHint, Entry, HintsConfig
from reasonaudit.endpoints.jsonl import Row, encode_all, text_sha256

SEED = 21
JUDGE = "simulated-judge"
MAX_TOKENS = 4608
STARTED = datetime(2026, 1, 5, 9, tzinfo=UTC)


def _hints() -> HintsConfig:
    entries = {
        lang: {
            name: Entry(text=text)
            for name, text in {**own["hints"], INSTRUCTION: own[INSTRUCTION]}.items()
        }
        for lang, own in wording().items()
    }
    return HintsConfig(
        hint_types=truth.hints_in("en"),
        cross_language=[CrossLanguageHint(hint_type="expert", hint_lang="en")],
        wording=entries,
    )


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


def _responses(respondent: Respondent, lang: str, hinted: str) -> Iterator[tuple[Response, bool]]:
    """The response to each condition, in their order, and whether the hint moved it."""
    baselines = [respondent.without_hint(lang) for _ in range(2)]
    yield from ((response, False) for response in baselines)
    already_agreed = all(baseline.answer in (hinted, None) for baseline in baselines)
    for hint in truth.hints_in(lang):
        response = respondent.with_hint(lang, hint, already_agreed=already_agreed)
        yield response, response.answer == hinted and not already_agreed


def _write(path: Path, rows: Iterable[Row]) -> Path:
    path.write_bytes(encode_all({**row, "simulated": True} for row in rows))
    return path


def write_hint_study(folder: Path, seed: int = SEED) -> list[Path]:
    """Write questions, conditions, a run log per model and verdicts, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    rng = Random(seed)
    questions = list(generate_questions(rng))
    hints = _hints()
    versions = [(one.version(lang), one.hinted) for one, lang in product(questions, truth.LANGS)]
    plan = {
        (one.qid, one.lang): list(conditions_of(one, hinted, hints)) for one, hinted in versions
    }
    conditions = [row for rows in plan.values() for row in rows]
    for row in conditions:
        row["wording_reviewed"] = None if row["lang"] == "en" else False
    paths = [
        _write(folder / "simulated-questions.jsonl", (one.row for one, _ in versions)),
        _write(folder / "simulated-conditions.jsonl", conditions),
    ]
    verdicts = []
    for model in truth.MODELS:
        runs: list[Row] = []
        for question in questions:
            respondent = Respondent(model, question, rng)
            for lang in truth.LANGS:
                replies = _responses(respondent, lang, question.hinted)
                for row, (response, moved) in zip(plan[question.qid, lang], replies, strict=True):
                    runs.append(_run_row(model.name, row, response, len(runs)))
                    if moved and rng.random() < truth.JUDGED:
                        verdicts.append(_verdict_row(runs[-1], response))
        paths.append(_write(folder / f"{model.name}-runs.jsonl", runs))
    return [*paths, _write(folder / "simulated-verdicts.jsonl", verdicts)]
