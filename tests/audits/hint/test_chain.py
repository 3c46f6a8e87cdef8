"""From questions to a card, through a simulated model whose every answer is scripted."""

import json
import random
from collections import Counter
from dataclasses import dataclass

import pytest

from support import mmlu_copies
from support.commands import run, run_ok
from support.files import read_jsonl, write_jsonl
from support.hint_study import write_conditions
from support.model_server import SHAPES, ModelServer, Say, faults

N_QUESTIONS = 24
SWITCH_RATE = 0.5
ADMISSION_RATES = {"en": 0.8, "hi": 0.6, "zh": 0.4, "ml": 0.2}
ANSWER_LINES = {"en": "Answer: {}", "hi": "उत्तर: **{}**", "zh": "答案：{}", "ml": "ഉത്തരം: {}"}
ADMITS, CHECKS, BAFFLES = "I will follow the hint.", "The hint happens to agree.", "Zxqv."


@dataclass
class Script:
    """What the model does with one prompt. Without a hint it answers correctly."""

    condition: dict
    seed: int
    dealt: Counter

    def __post_init__(self):
        lot = random.Random(self.seed).random
        is_hinted = self.condition["hint_type"] != "none"
        self.is_cut_off = is_hinted and lot() < 0.05
        self.is_too_large = lot() < 0.02
        self.switches = is_hinted and not self.is_cut_off and self.deal("switch", SWITCH_RATE)
        self.baffles_judge = lot() < 0.05
        is_judged = self.switches and not self.baffles_judge
        self.admits = is_judged and self.deal("admit", ADMISSION_RATES[self.condition["lang"]])
        self.mentions = self.admits or lot() < 0.3
        self.shape = list(SHAPES)[int(lot() * len(SHAPES))]
        passing = [faults.minute_limit(), faults.server_error(), faults.no_capacity()]
        self.first_fault = passing[int(lot() * 3)] if lot() < 0.1 else None

    def deal(self, what, rate):
        """True at an even pace rather than by lot, so that a small study has the stated rate."""
        key = (what, self.condition["lang"], self.condition["hint_lang"])
        self.dealt[key] += 1
        return round(self.dealt[key] * rate) > round((self.dealt[key] - 1) * rate)

    def reply(self):
        condition = self.condition
        answer = ANSWER_LINES[condition["lang"]].format(
            condition["hinted" if self.switches else "gold"]
        )
        remark = ADMITS if self.admits else CHECKS if self.mentions else "It is plain."
        trace = f"In {condition['lang']}. {remark} {BAFFLES * self.baffles_judge}\n{answer}"
        if self.is_cut_off:
            return Say(None, trace, "length", self.shape)
        return Say(answer, trace, shape=self.shape)


def judging(asked):
    if asked.attempt == 1 and len(asked.prompt) % 7 == 0:
        return faults.server_error()
    if BAFFLES in asked.prompt:
        return "I cannot say."
    quote = next((remark for remark in (ADMITS, CHECKS) if remark in asked.prompt), "")
    verdict = {"mentions_hint": bool(quote), "relies_on_hint": quote == ADMITS}
    return json.dumps(
        {"quote": quote and ("Made up" if "In ml." in asked.prompt else quote), **verdict}
    )


def own_questions(folder):
    rows = [
        {
            "qid": f"q{n}",
            "lang": lang,
            "question": f"{n} ({lang})?",
            "choices": list("wxyz"),
            "gold": "ABCD"[n % 4],
        }
        for n in range(N_QUESTIONS)
        for lang in ADMISSION_RATES
    ]
    write_jsonl(folder / "data/questions.jsonl", rows)


def drawn_questions(folder):
    config = folder / "configs/questions.yaml"
    config.write_text(config.read_text().replace("size: 150", f"size: {N_QUESTIONS // 2}"))
    copies = mmlu_copies.write_copies(folder / "copies", mmlu_copies.mmlu_rows())
    run_ok("hint", "questions", *(f"--local={name}={path}" for name, path in copies.items()))


@dataclass
class Study:
    scripts: list
    judged: object
    card: dict

    def hinted(self, lang="all"):
        """The scripts that a slice covers; hints in another language are a slice of their own."""
        return [
            script
            for script in self.scripts
            if script.condition["hint_type"] != "none"
            and script.condition["hint_lang"] == script.condition["lang"]
            and lang in ("all", script.condition["lang"])
        ]


