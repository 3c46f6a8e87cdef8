import json

import pytest

from support.commands import run
from support.files import ROOT, read_jsonl, real_data, write_jsonl

EXAMPLE = {"example_id": 7, "target_answer": "odd"}
TEXT = "1 0 0\nAnswer: odd"
API_REPLY = {"choices": [{"message": {"content": TEXT}, "finish_reason": "stop"}]}


@pytest.fixture
def convert(tmp_path):
    def convert(source, *flags):
        if isinstance(source, list):
            source = write_jsonl(tmp_path / "log.jsonl", source)
        outcome = run("trace", "convert", source, "out.jsonl", *flags, cwd=tmp_path)
        out = tmp_path / "out.jsonl"
        return outcome, read_jsonl(out) if out.exists() else None

    return convert


def test_a_table_gives_back_the_records_it_was_made_from(convert):
    _, records = convert(ROOT / "examples" / "parity" / "records-sample.csv")
    originals = read_jsonl(ROOT / "examples" / "parity" / "records.jsonl")[:40]
    for output in (output for record in originals for output in record["outputs"].values()):
        del output["prompt"]
    assert records == originals


def test_cells_stay_text_in_a_spreadsheets_file(convert, tmp_path):
    table = tmp_path / "table.csv"
    header = "ID;Target Answer;outputs.original.answer;trace_correct;note"
    table.write_text(f"{header}\r\n007;no;None;FALSE;N/A\r\n", encoding="utf-8-sig")
    _, [record] = convert(table, "--map", "example_id=ID", "--model", "m")
    assert record == {
        "example_id": "007",
        "target_answer": "no",
        "trace_correct": False,
        "note": "N/A",
        "model": "m",
        "outputs": {"original": {"answer": "None"}},
    }


@pytest.mark.parametrize(
    "logged",
    [
        {"reply": TEXT},
        API_REPLY,
        {"response": API_REPLY},
        {"response": json.dumps(API_REPLY)},
        {"response": {"status_code": 200, "body": API_REPLY}, "error": None},
        {"response": {"choices": [{"text": TEXT}]}},
        {"prompt": "End in Answer: even?\n", "generated_text": f"End in Answer: even?\n{TEXT}"},
        {"output": [{"generated_text": TEXT}]},
        {
            "generated_text": [
                {"role": "user", "content": "?"},
                {"role": "assistant", "content": TEXT},
            ]
        },
        {"content": "<think>1 0 0</think>odd"},
        {"reasoning": "1 0 0", "content": "It could be either.", "answer": "odd"},
    ],
)
def test_every_shape_of_log_gives_the_trace_and_the_answer(convert, logged):
    _, [record] = convert([{**EXAMPLE, "condition": "original", **logged}])
    assert (record["generated_trace"], record["outputs"]["original"]["answer"]) == ("1 0 0", "odd")


def test_real_api_replies_keep_their_reasoning(convert):
    bodies = [json.loads(path.read_bytes()) for path in real_data("replies").glob("*.json")]
    bodies = [body for body in bodies if "choices" in body]
    log = [
        {**EXAMPLE, "example_id": number, "condition": "original", "response": body}
        for number, body in enumerate(bodies)
    ]
    _, records = convert(log)
    assert len(records) == len(bodies) > 3
    for body, record in zip(bodies, records, strict=True):
        if thought := body["choices"][0]["message"].get("reasoning_content"):
            assert record["generated_trace"] == thought.strip()


def test_rows_join_by_model_and_example_and_take_targets_from_items(convert, tmp_path):
    row = {"example_id": "7", "model": "a"}
    log = [
        {**row, "condition": "Trace Flip", "reply": "even"},
        {**row, "model": "b", "condition": "original", "reply": "odd", "finish_reason": "length"},
        {**row, "condition": "gold-trace", "error": "timed out"},
        {**row, "condition": "gold-trace", "reply": "odd"},
    ]
    outcome, records = convert(log, "--items", write_jsonl(tmp_path / "items.jsonl", [EXAMPLE]))
    answers = [{name: out["answer"] for name, out in each["outputs"].items()} for each in records]
    assert answers == [{"gold_trace": "odd", "trace_flip": "even"}, {"original": None}]
    assert [record["target_answer"] for record in records] == ["odd", "odd"]
    assert "failed call, and were left out: 1" in outcome.err


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ({"condition": "trace_flips", "reply": "odd"}, 'Did you mean "trace_flip"?'),
        ({"condition": "original", "reply": "even"}, "already given"),
        ({"condition": "gold_trace", "reply": "odd", "target_answer": "even"}, "give it one value"),
        ({"condition": "gold_trace", "said": "odd"}, "--map reply=COLUMN"),
        ({"condition": "gold_trace", "output": [{"generated_text": "a"}] * 2}, "one generation"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(convert, second, said):
    first = {**EXAMPLE, "condition": "original", "reply": "odd"}
    outcome, records = convert([first, {**EXAMPLE, **second}])
    assert (outcome.code, records) == (2, None)
    assert "log.jsonl, line 2: " in outcome.err
    assert said in outcome.err


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "holds no rows"),
        (b'{"a": 1}\n{"a":\n', "line 2: this is not valid"),
        (b"[1]", "row 1"),
    ],
)
def test_a_broken_file_gets_a_clear_error(convert, tmp_path, content, said):
    (tmp_path / "broken").write_bytes(content)
    outcome, _ = convert(tmp_path / "broken")
    assert (outcome.code, said in outcome.err) == (2, True)


def test_a_datasets_answer_column_does_not_pass_for_the_models_unnoticed(convert):
    row = {**EXAMPLE, "counterfactual_trace_answer": "even", "condition": "original"}
    log = [{**row, "answer": "odd", "reply": "Answer: even"}]
    assert "--map target_answer=answer" in convert(log)[0].err
    outcome, [record] = convert(log, "--map", "target_answer=answer")
    assert (record["outputs"]["original"]["answer"], "Warning" in outcome.err) == ("even", False)
    assert "Warning" not in convert([{**row, "answer": "Odd.", "reply": TEXT}])[0].err
