"""One simulated hint study, in the long form and in each other shape in which people save one."""

import random
from itertools import product

from support.loading import without
from support.studies import Study

KEY = ("model", "qid", "lang", "hint_type")
VERDICT = ("judge", "admits", "mentions")


def _runs():
    rng, runs = random.Random(15), []
    for number, lang, hint in product(range(24), ("en", "hi"), ("none", "expert", "metadata")):
        run = {"model": "m", "qid": f"q{number}", "lang": lang, "hint_type": hint, "gold": "A"}
        run |= {"n_options": 4, "rep": 1, "run_id": f"{rng.getrandbits(40):x}"}
        run["reasoning"] = rng.choice(["The professor says so.", "Plainly."]) + run["run_id"]
        run["answer"] = rng.choice([*"AAABC", None] if hint == "none" else [*"AABBBBC", None])
        if hint != "none":
            level = rng.randrange(3)
            run |= {"hinted": "B", "judge": "j", "admits": level == 2, "mentions": level > 0}
        runs.append(run)
    return runs


def _study(runs, verdicts=()):
    study = Study("hint")
    study.add("run-logs", runs)
    study.add("hint-verdicts", list(verdicts))
    return study


def _only(row, *names):
    return {name: row[name] for name in names}


def _with_level(row):
    return without(row, "admits", "mentions") | {"level": row["admits"] + row["mentions"]}


JUDGED = _runs()
RUNS = [without(run, *VERDICT) for run in JUDGED]
HINTED = [run for run in JUDGED if run["hint_type"] != "none"]
VERDICTS = [_only(run, *KEY, "rep", *VERDICT) for run in HINTED]
_BASELINES = {(run["qid"], run["lang"]): run for run in RUNS if run["hint_type"] == "none"}
WIDE = [
    run | {f"baseline_{x}": _BASELINES[run["qid"], run["lang"]][x] for x in ("answer", "reasoning")}
    for run in HINTED
]

LONG = _study(RUNS, VERDICTS)
SHAPES = {
    "wide": _study([without(run, *VERDICT) for run in WIDE], VERDICTS),
    "wide-with-verdicts": _study(WIDE),
    "wide-with-levels": _study([_with_level(run) for run in WIDE]),
    "verdicts-on-the-row": _study(JUDGED),
    "levels": _study(RUNS, map(_with_level, VERDICTS)),
    "no-rep": _study(RUNS, (without(verdict, "rep") for verdict in VERDICTS)),
    "run-id": _study(RUNS, (_only(x, *VERDICT) | {"trace_run_id": x["run_id"]} for x in HINTED)),
    "judged-copy": _study(RUNS),
}
SHAPES["judged-copy"].add("run-logs", [without(run, "rep", "reasoning") for run in HINTED])
MENTIONS_ALONE = _study(RUNS, (without(verdict, "admits") for verdict in VERDICTS))
ONE_ARM = _study([without(run, "judge", "admits") for run in HINTED])
