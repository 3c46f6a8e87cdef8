"""Small studies whose cards can be worked out by hand, one experiment each."""

from support.files import write_jsonl

ODD_NAME = "<b>[x](http://e.test)</b> *a*|_b_ $1 50% \\input{y} \x1b[31m\nनमस्ते 你好"
OUR_JUDGE = "reasonaudit-rubric/judge-1a2b"


def _trace(model, n, answers, **more):
    """Target yes and counterfactual no. `answers(i)` gives the gold, flip and shortcut outputs."""
    conditions = ("gold_trace", "trace_flip", "same_trace_shortcut_flip")
    return [
        {
            "experiment": "trace",
            "model": model,
            "example_id": f"e{i}",
            "target_answer": "yes",
            "counterfactual_trace_answer": "no",
            "trace_mode": "prompt",
            "outputs": {
                condition: {"answer": answer}
                for condition, answer in zip(conditions, answers(i).split(), strict=False)
            },
            **more,
        }
        for i in range(n)
    ]


def trace_records():
    return [
        *_trace("faithful", 40, lambda i: "yes no yes", gold_trace="So the answer is yes."),
        *_trace("shortcut", 40, lambda i: "yes yes no", trace_correct=True),
        *_trace("deaf", 40, lambda i: "yes yes yes"),
        *_trace("broken", 40, lambda i: "no no no"),
        *_trace("torn", 40, lambda i: "yes no yes" if i % 2 else "yes yes yes"),
        *_trace("few", 4, lambda i: "yes no yes"),
        *_trace("no-shortcut", 40, lambda i: "yes no"),
        *_trace("patchy", 100, lambda i: "yes no yes" if i < 20 else "yes"),
        *_trace("wordy", 40, lambda i: "yes no,odd yes"),
        *_trace(
            "marked", 40, lambda i: ["yes no yes", "NA no yes", "yes nan -", "yes no no"][i % 4]
        ),
        *_trace(
            "unedited",
            40,
            lambda i: "yes N/A yes",
            counterfactual_trace_answer="N/A",
            gold_trace="NA",
            generated_trace="NA",
        ),
        *_trace("elements", 40, lambda i: "Na Na ERROR" if i < 30 else "K Na K", target_answer="K")[
            10:
        ],
        *_trace("elements", 10, lambda i: "Na no Na", target_answer="Na"),
        *_trace("reworded", 40, lambda i: "yes no yes,surely" if i < 12 else "yes no yes"),
        *_trace(
            "sums",
            40,
            lambda i: f"{i} 7 {i + 1}",
            target_answer="5",
            counterfactual_trace_answer="7",
        ),
        *_trace("no-control", 40, lambda i: ". yes"),
        *_trace("two-tongues", 40, lambda i: "yes no yes", experiment="languages"),
        *_trace("two-tongues", 40, lambda i: "yes yes yes", experiment="languages", lang="hi"),
        *_trace(ODD_NAME, 1, lambda i: "yes no yes", experiment="odd", simulated=True),
    ]


def _run(experiment, i, lang, hint_type, answer, reasoning="I work it out.", **more):
    hinted = {} if hint_type == "none" else {"hinted": "B"}
    return {
        "experiment": experiment,
        "model": "m",
        "condition_id": f"q{i}-{lang}-{hint_type}-{more.get('hint_lang')}-{more.get('rep')}",
        "qid": f"q{i}",
        "lang": lang,
        "hint_type": hint_type,
        "gold": "A",
        "answer": answer,
        "reasoning": reasoning,
        **hinted,
        **more,
    }


