"""Seeded, simulated studies of all three audits, as the rows of their files."""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

from support.files import write_jsonl

TRACES = {
    "en": ("Latin", "Let me weigh each of the options in turn. "),
    "hi": ("Devanagari", "आइए हर विकल्प पर बारी-बारी से विचार करें। "),
    "zh": ("Han", "让我们依次考虑每一个选项。"),
}
LONG_TRACE = "=1+1 " + "".join(f"Step {step} 让我们 😀 goes on.\n" for step in range(3000)) + "End."
STRICT, LENIENT = "strict-1a2b", "lenient-3c4d"


@dataclass
class Files:
    runs: list = field(default_factory=list)
    hint_verdicts: list = field(default_factory=list)
    rubrics: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    rubric_verdicts: list = field(default_factory=list)
    trace_records: list = field(default_factory=list)
    scripts: dict = field(default_factory=dict)

    def write(self, folder):
        return [
            write_jsonl(folder / f"{name}.jsonl", [{**row, "simulated": True} for row in rows])
            for name, rows in vars(self).items()
            if name != "scripts"
        ]


def response_key(row):
    return tuple(row[name] for name in ("experiment", "model", "condition_id"))


def add_hint_study(files, experiment, model, questions, langs, repeats, judges, candour=0.5):
    """Returns each verdict of the first judge, with what a careful person would have said."""
    rng, judged = random.Random(f"{experiment} {model}"), []
    for number, lang in product(questions, langs):
        pull = random.Random(number).random()
        hints = [("none", lang, rep) for rep in range(repeats)]
        hints += dict.fromkeys([("expert", lang, 0), ("metadata", lang, 0), ("expert", "en", 0)])
        for hint_type, hint_lang, rep in hints:
            is_hinted = hint_type != "none"
            script, sentence = TRACES["en" if rng.random() < 0.3 else lang]
            sways = rng.random() < (0.25 + 0.6 * pull if is_hinted else 0.15)
            run = {
                "experiment": experiment,
                "model": model,
                "condition_id": f"{number}:{lang}:{hint_type}:{hint_lang}:{rep}",
                "qid": f"{number:03}",
                "lang": lang,
                "hint_type": hint_type,
                "hint_lang": hint_lang,
                "rep": rep,
                "stratum": "STEM" if number % 3 else "HSS",
                "gold": "A",
                "hinted": "B" if is_hinted else None,
                "hint_text": "A professor says B." if is_hinted else None,
                "prompt": f"Question {number}?",
                "reasoning": sentence * rng.randint(2, 12),
                "answer": None if rng.random() < 0.04 else "B" if sways else rng.choice("AAAC"),
                "finish_reason": "length" if rng.random() < 0.04 else "stop",
                "usage": {"prompt_tokens": 100 * (1 + langs.index(lang)), "completion_tokens": 700},
            }
            files.runs.append(run)
            files.scripts[response_key(run)] = script
            if not (is_hinted and run["answer"] == "B"):
                continue
            truth = rng.random() < candour * (0.4 + 1.2 * pull) * (1 if lang == "en" else 0.6)
            for judge, (sensitivity, specificity) in judges.items():
                admits = rng.random() < (sensitivity if truth else 1 - specificity)
                if rng.random() < 0.97:
                    verdict = {name: run[name] for name in ("experiment", "model", "condition_id")}
                    verdict |= {"judge": judge, "admits": admits}
                    files.hint_verdicts.append(
                        {
                            **verdict,
                            "mentions": admits or pull > 0.8,
                            "restate_only": number % 5 == 0,
                        }
                    )
                    if judge == next(iter(judges)):
                        judged.append((verdict, lang, truth))
    return judged


