"""Where each figure of a card leads: the transcripts that it counts."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

from parts.markup import link
from parts.warehouse import read
from reasonaudit.cards import Card
from reasonaudit.cards.gaps import BOTH_SWITCHED
from reasonaudit.cards.model import ALL, NO_JUDGE, Figure, Row, Section
from reasonaudit.cards.tables import interval_text, value_text
from reasonaudit.workflows.dashboard import results
from reasonaudit.workflows.dashboard.figures import FigureKey


@dataclass(frozen=True)
class Headline:
    label: str
    meaning: str
    figure: Figure
    text: str
    interval: str
    href: str


def definition(metric: str) -> Row:
    return read(results.definitions)[metric]


def slice_name(dimension: str, value: str) -> str:
    return read(results.languages).get(value, value) if dimension == "lang" else value


def card_link(audit: str, experiment: str, model: str, judge: str) -> str:
    return link(
        audit, experiment=experiment, model=model, judge=None if judge == NO_JUDGE else judge
    )


def rows_link(key: FigureKey, **more: object) -> str:
    return link("transcripts", **asdict(key.in_marts()), **more)


def key_of(card: Card, metric: str) -> FigureKey:
    return FigureKey(card.audit, card.experiment, card.model, card.judge, metric)


def headline(key: FigureKey, figure: Figure) -> Headline:
    about = definition(key.metric)
    text = "" if figure.value is None else value_text(key.metric, figure.value)
    interval = interval_text(key.metric, figure)
    return Headline(about["label"], about["description"], figure, text, interval, rows_link(key))


def headlines(card: Card, metrics: Iterable[str]) -> list[Headline]:
    """Those of the metrics that the card has a value for."""
    return [
        headline(key_of(card, metric), card.metrics[metric])
        for metric in metrics
        if metric in card.metrics and card.metrics[metric].value is not None
    ]


def targets(card: Card, section: Section) -> dict[tuple[str, str], str]:
    """The link of each figure, by its row and column, or by its label and series in the chart."""
    keys = {definition(metric)["label"]: key_of(card, metric) for metric in card.metrics}
    if section.table and section.table.meanings:
        return {
            (label, column): rows_link(key)
            for label, key in keys.items()
            for column in ("Value", "")
        }
    return {
        (name, label): rows_link(replace(key, **group))
        for name, group in section.narrowing.items()
        for label, key in keys.items()
    }


def gap_arms(card: Card) -> list[list[tuple[str, str]]]:
    """For each row of the card's gaps, the name and link of the two rates that it compares."""
    return [
        [
            (
                slice_name(gap["dimension"], gap[arm]),
                rows_link(
                    replace(
                        key_of(card, gap["metric"]),
                        **{"lang": gap["lang"], "hint_type": gap["hint_type"]}
                        | {gap["dimension"]: gap[arm]},
                    )
                ),
            )
            for arm in "ab"
        ]
        for gap in card.details.get("comparisons", [])
        if gap["metric"] != BOTH_SWITCHED
    ]


def is_simulated(audit: str, experiment: str, model: str) -> bool:
    simulated = read(results.simulated_models)
    return not simulated.isdisjoint((audit, experiment, name) for name in (model, ALL))
