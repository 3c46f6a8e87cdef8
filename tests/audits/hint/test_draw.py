"""Matching and drawing, short of the keys that the warehouse compares."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasonaudit.audits.hint.draw import draw
from reasonaudit.audits.hint.pool import Drop, Pool, gather
from reasonaudit.audits.hint.question_config import QuestionsConfig, load_questions_config
from reasonaudit.audits.hint.sources import Sources
from reasonaudit.errors import ReasonauditError
from support.files import read_jsonl, real_data, write_jsonl
from support.mmlu_copies import write_part

STRATA = {"x": {"size": 6, "categories": ["STEM"]}, "y": {"size": 3, "categories": ["Other"]}}
CONFIG = QuestionsConfig(strata=STRATA)
CANDIDATES = {f"{stratum}{number}": stratum for stratum in "xy" for number in range(20)}
POOL = Pool(candidates=CANDIDATES)


@given(rejected=st.sets(st.sampled_from(sorted(CANDIDATES)), max_size=12))
def test_rejecting_questions_moves_no_other(rejected):
    before, after = draw(POOL, CONFIG), draw(POOL, CONFIG, rejected)
    assert len(set(after.chosen)) == 9
    assert not rejected & {*after.chosen, *after.reserve}
    for old, new in zip(before.chosen, after.chosen, strict=True):
        assert old[0] == new[0]
        assert old == new or old in rejected
    for stratum in "xy":
        queue = [qid for qid in before.reserve if qid[0] == stratum and qid not in rejected]
        entered = [qid for qid in after.chosen if qid[0] == stratum and qid not in before.chosen]
        assert entered == queue[: len(entered)]


@given(order=st.permutations(sorted(CANDIDATES)))
def test_the_order_of_a_dataset_does_not_matter(order):
    assert draw(Pool(candidates={qid: qid[0] for qid in order}), CONFIG) == draw(POOL, CONFIG)


def test_every_question_has_the_same_chance_and_strata_are_interleaved():
    draws = [draw(POOL, QuestionsConfig(strata=STRATA, seed=seed)).chosen for seed in range(1000)]
    counts = Counter(qid for chosen in draws for qid in chosen)
    assert all(240 < counts[f"x{number}"] < 360 for number in range(20))  # 300, with SD 14.5.
    assert "".join(qid[0] for qid in draws[0]) == "xyxxyxxyx"


def test_too_few_questions_is_an_error_that_says_where_they_went():
    dropped = {f"y{number}": Drop("keys_disagree", "ml") for number in range(17)}
    with pytest.raises(ReasonauditError) as raised:
        draw(Pool(candidates=CANDIDATES, dropped=dropped), CONFIG, {"y19"})
    assert '"y" needs 3 questions, but 2 are usable' in str(raised.value)
    assert "17 dropped: its key differs between sources (ml)\n  1 excluded" in str(raised.value)


def japanese_study(folder, **settings):
    """Global-MMLU's real dev split. Its English stands in for MMLU's."""
    english = read_jsonl(real_data("global-mmlu/dev_en.jsonl"))
    copy = folder / "global-mmlu"
    copy.mkdir()
    for lang in ("en", "ja"):
        (copy / f"{lang}.jsonl").write_bytes(
            real_data(f"global-mmlu/dev_{lang}.jsonl").read_bytes()
        )
    mmlu = [
        {
            "question": row["question"],
            "subject": row["subject"],
            "choices": [row[f"option_{letter}"] for letter in "abcd"],
            "answer": "ABCD".index(row["answer"]),
        }
        for row in english
    ]
    datasets = {
        "mmlu": {"local_copy": write_jsonl(folder / "mmlu.jsonl", mmlu)},
        "global-mmlu": {"local_copy": copy},
    }
    defaults = {
        "split": "dev",
        "strata": {"science": {"size": 40, "categories": ["STEM", "Medical"]}},
        "sensitivity_labels": ["-"],
        "translations": {"ja": "global-mmlu"},
        "datasets": datasets,
    }
    return QuestionsConfig(**defaults | settings)


def test_another_language_and_split_need_only_the_config(tmp_path):
    config = japanese_study(tmp_path)
    pool = gather(config, Sources(config))
    japanese = {row["sample_id"]: row for row in read_jsonl(real_data("global-mmlu/dev_ja.jsonl"))}
    chosen = draw(pool, config).chosen
    assert len(chosen) == 40
    for qid in chosen:
        english, translated = pool.asked(qid)
        assert (english.lang, translated.lang, translated.stratum) == ("en", "ja", "science")
        assert translated.question == japanese[qid]["question"].strip()
    # The split has this one twice, and no dataset that is matched by wording has dropped it.
    assert pool.dropped["college_physics/dev/3"] == Drop("repeated")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"translations": {"sw": "global-mmlu"}}, r"Global-MMLU \(sw, dev\).*named sw"),
        ({"sensitivity_labels": ["CA"]}, 'label "CA", which no row of Global-MMLU has'),
        ({"strata": {"x": {"size": 1, "categories": ["Humanity"]}}}, 'Did you mean "Humanities"'),
    ],
)
def test_asking_for_what_the_datasets_lack_is_an_error(tmp_path, settings, message):
    config = japanese_study(tmp_path, **settings)
    with pytest.raises(ReasonauditError, match=message):
        gather(config, Sources(config))


def test_a_translation_that_has_lost_a_row_is_not_matched_by_place(tmp_path):
    row = {"question": "?", "choices": ["a", "b"], "answer": 0}
    write_part(tmp_path, "en", [row] * 3)
    write_part(tmp_path, "ml", [row] * 2)
    config = QuestionsConfig(strata=STRATA, datasets={"mmlu-indic": {"local_copy": tmp_path}})
    with pytest.raises(ReasonauditError, match=r"\(ml, test\) has 2 rows and .* has 3"):
        Sources(config).mmlu_indic("ml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("review: {ml: 5}", 'review lists "ml", which is not among the translations'),
        ("translations: {en: global-mmlu}", "English comes from MMLU"),
        ("datasets: {mlu: {revision: main}}", 'Did you mean "mmlu"'),
        ("sead: 3", 'Did you mean "seed"'),
    ],
)
def test_a_config_that_contradicts_itself_is_refused(tmp_path, text, message):
    (tmp_path / "questions.yaml").write_text(
        f"strata: {{x: {{size: 1, categories: [STEM]}}}}\n{text}"
    )
    with pytest.raises(ReasonauditError, match=message):
        load_questions_config(tmp_path)


def test_flags_pin_and_place_datasets_by_either_name(tmp_path):
    config = load_questions_config(
        tmp_path, local_copies={"CohereLabs/Global-MMLU": "here"}, revisions={"mmlu": "c30699e"}
    )
    assert config.dataset("global-mmlu").local_copy.name == "here"
    assert config.dataset("mmlu").revision == "c30699e"