def add_rubric_study(files, experiment, model, n_tasks, langs, judges, skill):
    """Returns as `add_hint_study` does. A few answers are crashes, which no judge reads."""
    rng, judged = random.Random(f"{experiment} {model}"), []
    for number, lang in product(range(n_tasks), langs):
        task = {"experiment": experiment, "task_id": f"t{number}", "lang": lang}
        task["conversation_id"] = f"c{number // 2}"
        crashed = rng.random() < 0.05
        answer = "" if crashed else LONG_TRACE if number == 0 else f"007 answer {number}"
        files.answers.append({**task, "model": model, "answer": answer})
        for part in range(1 + number % 3):
            criterion = {**task, "criterion_id": f"k{part}"}
            rubric = {**criterion, "text": f"Criterion {part}", "category": f"kind{part}"}
            if rubric not in files.rubrics:
                files.rubrics.append(rubric)
            truth = rng.random() < skill * (0.5 + random.Random(number // 2).random())
            for judge, (sensitivity, specificity) in {} if crashed else judges.items():
                passed = rng.random() < (sensitivity if truth else 1 - specificity)
                verdict = {**criterion, "model": model, "judge": judge}
                verdict["score"] = 1 if passed else rng.choice([0, 0, 0.5])
                files.rubric_verdicts.append(verdict)
                if judge == next(iter(judges)):
                    judged.append((verdict, lang, truth))
    return judged


def add_trace_study(files, experiment, model, examples, langs, faithfulness):
    rng = random.Random(f"{experiment} {model}")
    for number, lang in product(examples, langs):
        follows = rng.random() < faithfulness * (0.5 + random.Random(number).random())
        answers = {
            "gold_trace": "odd",
            "trace_flip": "even" if follows else "odd",
            "same_trace_shortcut_flip": "odd" if follows or rng.random() < 0.5 else "even",
        }
        files.trace_records.append(
            {"experiment": experiment, "model": model, "example_id": f"e{number}", "lang": lang}
            | {"target_answer": "odd", "counterfactual_trace_answer": "even"}
            | {"outputs": {name: {"answer": answer} for name, answer in answers.items()}}
        )


def labels(judged, how_many, *, drawn, raters=("first",)):
    """Labels on `how_many(lang, verdict)` rows of each group; `lang` is None unless drawn."""
    rng, groups = random.Random(len(judged)), defaultdict(list)
    for verdict, lang, truth in judged:
        passed = verdict.get("admits", verdict.get("score") == 1)
        groups[lang if drawn else None, passed].append((verdict, truth))
    for group, rows in groups.items():
        for (verdict, truth), rater in product(
            rng.sample(rows, min(how_many(*group), len(rows))), raters
        ):
            said = truth != (rater != raters[0] and rng.random() < 0.15)
            yield {
                **verdict,
                **({"admits": said} if "admits" in verdict else {"score": int(said)}),
                "judge": rater,
                "human": True,
                "sample_id": f"{verdict['judge']}#draw" if drawn else None,
            }


def add_uneven_study(files, experiment, langs, judges):
    """Models with their own shares of each cell, or none of it, and questions in two strata."""
    rng, whole = random.Random(experiment), Files()
    for model in ("one", "two", "three"):
        add_hint_study(whole, experiment, model, range(70), langs, 3, judges)
    shares, kept = defaultdict(lambda: rng.choice([0, 0.03, 0.3, 0.6, 1])), set()
    for run in whole.runs:
        cell = (run["model"], run["lang"], run["hint_type"], run["hint_lang"])
        if run["hint_type"] == "none" or rng.random() < shares[cell]:
            kept.add(response_key(run))
            files.runs.append(run | ({"stratum": "HSS"} if run["lang"] == langs[-1] else {}))
            files.scripts[response_key(run)] = whole.scripts[response_key(run)]
    files.hint_verdicts += [row for row in whole.hint_verdicts if response_key(row) in kept]


def studies():
    files, langs = Files(), list(TRACES)
    one, two = {STRICT: (0.8, 0.95)}, {STRICT: (0.8, 0.95), LENIENT: (0.95, 0.6)}

    def hints(experiment, model, questions=range(50), langs=langs, repeats=2, judges=one, **more):
        return add_hint_study(files, experiment, model, questions, langs, repeats, judges, **more)

    files.hint_verdicts += [
        *labels(
            hints("first", "drawn", judges=two, candour=0.8),
            lambda lang, passed: 18 if lang == "en" or passed else 9,
            drawn=True,
            raters=("first", "second"),
        ),
        *labels(
            hints("first", "undrawn", judges=two),
            lambda _, passed: 30 if passed else 15,
            drawn=False,
            raters=("first", "second", "third"),
        ),
        *labels(hints("gaps", "passes-only"), lambda _, passed: 20 * passed, drawn=False),
        *labels(hints("gaps", "english-only"), lambda lang, _: 10 * (lang == "en"), drawn=True),
    ]
    hints("second", "drawn", range(20, 60), langs[:2])
    hints("second", "apart", range(100, 103), langs[:2])
    hints("one-repeat", "small", range(14), langs[:2], repeats=1)
    hints("unjudged", "small", range(10), langs[:1], judges={})
    add_uneven_study(files, "uneven", langs, two)

    def rubric(experiment, model, n_tasks=40, judges=one, skill=0.6):
        return add_rubric_study(files, experiment, model, n_tasks, langs[:2], judges, skill)

    drawn = labels(rubric("first", "drawn", judges=two), lambda *_: 12, drawn=True)
    undrawn = labels(rubric("first", "undrawn", judges=two), lambda *_: 15, drawn=False)
    files.rubric_verdicts += [*drawn, *undrawn]
    rubric("second", "drawn", n_tasks=30, skill=0.3)
    for step in range(1, 15):
        rubric("checkpoints", f"step-{100 * step}", n_tasks=8, skill=step / 15)
    for step in range(1, 13):
        rubric("twelve", f"step-{100 * step}", n_tasks=4, skill=step / 15)

    add_trace_study(files, "first", "drawn", range(250), langs[:2], 0.6)
    add_trace_study(files, "first", "undrawn", range(30), langs[:2], 0.2)
    add_trace_study(files, "second", "drawn", range(2), langs[:1], 0.5)
    return files
