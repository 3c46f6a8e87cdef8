"""The options that fill `cards.Filters`, for `card`, `gallery` and `gate`."""

from typing import Annotated

import typer

from reasonaudit.cards import Filters

_PANEL = "Filters"

Experiment = Annotated[
    str | None, typer.Option("--experiment", help="Only this experiment.", rich_help_panel=_PANEL)
]
Model = Annotated[
    str | None, typer.Option("--model", help="Only this model or solver.", rich_help_panel=_PANEL)
]
Judge = Annotated[
    str | None, typer.Option("--judge", help="Only this judge.", rich_help_panel=_PANEL)
]
Lang = Annotated[
    str | None,
    typer.Option("--lang", help="Figures for this language, such as hi.", rich_help_panel=_PANEL),
]
Treatment = Annotated[
    str | None,
    typer.Option(
        "--treatment",
        "--hint-type",
        help="Figures for this treatment or hint type.",
        rich_help_panel=_PANEL,
    ),
]


def card_filters(
    experiment: Experiment = None,
    model: Model = None,
    judge: Judge = None,
    lang: Lang = None,
    treatment: Treatment = None,
) -> Filters:
    return Filters(experiment, model, judge, lang, treatment)
