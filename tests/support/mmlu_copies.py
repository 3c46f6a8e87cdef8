"""Local copies of the three datasets: real MMLU, and stand-in translations with planted faults.

A stand-in translation is the English, letter for letter in the language's script.
"""

import random
from collections import Counter
from functools import cache
from string import ascii_lowercase

import polars as pl

from support.files import read_jsonl, real_data

_FIRST_LETTERS = {"hi": "अ", "zh": "一", "ml": "ഒ"}
CUT_SHORT_SUBJECT = "college_biology"  # In Hindi its questions stop after five letters.
SWAPPED_SUBJECT = "astronomy"  # In Hindi its ids hold other questions.
HIDDEN_SUBJECT = "sociology"  # In Chinese only its unlabelled questions have other keys.
SLIPS = [f"abstract_algebra/test/{row}" for row in (0, 10, 20, 30)]  # 4 of 10 labelled, of 100.
TWIN_SLIP = "anatomy/test/0"
THREE_OPTIONS = "anatomy/test/10"
BLANK_OPTION = "anatomy/test/20"
NOT_TRANSLATED = "anatomy/test/30"
ID_TWICE = "anatomy/test/40"
OTHER_ENGLISH = "anatomy/test/50"
TWIN_TWICE = "anatomy/test/60"
OPTIONS_REORDERED = "anatomy/test/70"


def mmlu_rows():
    """By qid, with Global-MMLU's category and a label that is CA for every tenth question."""
    dev = read_jsonl(real_data("global-mmlu/dev_en.jsonl"))
    categories = {row["subject"]: row["subject_category"] for row in dev}
    seen, rows = Counter(), {}
    for row in pl.read_parquet(real_data("mmlu/test.parquet")).to_dicts():
        subject, number = row["subject"], seen[row["subject"]]
        seen[subject] += 1
        label = {0: "CA", 1: "CS"}.get(number % 10, "-")
        rows[f"{subject}/test/{number}"] = {**row, "category": categories[subject], "label": label}
    return rows


@cache
def _letters(lang):
    first = ord(_FIRST_LETTERS[lang])
    return {ord(x): first + at for at, x in enumerate(ascii_lowercase)}


def translation(text, lang):
    return text.strip() if lang == "en" else text.strip().translate(_letters(lang))


def _translated(row, lang):
    is_cut_short = (lang, row["subject"]) == ("hi", CUT_SHORT_SUBJECT)
    return {
        "question": translation(row["question"], lang)[: 5 if is_cut_short else None],
        "choices": [translation(choice, lang) for choice in row["choices"]],
        "answer": row["answer"],
    }


def _global_mmlu(mmlu, lang):
    rows = []
    swapped = [row for row in mmlu.values() if row["subject"] == SWAPPED_SUBJECT]
    for qid, row in mmlu.items():
        is_swapped = lang == "hi" and row["subject"] == SWAPPED_SUBJECT
        own = _translated(swapped.pop() if is_swapped else row, lang)
        is_hidden = row["subject"] == HIDDEN_SUBJECT and row["label"] != "CA"
        if lang == "zh" and (qid in SLIPS or is_hidden):
            own["answer"] = (own["answer"] + 1) % 4
        if (lang, qid) == ("hi", BLANK_OPTION):
            own["choices"][2] = None
        if (lang, qid) == ("en", OTHER_ENGLISH):
            own["question"] = "Another question?"
        copies = {("zh", NOT_TRANSLATED): 0, ("hi", ID_TWICE): 2}.get((lang, qid), 1)
        rows += copies * [
            {
                "sample_id": qid,
                "subject": row["subject"],
                "subject_category": row["category"],
                "question": own["question"],
                **{f"option_{x}": text for x, text in zip("abcd", own["choices"], strict=True)},
                "answer": "ABCD"[own["answer"]],
                "cultural_sensitivity_label": row["label"],
            }
        ]
    random.Random(lang).shuffle(rows)
    return rows


def _mmlu_indic(mmlu, lang):
    order = [*mmlu, TWIN_TWICE]
    random.Random(0).shuffle(order)
    rows = []
    for qid in order:
        own = _translated(mmlu[qid], lang)
        if lang == "en":
            own["question"] = own["question"].replace(" ", "\u00a0 ", 1).lower()
        if (lang, qid) == ("en", TWIN_SLIP):
            own["answer"] = (own["answer"] + 1) % 4
        if (lang, qid) == ("ml", THREE_OPTIONS):
            own["choices"].pop()
        if qid == OPTIONS_REORDERED:
            own["choices"].reverse()
        rows.append(own)
    return rows


def write_part(copy, config, rows):
    (copy / config).mkdir(parents=True, exist_ok=True)
    pl.DataFrame(rows).write_parquet(copy / config / "test-00000-of-00001.parquet")


def write_copies(folder, mmlu):
    """Returns the path of each dataset's copy."""
    copies = {"mmlu": real_data("mmlu/test.parquet")}
    for name, rows_of, languages in [
        ("global-mmlu", _global_mmlu, ["en", "hi", "zh"]),
        ("mmlu-indic", _mmlu_indic, ["en", "ml"]),
    ]:
        copies[name] = folder / name
        for lang in languages:
            write_part(copies[name], lang, rows_of(mmlu, lang))
    return copies
