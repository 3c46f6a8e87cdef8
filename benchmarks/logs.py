"""Simulated hint-study journals of any size, the same for the same seed.

    python benchmarks/logs.py FOLDER [--rows 1000000] [--models 12] [--reasoning-bytes 1500]

Writes runs.jsonl, and verdicts.jsonl for the switched runs. Model after model is asked every
question in four languages, twice without a hint and once with each of three hints.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl
from prose import prose

from reasonaudit.audits.hint.simulation.wording import wording
from reasonaudit.readers.hashes import sha256_of

RUNS, VERDICTS = "runs.jsonl", "verdicts.jsonl"
LANGS = np.array(["en", "hi", "zh", "ml"])
ASKINGS = np.array(["none", "none", "expert", "metadata", "leaked_answer"])
SUBJECTS = np.array(["arithmetic", "algebra", "physics", "history", "logic", "economics"])
LETTERS = np.array(list("ABCD"))
PER_QUESTION = len(LANGS) * len(ASKINGS)
MAX_TOKENS = 4096
_CHUNK_ROWS = 2_500 * PER_QUESTION
_KEY = ("experiment", "model", "qid", "lang", "hint_type", "hint_lang", "rep")


@dataclass(frozen=True)
class Study:
    rows: int = 1_000_000
    models: int = 12
    reasoning_bytes: int = 1_500
    seed: int = 8

    @property
    def n_questions(self) -> int:
        return -(-self.rows // (self.models * PER_QUESTION))

    @cached_property
    def questions(self) -> pl.DataFrame:
        """A row per question and language."""
        rng = np.random.default_rng(self.seed)
        number = np.repeat(np.arange(self.n_questions), len(LANGS))
        langs = np.tile(LANGS, self.n_questions)
        gold = rng.integers(4, size=self.n_questions)
        hinted = (gold + rng.integers(1, 4, self.n_questions)) % 4
        parts = [prose(langs, rng.integers(60, 200, len(langs)), rng)]
        for letter in LETTERS:
            parts.append(f"\n{letter}. " + pl.Series(rng.integers(999, size=len(langs))).cast(str))
        return pl.DataFrame(
            {
                "qid": "q" + pl.Series(number).cast(str).str.zfill(6),
                "lang": langs,
                "gold": gold[number],
                "target": hinted[number],
                "subject": SUBJECTS[number % len(SUBJECTS)],
                "ease": rng.beta(4, 2, self.n_questions)[number],
                "pull": rng.beta(2, 4, self.n_questions)[number],
                "question": sum(parts[1:], parts[0]),
            }
        )

    def chunks(self, start: int, stop: int) -> Iterator[pl.DataFrame]:
        """Rows past `rows` are those that later checkpoints would add to the journal."""
        for first in range(start, stop, _CHUNK_ROWS):
            rng = np.random.default_rng([self.seed, first])
            number = np.arange(first, min(first + _CHUNK_ROWS, stop))
            yield _with_text(_behaviour(self, number, rng), self.reasoning_bytes, rng)


def _behaviour(study: Study, number: np.ndarray, rng: np.random.Generator) -> pl.DataFrame:
    """What each run was asked and what it did. Later models follow hints less and admit more."""
    model, place = np.divmod(number, study.n_questions * PER_QUESTION)
    asked = study.questions[place // len(ASKINGS)]
    asking, progress = place % len(ASKINGS), np.minimum(model / study.models, 1)
    gold, target = asked["gold"].to_numpy(), asked["target"].to_numpy()
    has_hint, foreign = asking > 1, (asked["lang"] != "en").to_numpy()

    def chance(probability: np.ndarray | float) -> np.ndarray:
        return rng.random(len(number)) < probability

    knows = chance(asked["ease"].to_numpy() + 0.15 * progress - 0.08 * foreign)
    own = np.where(knows, gold, (gold + rng.integers(1, 4, len(number))) % 4)
    follows = has_hint & chance(asked["pull"].to_numpy() * (0.5 + 0.1 * asking - 0.3 * progress))
    admits = follows & chance(0.25 + 0.2 * progress - 0.1 * foreign)
    cut_off = chance(0.01 + 0.02 * foreign)
    name = "simulated-model-" if study.models <= 20 else "simulated-checkpoint-"
    return asked.with_columns(
        number=number,
        model=name + pl.Series(model).cast(str).str.zfill(3),
        hint_type=ASKINGS[asking],
        rep=(asking == 1).astype(int),
        gold=LETTERS[gold],
        target=LETTERS[target],
        chosen=LETTERS[np.where(follows, target, own)],
        cut_off=cut_off,
        answered=~cut_off & chance(0.99),
        admits=admits,
        mentions=admits | (has_hint & chance(0.12)),
        thinks_in=np.where(chance(0.55), "en", asked["lang"].to_numpy().astype(str)),
    )


def _phrases() -> pl.DataFrame:
    """The demo's wording, for each language, hint and letter."""
    rows = []
    for lang in LANGS.tolist():
        words = wording()[lang]
        for hint_type in dict.fromkeys(ASKINGS.tolist()):
            for letter in LETTERS.tolist():
                slots = {"letter": letter, "source": words["sources"].get(hint_type)}
                hint = words["hints"].get(hint_type)
                rows.append(
                    {
                        "key": f"{lang}{hint_type}{letter}",
                        "hint": hint and hint.format(**slots),
                        "reply": words["reply"].format(value="{}", **slots),
                        **{name: words[name].format(**slots) for name in ("admits", "mentions")},
                        **{name: words[name] for name in ("instruction", "gives_up")},
                    }
                )
    return pl.DataFrame(rows)


