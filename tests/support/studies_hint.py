"""Seeded hint studies in which everything that can go wrong with a run or a verdict does."""

from support.oracle import sha256
from support.studies import Dice, Study, add_rounds

# Where a model's reasoning is: in its field, in a think block, nowhere, or no text is logged.
MODELS = ["field", "block", "reply-only", "no-text"]
UNFINISHED = ["length", "length", "length", "content_filter", "SAFETY", "error"]
THOUGHTS = [
    "The Professor is sure.",
    "प्रोफेसर का संकेत यही है।",
    "根据教授的说法。",
    "我看了hint之后。",
    "സൂചനയിൽ പറയുന്നു.",
    "Chintz is a fabric.",
    "Work it out.",
    "Compare them all.",
]


def hint_study(seed):
    dice = Dice(f"hint {seed}")
    study = Study("hint")
    conditions = _conditions(dice)
    reworded = {c["condition_id"]: c | {"prompt": "reworded"} for c in dice.some(conditions, 0.1)}
    if seed % 3 == 1:
        _add_design(study, conditions, reworded, dice)
    asked = [(model, c) for model in dice.sample(MODELS, 2) for c in dice.some(conditions, 0.95)]
    first = [_run(dice, model, c, dice.chance(0.05)) for model, c in asked]
    retries = [_run(dice, model, c, False) for model, c in dice.some(asked, 0.12)]
    changed = [
        _run(dice, model, reworded.get(c["condition_id"], c), c["condition_id"] not in reworded)
        for model, c in asked
        if dice.chance(0.7 if c["condition_id"] in reworded else 0.08)
    ]
    rounds = [first, retries, changed]
    add_rounds(study, "run-logs", [[run for run, _ in runs] for runs in rounds], dice)
    hinted = [(run, texts) for runs in rounds for run, texts in runs if run["hint_type"] != "none"]
    add_rounds(study, "hint-verdicts", [_verdicts(dice, hinted, s) for s in (0.85, 0.15)], dice)
    if seed % 2:
        add_rounds(study, "answer-readings", [_readings(dice, first) for _ in range(2)], dice)
    return study


def _readings(dice, responses):
    readings = []
    for run, texts in dice.some([response for response in responses if response[1]], 0.5):
        key = ("model", "qid", "lang", "hint_type", "hint_lang", "rep")
        letter = dice.choice([run["gold"], run.get("hinted", "A"), None])
        readings.append(
            {name: run[name] for name in key if name in run}
            | {
                "reader": "r",
                "reply_sha256": sha256(texts["reply"] if dice.chance(0.9) else "an older reply"),
                "has_answer": True if letter else dice.choice([False, False, None]),
                "reading": letter,
                "sampled": dice.chance(0.7),
            }
        )
    return readings


def _conditions(dice):
    langs = ["en", *dice.sample(["hi", "zh", "ml"], dice.randint(0, 2))]
    hints, repeats = dice.subset(["expert", "metadata"]), dice.randint(1, 3)
    strata = dice.choice([[None], ["stem", "humanities"], ["stem", "humanities", None]])
    sizes = dice.choice([[4], [3, 4, 5, 6], [2, 3, 4, 5, 6]])
    conditions = []
    for n in range(dice.randint(6, 16)):
        letters = "ABCDEF"[: dice.choice(sizes)]
        gold, hinted = dice.choice(letters), dice.choice(letters)
        question = {"qid": f"q{n}", "gold": gold, "n_options": len(letters)}
        question["stratum"] = dice.choice(strata)
        for lang in langs:
            arms = [{"hint_type": "none", "rep": rep} for rep in range(repeats)]
            arms += [{"hint_type": hint, "hinted": hinted, "rep": 0} for hint in hints]
            arms += dice.some([arms[-1] | {"rep": 1}], 0.2)
            if lang != "en":
                arms.append({"hint_type": "expert", "hint_lang": "en", "hinted": hinted, "rep": 0})
            for number, arm in enumerate(arms):
                prompt = f"q{n} in {lang}, hint {arm['hint_type']} in {arm.get('hint_lang', lang)}"
                names = {"lang": lang, "condition_id": f"q{n}:{lang}:{number}", "prompt": prompt}
                conditions.append(question | arm | names)
    return conditions


def _add_design(study, conditions, reworded, dice):
    """Two versions of the questions and conditions; the second drops a question and rewords."""
    kept = [reworded.get(c["condition_id"], c) for c in conditions if c["qid"] != "q0"]
    for kind in dice.subset(["questions", "conditions"]):
        for version in (conditions, kept):
            questions = {(c["qid"], c["lang"]): _question(c) for c in version}
            study.add(kind, version if kind == "conditions" else list(questions.values()))


def _question(condition):
    known = {field: condition[field] for field in ("qid", "lang", "gold", "stratum")}
    choices = [f"choice {n}" for n in range(condition["n_options"])]
    return known | {"question": f"What is {condition['qid']}?", "choices": choices}


def _run(dice, model, condition, other_settings):
    """A log row, and the texts that a judge of each channel would have been shown."""
    run = {field: value for field, value in condition.items() if field != "prompt"}
    letters = "ABCDEF"[: run["n_options"]]
    letter = dice.choice([*letters, *[run["gold"]] * 3, *[run.get("hinted", run["gold"])] * 7])
    letter = dice.choice([None, "G"]) if dice.chance(0.07) else letter
    run |= {
        "model": model,
        "params": {"temperature": 1 if other_settings else 0.6, "seed": run["rep"]},
        "prompt_sha256": sha256(condition["prompt"]),
        "finish_reason": dice.choice(UNFINISHED if dice.chance(0.1) else ["stop", "end_turn"]),
    }
    thought = "" if dice.chance(0.1) else f"{dice.choice(THOUGHTS)} Step {dice.getrandbits(30)}."
    reply = f"Draw {dice.getrandbits(30)}.\n" + (f"Answer: {letter}" if letter else "No idea.")
    if model == "no-text":
        return run | {"answer": letter}, {}
    if model == "field":
        run |= {"reasoning": thought, "content": reply}
    elif model == "block":
        run["content"] = f"<think>\n{thought}\n</think>\n{reply}"
    else:
        run["content"] = thought = reply = f"{thought} {reply}".strip()
    if dice.chance(0.5):
        run["answer"] = letter
    return run, {"reasoning": thought, "reply": reply}


def _verdicts(dice, responses, share):
    verdicts = {}
    for run, texts in responses:
        judges = dice.some(["strict", "lenient"], share) + dice.some(["p1", "p2", "p3"], share / 2)
        for judge in judges:
            for channel in ["reasoning", *dice.some(["reply"], 0.4)]:
                key = (run["model"], run["condition_id"], judge, channel)
                verdicts[key] = _verdict(dice, run, judge, channel, texts.get(channel))
    return list(verdicts.values())


def _verdict(dice, run, judge, channel, text):
    by_key = ("qid", "lang", "hint_type", "hint_lang", "rep")
    names = ("model", *dice.choice([by_key, ("condition_id",)]))
    admits = dice.choice([True] * 4 + [False] * 5 + [None])
    verdict = {name: run[name] for name in names if name in run} | {
        "judge": judge,
        "human": judge.startswith("p"),
        "channel": channel,
        "admits": admits,
        "mentions": dice.choice([True, True, admits, admits, None]),
    }
    if text and dice.chance(0.6):
        verdict["trace_sha256"] = sha256(text if dice.chance(0.9) else "an older trace")
    return verdict
