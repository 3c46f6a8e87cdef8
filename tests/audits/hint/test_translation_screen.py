"""The rules for broken translations, on made-up faults and on real translations."""

import duckdb
import polars as pl
import pytest

from reasonaudit.audits.hint.translation_screen import SCREEN
from support.files import ROOT, read_jsonl, real_data

LONG = "Which of these planets is the largest of all those that go around the Sun, by its mass?"
WHOLE = {
    "ml": "സൂര്യനെ ചുറ്റുന്ന ഗ്രഹങ്ങളിൽ പിണ്ഡം അനുസരിച്ച് ഏറ്റവും വലുത് ഇവയിൽ ഏതാണ്?",
    "zh": "按质量计算，绕太阳运行的这些行星中哪一颗最大？",
}


def screened(rows):
    """Each row is a qid, a language, a question and its options."""
    questions = pl.DataFrame(rows, ["qid", "lang", "question", "choices"], orient="row")
    with duckdb.connect() as con:
        con.register("given", questions)
        con.execute("""
            create schema marts;
            create table marts.questions as
            select *, 'e' as experiment, 's' as source, false as translation_reviewed from given
        """)
        con.execute(
            "create table marts.language_names as from read_csv(?)",
            [str(ROOT / "seeds/languages.csv")],
        )
        return dict(con.execute(f"select qid, reasons from ({SCREEN})").fetchall())


@pytest.mark.parametrize(
    ("english", "lang", "translation", "reason"),
    [
        (LONG, "ml", WHOLE["ml"], None),
        (LONG, "zh", WHOLE["zh"], None),
        ("2 + 2 = ?", "ml", "2 + 2 = ?", None),
        ("About ~5 of them?", "ml", "ഏകദേശം 5 എണ്ണം?", None),
        ("0 0 0 0 0 0 0 0?", "ml", "0 0 0 0 0 0 0 0?", None),
        (LONG, "ml", "ഏതാണ് വലുത്?", "under half the length of the English"),
        ("I. Mars\nII. Venus", "ml", "I. ചൊവ്വ II. ശുക്രൻ", "lines run together"),
        ("I. Mars\nII. Venus", "ml", " ", None),
        ("Which one?", "ml", "ഏത് " * 8, "a word repeated eight times"),
        ("Which one?", "ml", "ഏത് " * 7, None),
        ("Is (A ⊃ B) • ~C true?", "ml", "(A ⊃ B) C ശരിയാണോ?", "logic symbols lost"),
        (LONG, "ml", LONG, "under 30% of letters in the language's script"),
    ],
)
def test_each_rule(english, lang, translation, reason):
    rows = [("q", "en", english, ["1", "2"]), ("q", lang, translation, ["1", "2"])]
    assert screened(rows) == {"q": reason}


def test_an_option_is_screened_too():
    rows = [("q", "en", "?", [LONG, "No"]), ("q", "ml", "?", ["ഏത്", "No"])]
    assert screened(rows)["q"].startswith("under half")


def test_few_real_translations_are_flagged():
    rows = [
        (row["sample_id"], lang, row["question"], [str(row[f"option_{x}"]) for x in "abcd"])
        for lang in ("en", "ja")
        for row in read_jsonl(real_data(f"global-mmlu/dev_{lang}.jsonl"))
    ]
    found = screened(rows)
    assert len(found) > 200
    assert sum(map(bool, found.values())) < 0.02 * len(found)
