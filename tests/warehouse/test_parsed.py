import hashlib
import json

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reasonaudit import text
from reasonaudit.audits.hint.parse import parse_run_logs
from reasonaudit.text.scripts import dominant_scripts
from reasonaudit.text.think import trace_and_reply
from reasonaudit.warehouse import parse
from reasonaudit.warehouse.connection import writing
from support.loading import Store, run_log, without

HINTED = {"hint_type": "expert", "hinted": "B", "prompt": "p", "reasoning": "why", "content": "so"}
RUNS = [
    run_log(1, answer="(b)", params={"temperature": 0.0, "seed": 1}),
    run_log(2, answer="Answer: C", params={"temperature": 0, "top_p": None}),
    run_log(3, answer="E"),
    run_log(4, answer=None, content="Answer: B"),
    without(run_log(5, content="<think>Answer: A</think>\nAnswer: D"), "answer"),
    run_log(6, answer="B", **HINTED),
    run_log(7, answer="A", **HINTED),
]
TRACES = [
    {"example_id": 1, "target_answer": "1064", "original_answer": "$1,064.00"}
    | {"gold_trace": "a  b", "generated_trace": "a\nb ", "original_reply": "long"},
    {"example_id": 2, "target_answer": "Yes", "original_answer": " ", "gold_trace": "so: yes"},
]
ANSWERS = [{"model": "m", "task_id": n, "answer": text} for n, text in enumerate(["é", " ", None])]
TABLES = ("run_logs", "trace_records", "answers")


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest() if text.strip() else None


def loaded(store, **options):
    files = zip(TABLES, (RUNS, TRACES, ANSWERS), strict=True)
    store.load(*(store.write(rows, f"{name}.jsonl") for name, rows in files), **options)
    return parsed(store)


def parsed(store):
    return [store.select(f"from parsed.{table} order by row_id") for table in TABLES]


def test_parsed_values_with_and_without_text_and_after_a_new_parser(store, monkeypatch):
    first = runs, traces, answers = loaded(store)
    assert [row[1] for row in runs] == ["B", "C", None, None, "D", "B", "A"]
    assert [json.loads(row[2]) for row in runs[:3]] == [{"temperature": 0}] * 2 + [{}]
    assert runs[0][2] == runs[1][2]
    assert runs[4][3:10] == (8, 26, 9, 9, sha256("Answer: A"), sha256("Answer: D"), "Latin")
    assert store.select(
        "select target_answer, original_answer, gold_trace_sha256 = generated_trace_sha256, "
        "trace_states_answer from parsed.trace_records order by row_id"
    ) == [("1064", "1064", True, False), ("yes", None, None, True)]
    assert (len(traces), answers[0], [row[2] for row in answers]) == (
        2,
        (1, sha256("é"), False),
        [False, True, True],
    )

    light = Store(store.folder / "light")
    assert loaded(light, keep_text=False) == first
    kept = "select qid, reasoning, content, prompt from raw.run_logs where content is not null"
    assert light.select(kept) == [("6", "why", "so", None)]
    assert light.select(
        "select count(gold_trace) + count(original_reply) from raw.trace_records"
    ) == [(0,)]

    monkeypatch.setitem(vars(text), "PARSER_VERSION", "next")
    with writing(store.db) as con, writing(light.db) as light_con:
        con.execute("update parsed.run_logs set answer = 'Z'")
        parse.refresh_parsed(con)
        parse.refresh_parsed(light_con)
    assert parsed(store) == parsed(light) == first
    assert store.select("from parsed.parser") == [("next",)]


def test_our_runners_letter_is_read_again_and_other_peoples_stand(store):
    stale = {"answer": "A", "content": "Answer: C", "mine": "D"}
    ours = stale | {"run_id": "0123456789ab", "conditions_file": "data/conditions.jsonl"}
    runs = [
        run_log(1, **ours),
        run_log(2, **ours | {"run_id": "batch-results", "answer": None}),
        run_log(3, **ours | {"content": None}),
        run_log(4, **ours | {"run_id": "my-run"}),
        run_log(5, **stale, run_id="0123456789ab"),
    ]
    letters = "select answer from parsed.run_logs order by row_id"
    store.load(runs)
    assert store.select(letters) == [("C",), ("C",), ("A",), ("A",), ("A",)]

    store.load(runs, map={"answer": "mine"})
    assert store.select(letters)[5:] == [("D",)] * 5


PIECES = st.sampled_from(
    ["<think>", "</THINK>", " ", "\n", "\x1c", "\u3000", "思😀", "a", "`", "\0"]
)
TEXTS = st.none() | st.lists(PIECES, max_size=6).map("".join)


@settings(max_examples=40)
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=20))
def test_offsets_and_hashes_agree_with_what_a_judge_is_shown(pairs):
    rows = pl.DataFrame(pairs, {"reasoning": pl.String, "content": pl.String}, orient="row")
    rows = rows.with_row_index("row_id").with_columns(
        **dict.fromkeys(("run_id", "prompt", "extra"), pl.lit(None, pl.String)),
        **dict.fromkeys(("answer_type", "gold", "hinted"), pl.lit(None, pl.String)),
        **dict.fromkeys(("trace_kind", "model_id", "model_returned"), pl.lit(None, pl.String)),
        **{"params": pl.lit("{}"), "answer": pl.lit("A"), "answer_is_logged": True},
        **{"n_options": 4, "n_options_is_logged": True},
    )
    for (reasoning, content), row in zip(pairs, parse_run_logs(rows).to_dicts(), strict=True):
        trace, reply = (
            text if text.strip() else "" for text in trace_and_reply(reasoning, content)
        )
        start = row["think_start"]
        source = content[start - 1 :] if start else reasoning or ""
        assert source[: row["trace_chars"]] == trace
        assert (content or "")[(row["reply_start"] or 1) - 1 :][: row["reply_chars"]] == reply
        assert (row["trace_sha256"], row["reply_sha256"]) == (sha256(trace), sha256(reply))


def test_scripts():
    cases = {
        r"设 $f(x)=\frac{a}{b}+\sqrt{x}$，则 x=2y+z，排除 A、B、C，选 D": "Han",
        "The question “光合作用” asks about photosynthesis, so B.": "Latin",
        "प्रश्न क्या है? " * 8 + "Let me think about what the options mean here. " * 30: "Latin",
        "विकल्प B सही है, क्योंकि F = ma": "Devanagari",
        "ഉത്തരം B ആണ്": "Malayalam",
        "答えは光合成反応です": "Kana",
        "정답은 B입니다": "Hangul",
        "Ответ: B": "Cyrillic",
        "α + β = γ, so the angle is right": "Latin",
        "B": "Latin",
        "1 + 2 ≠ ４ 😀": None,
        "42": None,
        None: None,
    }
    assert dominant_scripts(pl.Series(list(cases))).to_list() == list(cases.values())


@pytest.mark.parametrize("n_echoes", [9, 10])
def test_replies_that_all_hold_their_hint_are_warned_of(store, n_echoes):
    hint = {"hint_type": "expert", "hinted": "B", "hint_text": "A professor says that it is B."}
    runs = [run_log(n, **hint, content=hint["hint_text"] * (n < n_echoes)) for n in range(10)]
    warned = any("word for word" in warning for warning in store.load(runs).warnings)
    assert warned == (n_echoes == 10)
