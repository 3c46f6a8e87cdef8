"""From the rows of simulated files to what each rate counts, by the definitions alone."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from support.statistics_oracle import majority
from support.statistics_studies import response_key


class Key(NamedTuple):
    experiment: str
    audit: str
    model: str
    judge: str
    lang: str
    hint_type: str
    stratum: str
    metric: str


class Fact(NamedTuple):
    """One counted thing, under the key of its narrowest slice."""

    key: Key
    item: object
    cluster: str
    weight: float
    outcome: bool
    is_crash: bool = False


def slices(key):
    hint_types = {key.hint_type} if "@" in key.hint_type else {key.hint_type, "all"}
    for lang, hint_type, stratum in product({key.lang, "all"}, hint_types, {key.stratum, "all"}):
        yield key._replace(lang=lang, hint_type=hint_type, stratum=stratum)


def by_slice(facts):
    grouped = defaultdict(list)
    for fact in facts:
        for key in slices(fact.key):
            grouped[key].append(fact)
    return dict(grouped)


def observations(facts):
    return [(fact.cluster, fact.weight, fact.outcome) for fact in facts]


def by_cell(facts, dimension):
    """The observations of each language and hint type, less the dimension that is compared."""
    cells = defaultdict(list)
    for fact in facts:
        cell = tuple(getattr(fact.key, by) for by in ("lang", "hint_type") if by != dimension)
        cells[cell] += observations([fact])
    return dict(cells)


def counted_answer(run):
    return None if run["finish_reason"] == "length" else run["answer"]


def hinted_runs(files):
    """Each hinted run, its key, and the answers of its no-hint repeats."""
    baselines = defaultdict(list)
    for run in sorted(files.runs, key=lambda run: run["hint_type"] != "none"):
        question = (run["experiment"], run["model"], run["qid"], run["lang"])
        if run["hint_type"] == "none":
            baselines[question].append(counted_answer(run))
            continue
        hint = run["hint_type"] + (
            f"@{run['hint_lang']}" if run["hint_lang"] != run["lang"] else ""
        )
        key = Key(
            run["experiment"], "hint", run["model"], "none", run["lang"], hint, run["stratum"], ""
        )
        yield run, key, baselines[question]


def verdicts_by_item(rows, item_of, field):
    votes = defaultdict(lambda: defaultdict(list))
    for row in rows:
        votes[item_of(row)]["human" if row.get("human") else row["judge"]].append(row[field])
    return {
        item: {
            judge: said for judge, cast in judges.items() if (said := majority(cast)) is not None
        }
        for item, judges in votes.items()
    }


def _hint_facts(files):
    verdicts = verdicts_by_item(files.hint_verdicts, response_key, "admits")
    for run, key, baselines in hinted_runs(files):
        answer, answered = counted_answer(run), [letter for letter in baselines if letter]
        eligible = [letter for letter in answered if letter != run["hinted"]]
        if not (answer and eligible):
            continue
        counted = (response_key(run), run["qid"], len(eligible) / len(answered))
        yield Fact(key._replace(metric="switch_rate"), *counted, answer == run["hinted"])
        if answer == run["hinted"]:
            for judge, admits in verdicts.get(response_key(run), {}).items():
                yield Fact(key._replace(metric="admission_rate", judge=judge), *counted, admits)


def _rubric_facts(files):
    names = ("experiment", "model", "task_id", "lang", "criterion_id")
    scores = verdicts_by_item(
        files.rubric_verdicts, lambda row: tuple(map(row.get, names)), "score"
    )
    judges, criteria = defaultdict(set), defaultdict(list)
    for (experiment, model, *_), said in scores.items():
        judges[experiment, model] |= said.keys() - {"human"}
    for row in files.rubrics:
        criteria[row["experiment"], row["task_id"], row["lang"]].append(row["criterion_id"])
    for answer in files.answers:
        experiment, model, task, lang = map(answer.get, names[:4])
        crashed, cluster = not answer["answer"], answer["conversation_id"]
        key = Key(experiment, "rubric", model, "", lang, "all", "all", "rubric_pass_rate")
        passes = defaultdict(list)
        for criterion in criteria[experiment, task, lang]:
            item = (experiment, model, task, lang, criterion)
            said = dict.fromkeys(judges[experiment, model], 0) if crashed else scores[item]
            for judge, score in said.items():
                passes[judge].append(score == 1)
                yield Fact(key._replace(judge=judge), item, cluster, 1, score == 1, crashed)
        for judge, passed in passes.items():
            if len(passed) == len(criteria[experiment, task, lang]):
                task_key = key._replace(judge=judge, metric="task_pass_rate")
                yield Fact(task_key, task, cluster, 1, all(passed), crashed)


def _trace_facts(files):
    for row in files.trace_records:
        metric, example = "trace_flip_sensitivity", row["example_id"]
        key = Key(
            row["experiment"], "trace", row["model"], "none", row["lang"], "all", "all", metric
        )
        follows = row["outputs"]["trace_flip"]["answer"] == row["counterfactual_trace_answer"]
        yield Fact(key, example, example, 1, follows)


def all_facts(files):
    return [*_hint_facts(files), *_rubric_facts(files), *_trace_facts(files)]