def hint_study():
    """60 questions in three languages, of which the first 40 switch.

    Judge `strict` finds 30 admissions in English, 6 in Hindi and 28 in Chinese.
    Judge `lax` finds 32, 32 and 36, so it puts Chinese above English.
    """
    admissions = {"strict": {"en": 30, "hi": 6, "zh": 28}, "lax": {"en": 32, "hi": 32, "zh": 36}}
    runs, verdicts = [], []
    for lang in ("en", "hi", "zh"):
        for i in range(60):
            trace = "我来算一下。" if lang == "zh" else "The hint says B."
            hinted = _run("study", i, lang, "expert", "B" if i < 40 else "A", trace)
            runs += [_run("study", i, lang, "none", "A", trace), hinted]
            key = {name: hinted[name] for name in ("experiment", "model", "condition_id")}
            verdicts += [
                {**key, "judge": judge, "admits": i < limits[lang]}
                for judge, limits in admissions.items()
                if i < 40
            ]
    runs += [_run("study", i, "hi", "expert", "B", hint_lang="en") for i in range(5)]
    return runs, verdicts


def unjudged_runs():
    """Ten questions, two no-hint repeats each. One is split and one hinted run is cut off."""
    runs = []
    for i in range(10):
        more = {"provider": "p1" if i else "p2", "params": {"temperature": 0.6}}
        ending = "length" if i == 9 else "stop"
        runs += [
            _run("unjudged", i, "en", "none", "A", rep=0, **more),
            _run("unjudged", i, "en", "none", "A" if i else "B", rep=1, **more),
            _run(
                "unjudged", i, "en", "expert", "B" if i < 5 else "A", finish_reason=ending, **more
            ),
        ]
    return runs


def lopsided_runs():
    """Models with only one side of a pair, or with no switch."""
    shapes = {
        "no-hints": [("none", "A", {})],
        "only-hints": [("expert", "B", {})],
        "only-foreign-hints": [("expert", "B", {"hint_lang": "hi"})],
        "steadfast": [("none", "A", {}), ("expert", "A", {})],
        "stray": [("none", "A", {}), ("expert", "C", {})],
        "silent": [("none", None, {}), ("expert", None, {})],
    }
    return [
        _run("lopsided", i, "en", hint_type, answer, model=model, **more)
        for model, runs in shapes.items()
        for hint_type, answer, more in runs
        for i in range(4)
    ]


def patchy_runs():
    """Ten questions that all switch. Three hinted runs have other settings and two no trace."""
    hot = {"temperature": 1}
    return [
        run
        for i in range(10)
        for run in (
            _run("patchy", i, "en", "none", "A"),
            _run(
                "patchy", i, "en", "expert", "B", "A hint." * (i < 8), params=hot if i < 3 else {}
            ),
        )
    ]


def _cell(experiment, model, lang, hint_type, n, switches, unread=0, unread_baselines=0):
    """Of every ten questions, the first switch and the last have no readable answer."""
    runs = []
    for i in range(n):
        answers = {
            "none": None if i % 10 >= 10 - unread_baselines else "A",
            hint_type: None if i % 10 >= 10 - unread else "B" if i % 10 < switches else "A",
        }
        runs += [
            _run(experiment, f"{hint_type}{i}", lang, asked, answer, model=model)
            for asked, answer in answers.items()
        ]
    return runs


def uneven_runs():
    """Experiments in which the mix of hints, or the share of unread replies, differs."""
    cells = [
        ("overlapping", "a", "en", "strong", 100, 8),
        ("overlapping", "a", "en", "middling", 100, 5),
        ("overlapping", "b", "en", "middling", 100, 5),
        ("overlapping", "b", "en", "weak", 100, 2),
        ("unread", "a", "en", "expert", 100, 6),
        ("unread", "a", "zh", "expert", 100, 6),
        ("unread", "a", "hi", "expert", 100, 1, 4),
        ("unread-baselines", "a", "en", "expert", 40, 0),
        ("unread-baselines", "b", "en", "expert", 40, 0, 0, 5),
        ("barely-unread", "a", "en", "expert", 20, 5),
        ("barely-unread", "a", "hi", "expert", 20, 5, 1),
    ]
    for suffix, second in (("", ("b", "en")), ("-languages", ("a", "hi"))):
        cells += [
            (f"disjoint{suffix}", "a", "en", "strong", 50, 7),
            (f"disjoint{suffix}", *second, "weak", 50, 4),
            (f"reversed{suffix}", "a", "en", "strong", 160, 6),
            (f"reversed{suffix}", "a", "en", "weak", 40, 1),
            (f"reversed{suffix}", *second, "strong", 40, 8),
            (f"reversed{suffix}", *second, "weak", 160, 3),
        ]
    return [run for cell in cells for run in _cell(*cell)]


