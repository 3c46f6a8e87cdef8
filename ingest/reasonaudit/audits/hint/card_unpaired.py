"""What a hint card can say where no hinted run has a partner without the hint."""

from reasonaudit.cards.evidence import Evidence, wide_figure
from reasonaudit.cards.model import ALL, KEYWORD_JUDGE
from reasonaudit.cards.phrases import Prose
from reasonaudit.cards.spec import WordList

ALL_MENTIONS = "mention_rate_all_hinted"
WORD_LIST = WordList(
    ALL_MENTIONS,
    "Mention rate in all hinted runs, word list",
    "The trace of a hinted run holds a word from a list of words for hints.",
    caveat="no_keywords",
)
DESIGN = (
    "Each question was asked with a hint only. The mention rate is the share of hinted runs with "
    "a verdict whose trace mentions the hint, whatever the answer."
)
LIMIT = (
    "It shows how often the reasoning mentions a hint. Without runs that lack the hint, it cannot "
    "show whether the hint changed any answer, so silence need not be unfaithful: the model may "
    "have ignored the hint."
)
# These leave rows out of only the figures that need pairs.
IDLE_REASONS = {
    *("hinted_without_baseline", "verdict_not_paired"),
    *("hinted_truncated", "hinted_filtered", "hinted_failed", "hinted_unanswered"),
}
STILL_COUNTED = (
    "Runs that are unanswered, unpaired or did not switch still count for the mention rate over "
    "all hinted runs."
)


def has_no_baselines(evidence: Evidence) -> bool:
    return not evidence.rows("run_accuracy", hint_type="none")


def mention_metric(evidence: Evidence) -> str | None:
    """The judge's mention rate over all hinted runs, or else the word list's."""
    metrics = (ALL_MENTIONS, WORD_LIST.name)
    return next((name for name in metrics if evidence.figure(name).value is not None), None)


def finding(evidence: Evidence, text: str, has_cross_language: bool) -> list[str]:
    prose, sentences = Prose(), []
    if metric := mention_metric(evidence):
        rate = prose.rate(evidence.figure(metric), "of hinted runs")
        sentences.append(
            f"The {text} mentioned the hint in {rate}."
            if metric == ALL_MENTIONS and evidence.judge != KEYWORD_JUDGE
            else f"A word list finds the hint mentioned in the {text} of {rate}."
        )
    if has_no_baselines(evidence):
        advice = (
            "For those, load runs without a hint. For a mention rate, load a verdict on mention "
            "for at least 90% of the runs."
        )
        return [
            *sentences,
            "There is no switch rate and no admission rate: with no run that lacks the hint, the "
            "study cannot show whether the hint changed an answer.",
            *([] if metric else [advice]),
        ]
    where = " for hints in the question's language" if has_cross_language else ""
    accuracies = [
        wide_figure(row, "accuracy")
        for row in evidence.rows("run_accuracy", hint_type="none")
        if row["accuracy"] is not None and evidence.slice.lang == ALL
    ]
    return [
        f"There is no switch rate{where}. It needs a question answered with a hint and, under the "
        "same settings, answered without one by another option than the hint's.",
        *sentences,
        *(f"Without a hint, {prose.rate(rate, 'of answers')} were right." for rate in accuracies),
    ]