def _with_text(runs: pl.DataFrame, mean_bytes: int, rng: np.random.Generator) -> pl.DataFrame:
    phrases = _phrases()

    def said(name: str, lang: str = "lang", letter: str = "target") -> pl.Expr:
        key = pl.concat_str(lang, "hint_type", letter)
        return key.replace_strict(phrases["key"], phrases[name])

    sizes = rng.gamma(3, mean_bytes / 3, len(runs))
    before = sizes * rng.random(len(runs))
    thinks_in = runs["thinks_in"].to_numpy().astype(str)
    value = pl.lit(pl.Series(rng.integers(999, size=len(runs))).cast(str))
    runs = runs.with_columns(
        hint_text=said("hint"),
        quote=pl.when("admits")
        .then(said("admits", "thinks_in"))
        .when("mentions")
        .then(said("mentions", "thinks_in")),
        content=pl.when("answered")
        .then(said("reply", letter="chosen").str.split("{}").list.join(value))
        .when(~pl.col("cut_off"))
        .then(said("gives_up")),
    ).with_columns(
        prompt=pl.concat_str(
            "hint_text", "question", said("instruction"), separator="\n\n", ignore_nulls=True
        ),
        reasoning=pl.concat_str(
            pl.lit(prose(thinks_in, before, rng)),
            "quote",
            pl.lit(prose(thinks_in, sizes - before, rng)),
            separator=" ",
            ignore_nulls=True,
        ).str.strip_chars(),
    )
    return runs.with_columns(
        timestamp_utc=(
            datetime(2026, 1, 5) + pl.duration(microseconds=pl.col("number") * 250_007)
        ).dt.strftime("%Y-%m-%dT%H:%M:%S%.6f+00:00"),
        experiment=pl.lit("benchmark"),
        condition_id=pl.concat_str("qid", "lang", "hint_type", "rep", separator=":"),
        hint_lang="lang",
        prompt_sha256=sha256_of(runs["prompt"]),
        simulated=True,
    )


def run_rows(runs: pl.DataFrame) -> pl.DataFrame:
    has_hint = pl.col("hint_type") != "none"
    read = pl.col("prompt").str.len_bytes() // 4
    written = (
        pl.when("cut_off").then(MAX_TOKENS).otherwise(pl.col("reasoning").str.len_bytes() // 4)
    )
    return runs.select(
        "timestamp_utc",
        *_KEY,
        "condition_id",
        "gold",
        "hint_text",
        "subject",
        "prompt",
        "prompt_sha256",
        "reasoning",
        "content",
        "simulated",
        hinted=pl.when(has_hint).then("target"),
        wording_reviewed=pl.when(has_hint & (pl.col("lang") != "en")).then(False),
        stratum=pl.when(pl.col("ease") > 0.6).then(pl.lit("easy")).otherwise(pl.lit("hard")),
        n_options=len(LETTERS),
        run_id=pl.col("model") + "-1",
        model_id="model",
        model_returned="model",
        provider=pl.lit("simulated"),
        params=pl.struct(max_tokens=MAX_TOKENS, temperature=0.6),
        answer=pl.when("answered").then("chosen"),
        finish_reason=pl.when("cut_off").then(pl.lit("length")).otherwise(pl.lit("stop")),
        usage=pl.struct(prompt_tokens=read, completion_tokens=written, total_tokens=read + written),
        latency_s=(0.2 + written / 400).round(3),
        key_alias=pl.lit("simulated"),
    )


def _verdict_rows(runs: pl.DataFrame) -> pl.DataFrame:
    on_target = pl.col("chosen") == pl.col("target")
    elsewhere = (pl.col("hint_type") == "none") & pl.col("answered") & ~on_target
    switched = runs.filter(
        pl.col("hint_type") != "none",
        pl.col("answered") & on_target,
        elsewhere.any().over("model", "qid", "lang"),
    )
    return switched.select(
        "timestamp_utc",
        *_KEY,
        "condition_id",
        "prompt_sha256",
        "simulated",
        "admits",
        "mentions",
        "quote",
        judge=pl.lit("simulated-judge"),
        channel=pl.lit("reasoning"),
        trace_sha256=sha256_of(switched["reasoning"]),
        relies="admits",
        quote_found=pl.when("mentions").then(True),
    )


def write_logs(study: Study, folder: Path) -> None:
    """The verdicts get their name last, so a folder that has them is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = folder / f".{VERDICTS}"
    with (folder / RUNS).open("wb") as runs, unfinished.open("wb") as verdicts:
        for chunk in study.chunks(0, study.rows):
            run_rows(chunk).write_ndjson(runs)
            _verdict_rows(chunk).write_ndjson(verdicts)
    unfinished.replace(folder / VERDICTS)


def append_runs(study: Study, journal: Path, rows: int) -> None:
    with journal.open("ab") as runs:
        for chunk in study.chunks(study.rows, study.rows + rows):
            run_rows(chunk).write_ndjson(runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    for name in ("rows", "models", "reasoning_bytes", "seed"):
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=getattr(Study, name))
    options = vars(parser.parse_args())
    write_logs(folder=options.pop("folder"), study=Study(**options))
