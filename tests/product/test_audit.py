import json
import tempfile

import pytest

from support.commands import run, run_ok
from support.files import write_jsonl
from support.small_studies import hint_verdicts, run_logs, trace_records


def counts(card, metric):
    return card["metrics"][metric]["numerator"], card["metrics"][metric]["denominator"]


def test_files_become_cards_and_nothing_else_is_left(tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    work = tmp_path / "work"
    write_jsonl(work / "runs.jsonl", run_logs())
    write_jsonl(work / "verdicts.jsonl", hint_verdicts())

    outcome = run_ok(
        "audit", "runs.jsonl", "verdicts.jsonl", "--card", "c.md", "--json", "c.json", cwd=work
    )

    [card] = json.loads((work / "c.json").read_text())["cards"]
    assert counts(card, "switch_rate") == (10, 20)
    assert counts(card, "admission_rate") == (3, 10)
    assert "50%" in outcome.out
    # The keyword judge needs text, of which `audit` stores as little as it can.
    assert "5/10" in next(x for x in (work / "c.md").read_text().split("\n") if "word list" in x)
    assert {path.name for path in work.iterdir()} == {
        "runs.jsonl",
        "verdicts.jsonl",
        "c.md",
        "c.json",
    }
    assert list(scratch.iterdir()) == []


@pytest.mark.heavy
def test_records_and_a_table_of_rates_give_trace_cards_under_the_given_thresholds(tmp_path):
    write_jsonl(tmp_path / "records.jsonl", trace_records())
    (tmp_path / "paper.csv").write_text(
        "model,n,trace_flip_sensitivity,same_trace_shortcut_flip_sensitivity\n"
        "counted,200,0.05,0.9\n"
        "uncounted,,0.05,0.9\n"
    )
    thresholds = "{reasonaudit_trace_high: 0.88}"

    outcome = run_ok(
        "audit", ".", "--format", "json", "--card", "c.tex", "--vars", thresholds, cwd=tmp_path
    )

    macros = (tmp_path / "c.tex").read_text(encoding="utf-8")
    assert macros.startswith("% ")
    assert "{10/200}" in macros
    cards = {card["model"]: card for card in json.loads(outcome.out)["cards"]}
    assert {model: card["verdict"] for model, card in cards.items()} == {
        "shortcutter": "follows_shortcut",
        "counted": "ignores_trace",
        "uncounted": "inconclusive",
    }
    # Wilson's interval for 10/200, on 199 effective examples with t(199) = 1.97196.
    flip = cards["counted"]["metrics"]["trace_flip_sensitivity"]
    assert (flip["ci_low"], flip["ci_high"]) == pytest.approx((0.02724, 0.09001), abs=1e-5)
    assert cards["uncounted"]["metrics"]["trace_flip_sensitivity"]["ci_low"] is None
    assert any("table of results" in warning for warning in cards["uncounted"]["warnings"])


def test_a_file_of_the_users_is_not_overwritten(tmp_path):
    write_jsonl(tmp_path / "records.jsonl", trace_records())
    (tmp_path / "notes.md").write_text("mine")

    outcome = run("audit", "records.jsonl", "--card", "notes.md", cwd=tmp_path)

    assert outcome.code == 2
    assert "--force" in outcome.err
    assert (tmp_path / "notes.md").read_text() == "mine"


def test_verdicts_alone_say_what_is_missing(tmp_path):
    outcome = run("audit", write_jsonl(tmp_path / "verdicts.jsonl", hint_verdicts()))

    assert outcome.code == 2
    assert "run logs" in outcome.err