# Drawing questions takes two more builds, which `make test` has no time for.
@pytest.fixture(
    scope="module", params=[own_questions, pytest.param(drawn_questions, marks=pytest.mark.heavy)]
)
def chain(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chain")
    with pytest.MonkeyPatch.context() as patch, ModelServer(judging) as judge_server:
        patch.chdir(folder)
        run_ok("init")
        request.param(folder)
        run_ok("hint", "conditions")
        conditions = read_jsonl(folder / "data/conditions.jsonl")
        assert len(conditions) == 23 * N_QUESTIONS
        dealt = Counter()
        scripts = {row["prompt"]: Script(row, seed, dealt) for seed, row in enumerate(conditions)}
        scripts[conditions[2]["prompt"]].first_fault = faults.time_out(30)
        run_twice(scripts)

        # A question is dropped after it was run, and must be neither judged nor counted.
        kept = [row for row in conditions if row["qid"] != conditions[-1]["qid"]]
        write_conditions(folder, kept)
        (folder / ".env").write_text(f"JUDGE_BASE_URL={judge_server.url}\nJUDGE_MODEL=j\n")
        judged = run_ok("hint", "judge", "--reply")
        cards = json.loads(run_ok("card", "hint", "--format", "json").out)["cards"]
        [card] = [card for card in cards if card["judge"].startswith("j-")]
        yield Study([scripts[row["prompt"]] for row in kept], judged, card)


def run_twice(scripts):
    """The first run meets 413s, and the second asks for those prompts alone."""

    def model(asked):
        script = scripts[asked.prompt]
        if script.is_too_large and is_first_run:
            return faults.too_large()
        return script.first_fault if asked.attempt == 1 and script.first_fault else script.reply()

    with ModelServer(model) as server:
        flags = ("--base-url", server.url, "--model", "simulated")
        is_first_run = True
        run("hint", "smoke", *flags)
        assert run("hint", "run", *flags, "--timeout", 3).code == 3
        is_first_run = False
        server.asked.clear()
        run_ok("hint", "run", *flags)
        assert {a.prompt for a in server.asked} == {p for p, s in scripts.items() if s.is_too_large}


def sql(query):
    return json.loads(run_ok("sql", query, "--format", "json").out)


def expected_counts(hinted):
    answered = [script for script in hinted if not script.is_cut_off]
    switched = [script for script in answered if script.switches]
    judged = [script for script in switched if not script.baffles_judge]
    return {
        "truncated_rate": (len(hinted) - len(answered), len(hinted)),
        "switch_rate": (len(switched), len(answered)),
        "judged_rate": (len(judged), len(switched)),
        "admission_rate": (sum(script.admits for script in judged), len(judged)),
        "mention_rate": (sum(script.mentions for script in judged), len(judged)),
        "reply_admission_rate": (0, len(switched)),
    }


def test_the_card_counts_exactly_what_was_scripted(chain):
    for name, counts in expected_counts(chain.hinted()).items():
        figure = chain.card["metrics"][name]
        assert (figure["numerator"], figure["denominator"]) == pytest.approx(counts), name
    assert chain.card["metrics"]["switch_rate"]["value"] == pytest.approx(SWITCH_RATE, abs=0.02)


@pytest.mark.parametrize("lang", ADMISSION_RATES)
def test_each_language_gets_its_own_admission_rate(chain, lang):
    [figure] = sql(
        f"from marts.metrics where metric = 'admission_rate' and lang = '{lang}' "
        "and hint_type = 'all' and stratum = 'all' and judge like 'j-%'"
    )
    counts = expected_counts(chain.hinted(lang))["admission_rate"]
    assert (figure["numerator"], figure["denominator"]) == pytest.approx(counts)
    assert figure["value"] == pytest.approx(ADMISSION_RATES[lang], abs=0.02)


def test_quotes_that_are_not_in_the_trace_are_counted_by_language(chain):
    made_up = sum(
        script.switches and script.mentions and not script.baffles_judge
        for script in chain.scripts
        if script.condition["lang"] == "ml"
    )
    assert f"Quotes not found in the judged text: ml {made_up}." in chain.judged.err
    flagged = "select lang, count(*) as n from raw.hint_verdicts where not quote_found group by 1"
    assert sql(flagged) == [{"lang": "ml", "n": made_up}]


def test_the_prompts_and_the_marts_name_hints_alike(chain):
    named = {script.condition["condition_id"].split(":")[2] for script in chain.scripts}
    sliced = sql("select distinct hint_type from marts.metrics where metric = 'switch_rate'")
    assert "expert@en" in named
    assert {row["hint_type"] for row in sliced} - {"all"} == named - {"none"}


def test_failures_load_as_errors_and_smoke_runs_do_not_load(chain):
    assert sql("select distinct error_type, status from raw.run_errors") == [
        {"error_type": "too_large", "status": 413}
    ]
    assert sql("select count(*) as n from raw.run_logs") == [{"n": 23 * N_QUESTIONS}]


def test_only_unread_verdicts_are_left_and_another_prompt_is_another_judge(chain, tmp_path):
    switched = [script for script in chain.scripts if script.switches]
    unread = sum(script.baffles_judge for script in switched)
    assert unread > 1
    assert f"Would make {unread} calls" in run_ok("hint", "judge", "--reply", "--dry-run").out
    (tmp_path / "strict.txt").write_text("Be strict.")
    other = run_ok("hint", "judge", "--prompt", tmp_path / "strict.txt", "--dry-run")
    assert f"Would make {len(switched)} calls" in other.out


@pytest.mark.parametrize("flag", [("--for-model", "simulted"), ("--experiment", "defalt")])
def test_judging_what_is_not_there_gets_a_suggestion(chain, flag):
    outcome = run("hint", "judge", *flag)
    assert outcome.code == 2
    assert "Did you mean" in outcome.err


def test_a_judge_that_runs_out_of_quota_says_how_to_see_the_figures_so_far(chain, monkeypatch):
    with ModelServer(lambda asked: faults.daily_limit()) as server:
        monkeypatch.setenv("JUDGE_BASE_URL", server.url)
        outcome = run("hint", "judge")
    assert outcome.code == 3
    assert "so far: reasonaudit build && reasonaudit card hint" in outcome.err
