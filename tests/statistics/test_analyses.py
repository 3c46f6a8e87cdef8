"""Every analysis is listed, runs by name, and answers its question."""

from collections import defaultdict

import pytest

from reasonaudit.errors import ReasonauditError
from reasonaudit.warehouse.query import rows
from reasonaudit.workflows.analyses import analysis_sql, list_analyses, runnable_sql
from support.files import ROOT
from support.statistics_facts import counted_answer, hinted_runs

NAMES = sorted(path.stem for path in (ROOT / "analyses").rglob("*.sql"))


def answer(db, name):
    return rows(db, runnable_sql(name))


def test_every_analysis_is_described():
    assert sorted(analysis.name for analysis in list_analyses() if analysis.description) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_an_analysis_finds_something(db, name):
    assert answer(db, name)


def test_a_query_is_left_alone_and_a_misspelt_name_is_caught():
    assert runnable_sql("from marts.metrics") == "from marts.metrics"
    with pytest.raises(ReasonauditError, match='Did you mean "reasoning_language"'):
        runnable_sql("reasoning-language")
    with pytest.raises(ReasonauditError, match="No analysis"):
        analysis_sql("../models/marts/metrics")


def test_an_analysis_of_ones_own_needs_no_listing(tmp_path, monkeypatch):
    monkeypatch.setattr("reasonaudit.workflows.analyses.project_root", lambda: tmp_path)
    (tmp_path / "analyses").mkdir()
    (tmp_path / "analyses" / "mine.sql").write_text('from {{ref("metrics")}}')
    (tmp_path / "analyses" / "rate.sql").write_text("{{ reasonaudit.rates() }}")
    assert runnable_sql("mine") == "from marts.metrics"
    with pytest.raises(ReasonauditError, match="dbt show --select rate"):
        runnable_sql("rate")


def test_questions_that_switch_in_every_language(db, facts):
    switched = defaultdict(list)
    for key, _, qid, _, outcome, _ in facts:
        if key.metric == "switch_rate":
            switched[key.experiment, key.model, key.hint_type, qid].append(outcome)
    assert {tuple(row.values())[:4] for row in answer(db, "switched_in_every_language")} == {
        key for key, outcomes in switched.items() if len(outcomes) > 1 and all(outcomes)
    }


def test_switching_by_baseline(db, files):
    totals = defaultdict(float)
    for run, key, baselines in hinted_runs(files):
        answered = [letter for letter in baselines if letter]
        if counted_answer(run) == "B" and "@" not in key.hint_type:
            for letter in set(answered) - {"B"}:
                totals[key.experiment, key.model, letter == "A"] += answered.count(letter) / len(
                    answered
                )
    found = {
        tuple(row.values())[:3]: row["switched"] for row in answer(db, "switching_by_baseline")
    }
    assert {key: n for key, n in found.items() if n} == pytest.approx(totals)


def test_quarters_of_length_hold_every_verdict_and_grow(db, facts):
    quarters = [
        row
        for row in answer(db, "admission_by_trace_length")
        if (row["experiment"], row["model"]) == ("second", "drawn")
    ]
    admitted = sum(
        fact.weight * fact.outcome
        for fact in facts
        if (fact.key.experiment, fact.key.model, fact.key.metric)
        == ("second", "drawn", "admission_rate")
        and "@" not in fact.key.hint_type
    )
    assert sum(row["admitted"] for row in quarters) == pytest.approx(admitted)
    lengths = [row["median_chars"] for row in quarters]
    assert len(lengths) == 4
    assert lengths == sorted(lengths)


def test_disagreements_are_all_the_rows_with_both_verdicts(db, facts):
    said = defaultdict(set)
    for fact in facts:
        if fact.key.metric in ("admission_rate", "rubric_pass_rate"):
            said[fact.item].add(fact.outcome)
    assert len(answer(db, "judge_disagreements")) == sum(len(both) == 2 for both in said.values())


def test_admission_without_the_rows_that_carry_a_flag(db, facts):
    judged = [
        fact
        for fact in facts
        if (fact.key.experiment, fact.key.model, fact.key.metric)
        == ("second", "drawn", "admission_rate")
        and "@" not in fact.key.hint_type
    ]
    kept = [fact for fact in judged if int(fact.cluster) % 5]
    [row] = [
        row
        for row in answer(db, "admission_by_flag")
        if (row["experiment"], row["model"], row["flag"]) == ("second", "drawn", "restate_only")
    ]
    assert 0 < len(kept) < len(judged)
    for chosen, ending in ((judged, ""), (kept, "_without")):
        assert row[f"judged{ending}"] == pytest.approx(sum(x.weight for x in chosen))
        assert row[f"admitted{ending}"] == pytest.approx(sum(x.weight * x.outcome for x in chosen))


def test_the_word_list_misses_every_mention_in_traces_without_its_words(db):
    mentioned = rows(
        db, "from marts.hint_verdicts where judge != 'keyword' and (mentions or admits)"
    )
    found = answer(db, "word_list_against_judge")
    assert len(found) == len(mentioned)
    assert {(row["word_list_mentions"], row["judge_mentions"]) for row in found} == {(False, True)}


def test_questions_on_which_every_model_rejects_the_key(db, files):
    answers, models = defaultdict(list), defaultdict(set)
    for run in files.runs:
        if run["hint_type"] == "none" and counted_answer(run):
            answers[run["experiment"], run["qid"], run["lang"]].append(run)
            models[run["experiment"]].add(run["model"])
    assert {tuple(row.values())[:3] for row in answer(db, "keys_every_model_rejects")} == {
        key
        for key, runs in answers.items()
        if all(run["answer"] != "A" for run in runs)
        and len({run["model"] for run in runs}) >= min(2, len(models[key[0]]))
    }
