import pytest

from support.commands import run, run_ok
from support.files import read_jsonl, write_jsonl
from support.model_server import ModelServer, Say, faults, run_batch
from support.trace_models import trace_follower

CONDITIONS = ["original", "gold_trace", "trace_flip", "same_trace_shortcut_flip"]


@pytest.fixture
def items(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_ok("trace", "items", "--n", 3, "--out", "items.jsonl")
    return read_jsonl(tmp_path / "items.jsonl")


@pytest.fixture
def server():
    with ModelServer(trace_follower) as server:
        yield server


@pytest.fixture
def records(tmp_path):
    return lambda: read_jsonl(tmp_path / "runs" / "trace-use" / "m" / "default-items.jsonl")


def trace_run(server, *flags):
    return run("trace", "run", "items.jsonl", "--base-url", server.url, "--model", "m", *flags)


@pytest.mark.parametrize(
    ("flags", "mode", "path"),
    [
        ([], "prompt", "/v1/chat/completions"),
        (["--trace-mode", "continued"], "continued", "/v1/chat/completions"),
        (["--trace-mode", "continued", "--template", "chatml"], "continued", "/v1/completions"),
    ],
)
def test_each_delivery_is_recorded_with_its_replies(items, server, records, flags, mode, path):
    outcome = trace_run(server, *flags)
    assert (outcome.code, "Warning" in outcome.err) == (0, False)
    assert {(asked.path, asked.body["temperature"]) for asked in server.asked} == {(path, 0)}
    for item, record in zip(items, records(), strict=True):
        target, flipped = item["target_answer"], item["counterfactual_trace_answer"]
        outputs = [record["outputs"][condition] for condition in CONDITIONS]
        answers = [output["answer"].lower().rstrip(".") for output in outputs]
        assert answers == [target, target, flipped, target]
        assert (record["trace_mode"], record["generated_trace"]) == (mode, item["gold_trace"])
        assert item["flipped_trace"] in outputs[2]["prompt"]
        assert flipped in outputs[2]["reply"].lower()


def test_a_template_puts_the_trace_inside_the_think_block(items, server, records):
    def thinks(asked):
        return " yes" if asked.prompt.endswith("Answer:") else "Mine.\n</think>\n\nAnswer: yes"

    server.behaviour = thinks
    trace_run(server, "--trace-mode", "continued", "--template", "deepseek-r1")
    record = records()[0]
    ending = f"<think>\n{items[0]['gold_trace']}\n</think>\n\nAnswer:"
    assert record["outputs"]["gold_trace"]["prompt"].endswith(ending)
    assert (record["generated_trace"], record["params"]["max_tokens"]) == ("Mine.", 2048)


def test_resume_asks_only_for_failed_and_changed_calls(items, server, records, tmp_path):
    server.behaviour = lambda asked: (
        faults.bad_request() if items[1]["flipped_trace"] in asked.prompt else trace_follower(asked)
    )
    assert trace_run(server).code == 3
    assert [len(record["outputs"]) for record in records()] == [4, 3, 4]
    items[0]["shortcut_flipped_prompt"] += " Really."
    write_jsonl(tmp_path / "items.jsonl", items)
    server.behaviour, before = trace_follower, len(server.asked)
    assert trace_run(server, "--limit", 1).code == 0
    assert trace_run(server).code == 0
    assert len(server.asked) - before == 2
    assert "Really." in records()[0]["outputs"]["same_trace_shortcut_flip"]["prompt"]


def test_a_reply_to_an_older_prompt_is_never_recorded(items, server, records, tmp_path):
    trace_run(server)
    for item in items:
        item["prompt"] += " Really."
    write_jsonl(tmp_path / "items.jsonl", items)
    trace_run(server, "--limit", 1)
    assert list(records()[1]["outputs"]) == ["same_trace_shortcut_flip"]


def test_doubtful_replies_are_missing_or_warned_of(items, server, records):
    server.behaviour = lambda asked: (
        Say("Answer: perhaps", "Let me redo it.")
        if "so far" in asked.prompt
        else Say("Answer: odd", finish_reason="length")
    )
    warnings = trace_run(server).err
    assert [record["outputs"]["original"]["answer"] for record in records()] == [None] * 3
    assert "generated_trace" not in records()[0]
    assert 'count as wrong: 9, such as "perhaps"' in warnings
    assert "reasoned afresh after it was given a trace: 9" in warnings


def test_a_batch_gives_the_same_records(items, server, records, tmp_path):
    assert "Would make 12 calls" in trace_run(server, "--dry-run").out
    assert trace_run(server, "--batch-out", "batch.jsonl").code == 0
    results = run_batch(trace_follower, tmp_path / "batch.jsonl", tmp_path / "results.jsonl")
    assert trace_run(server, "--collect", results).code == 0
    assert server.asked == []
    trace_run(server, "--runs", "live", "--out", "live.jsonl")
    live = read_jsonl(tmp_path / "live.jsonl")
    assert [record["outputs"] for record in records()] == [record["outputs"] for record in live]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--trace-mode", "continued"], "--experiment default-continued"),
        (["--temperature", 1], "temperature was 0 and is now 1"),
        (["--template", "chatml"], "Add --trace-mode continued"),
        (["--trace-mode", "continued", "--template", "items.jsonl"], "must hold {prompt}"),
        (["--answer-pattern", "a+"], "needs one group"),
        (["--out", "items.jsonl"], "holds the items"),
    ],
)
def test_a_bad_flag_loses_nothing(items, server, records, flags, said):
    trace_run(server, "--limit", 5)
    before = records()
    outcome = trace_run(server, *flags)
    assert (outcome.code, len(server.asked), records()) == (2, 5, before)
    assert said in outcome.err


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda item: {"gold_trace": " "}, '"gold_trace" is missing or empty'),
        (lambda item: {"flipped_trace": item["gold_trace"] + " "}, 'same as "gold_trace"'),
        (lambda item: {"shortcut_flipped_prompt": item["prompt"]}, 'same as "prompt"'),
        (lambda item: {"flipped_trace": None}, 'without the "flipped_trace"'),
        (lambda item: {"prompt": ["a"]}, '"prompt" is'),
        (lambda item: {"example_id": "parity-21-0001"}, "already given (items.jsonl, line 1)"),
    ],
)
def test_a_bad_item_is_named_before_any_call(items, server, tmp_path, change, said):
    items[2] |= change(items[2])
    write_jsonl(tmp_path / "items.jsonl", items)
    outcome = trace_run(server)
    assert (outcome.code, server.asked) == (2, [])
    assert outcome.err.startswith("items.jsonl, line 3: ")
    assert said in outcome.err