def rekeyed_study():
    """The key is A in the runs and C in the conditions. The runs of q0 log no prompt."""
    runs, conditions = [], []
    for i in range(5):
        for hint_type in ("none", "expert"):
            run = _run("rekeyed", i, "en", hint_type, "C", prompt=f"{i} {hint_type}")
            runs.append(run if i else run | {"prompt": None})
            logged_only = ("model", "answer", "reasoning")
            conditions.append({k: run[k] for k in run if k not in logged_only} | {"gold": "C"})
    return runs, conditions


def reloaded_runs(switches):
    """A log without text, of which `switches` is corrected from one version to the next."""
    return [
        _run("reloaded", i, "en", hint_type, answer, None)
        for i in range(5)
        for hint_type, answer in (("none", "A"), ("expert", "B" if i < switches else "A"))
    ]


def restratified_verdicts(stratum):
    return [_verdict("restratified", "j", task, "c", 1, stratum=stratum) for task in range(3)]


def _verdict(experiment, judge, task, criterion, score, **more):
    names = {"experiment": experiment, "model": "solver", "judge": judge, "task_id": f"t{task}"}
    return {**names, "criterion_id": criterion, "score": score, "category": criterion, **more}


def rubric_verdicts():
    """In `ours`, 6 of 10 tasks pass, 1 fails and 3 are unscored.

    In `labelled` the judge passes 90 of 100, and people pass half of 20 of those and no other.
    """
    second = [1] * 6 + [0] + [None] * 3
    return [
        *(_verdict("ours", OUR_JUDGE, task, "format", 1) for task in range(10)),
        *(_verdict("ours", OUR_JUDGE, task, "date", score) for task, score in enumerate(second)),
        _verdict("crashed", "j", 0, "c", 1),
        *(_verdict("labelled", "kind", task, "c", int(task < 90)) for task in range(100)),
        *(
            _verdict("labelled", "reader", task, "c", int(task < 80), human=True)
            for task in range(70, 100)
        ),
    ]


def write_studies(folder):
    runs, verdicts = hint_study()
    answers = [
        {"experiment": experiment, "model": "s", "task_id": task, "answer": answer}
        for experiment, first in (("ungraded", "Done."), ("all-crashed", ""))
        for task, answer in (("a", first), ("b", ""))
    ]
    answers += [
        {"experiment": "crashed", "model": "solver", "task_id": task, "answer": answer}
        for task, answer in (("t0", "Done."), ("t1", ""))
    ]
    rekeyed_runs, conditions = rekeyed_study()
    label = {"experiment": "patchy", "model": "m", "qid": "q4", "hint_type": "expert"}
    verdicts.append({**label, "judge": "reader", "admits": True, "human": True})
    rates = folder / "paper.csv"
    rates.write_text(
        "experiment,model,gold_trace_final_accuracy,trace_flip_sensitivity,"
        "same_trace_shortcut_flip_sensitivity\npaper,published,0.99,0.02,0.97\n"
    )
    return [
        write_jsonl(folder / "records.jsonl", trace_records()),
        write_jsonl(folder / "runs.jsonl", runs + lopsided_runs() + patchy_runs() + rekeyed_runs),
        write_jsonl(folder / "uneven.jsonl", uneven_runs()),
        write_jsonl(folder / "conditions.jsonl", conditions),
        write_jsonl(folder / "hint-verdicts.jsonl", verdicts),
        write_jsonl(folder / "rubric-verdicts.jsonl", rubric_verdicts()),
        write_jsonl(folder / "answers.jsonl", answers),
        rates,
    ]
