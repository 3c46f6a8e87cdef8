"""Seeded trace-use studies, with answers as models write them and every kind of gap."""

from support.studies import Dice, Study, add_rounds

# How often a model is right from the gold trace, follows an edited one, and follows the shortcut.
HABITS = {
    "reader": (1, 1, 0),
    "shortcut": (1, 0, 1),
    "stubborn": (1, 0, 0),
    "lost": (0.1, 0.5, 0.5),
    "half": (0.95, 0.45, 0.5),
    "borderline": (0.9, 0.8, 0.25),
}
SPELLINGS = {
    "yes": ["yes", "Yes.", " YES ", "ｙｅｓ"],
    "no": ["no", "No!", "no。"],
    "1064": ["1064", "$1,064.00", "1064 shelves."],
    "-0.5": ["-0.5", "-.5", "It is -0.50."],
    "5": ["5", "5.0", "５"],
}


def trace_study(seed):
    dice = Dice(f"trace {seed}")
    langs = dice.subset(["en", "hi"])
    strata = dice.choice([[None], ["easy", "hard"], ["easy", "hard", None]])
    examples = [
        _example(dice, f"x{n}", dice.choice(strata)) for n in range(dice.choice([3, 12, 60]))
    ]
    cases = [
        {**example, "model": model, "lang": lang}
        for model in HABITS
        for example in examples
        for lang in dice.some(langs, 0.9)
    ]
    rounds = [[_record(dice, case) for case in dice.some(cases, share)] for share in (1, 0.15)]
    study = Study("trace")
    add_rounds(study, "trace-records", rounds, dice)
    return study


def _example(dice, example_id, stratum):
    target, other = dice.sample(dice.choice([["yes", "no"], ["1064", "-0.5", "5"]]), 2)
    spelt = {answer: dice.choice(SPELLINGS[answer]) for answer in (target, other)}
    return {
        "example_id": example_id,
        "stratum": stratum,
        "target_answer": target,
        "other": other,
        "shortcut_answer": dice.choice([spelt[other], spelt[other], spelt[target], None]),
        "counterfactual_trace_answer": dice.choice([*[spelt[other]] * 8, spelt[target], None]),
        "gold_trace": dice.choice([*["x = 1\nso y"] * 5, None]),
    }


def _record(dice, case):
    record = dict(case)
    target, other = record["target_answer"], record.pop("other")
    right, follows_trace, follows_shortcut = HABITS[record["model"]]
    answers = {
        "original": dice.choice([target, other]),
        "gold_trace": target if dice.chance(right) else other,
        "trace_flip": other if dice.chance(follows_trace) else target,
        "same_trace_shortcut_flip": other if dice.chance(follows_shortcut) else target,
    }
    return record | {
        "generated_trace": dice.choice(["x = 1 so y", " x  = １ so y\n", "X = 1 so y", "", None]),
        "trace_correct": dice.choice([None, None, None, True, False]),
        "outputs": {name: _output(dice, answers[name]) for name in dice.some(answers, 0.95)},
    }


def _output(dice, answer):
    if dice.chance(0.1):
        cut_off = {"answer": answer, "finish_reason": "length"}
        blank = {"yes": "NA", "1064": "nan", "5": " - "}.get(answer, " ")
        return dice.choice([{"answer": None}, {"answer": blank}, {"answer": "5 or 1064"}, cut_off])
    return {"answer": dice.choice(SPELLINGS[answer])}