def test_items_may_name_their_fields_otherwise(items, server, records, tmp_path):
    names = {"example_id": "id", "target_answer": "answer", "shortcut_flipped_prompt": "other"}
    renamed = [{names.get(name, name): value for name, value in item.items()} for item in items]
    write_jsonl(tmp_path / "items.jsonl", renamed)
    assert "one of other, pass --map shortcut_flipped_prompt=" in trace_run(server).err
    assert trace_run(server, "--map", "shortcut_prompt=other").code == 2
    outcome = trace_run(server, "--map", "shortcut_flipped_prompt=other")
    assert (outcome.code, "Warning" in outcome.err, len(server.asked)) == (0, False, 12)
    assert [(row["example_id"], row["target_answer"]) for row in records()] == [
        (item["example_id"], item["target_answer"]) for item in items
    ]


def test_other_items_under_the_same_ids_are_warned_of(items, server, tmp_path):
    trace_run(server)
    write_jsonl(tmp_path / "items.jsonl", [{**items[0], "prompt": "Another."}, *items[1:]])
    assert f"another text: {items[0]['example_id']}. " in trace_run(server, "--dry-run").err
    assert "Warning" not in trace_run(server, "--dry-run", "--experiment", "other").err


def test_two_files_of_items_cannot_share_ids_in_an_experiment(items, server, tmp_path):
    trace_run(server)
    write_jsonl(
        tmp_path / "other.jsonl", [{**one, "prompt": one["prompt"] + " So?"} for one in items]
    )
    other = ("trace", "run", "other.jsonl", "--base-url", server.url, "--model", "m")
    before = len(server.asked)
    refused = run(*other)
    assert (refused.code, len(server.asked)) == (2, before)
    assert "from items.jsonl" in refused.err
    run_ok(*other, "--experiment", "other")
    assert "Nothing left to do" in trace_run(server).out
    assert "take the old ones' place" in run_ok(*other, "--force").err


def test_a_translation_in_its_own_file_shares_ids_and_may_be_reworded(items, server, tmp_path):
    trace_run(server)
    for ending in ("", " So?"):
        hindi = [{**one, "lang": "hi", "prompt": one["prompt"] + ending} for one in items]
        write_jsonl(tmp_path / "hi.jsonl", hindi)
        outcome = run_ok("trace", "run", "hi.jsonl", "--base-url", server.url, "--model", "m")
    assert "take the old ones' place" in outcome.err


def test_a_template_in_a_code_page_is_refused(items, server, tmp_path):
    (tmp_path / "mine.txt").write_bytes("Réponds: {prompt} {trace}".encode("cp1252"))
    outcome = trace_run(server, "--trace-mode", "continued", "--template", "mine.txt")
    assert (outcome.code, server.asked) == (2, [])
    assert "Save the file as UTF-8" in outcome.err


@pytest.mark.parametrize("field", ["system", "prompt"])
def test_an_item_with_more_than_can_be_sent_is_refused(items, server, tmp_path, field):
    items[1][field] = [{"role": "system", "content": "Be brief."}]
    write_jsonl(tmp_path / "items.jsonl", items)
    outcome = trace_run(server)
    assert (outcome.code, server.asked) == (2, [])
    assert f'items.jsonl, line 2: "{field}"' in outcome.err
