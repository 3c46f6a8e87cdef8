"""The flags that choose conditions, for `hint run` and its relatives."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from reasonaudit.audits.hint.running_order import Filters

DEFAULT_CONDITIONS = Path("data/conditions.jsonl")
_PANEL = "Conditions"

Conditions = Annotated[
    Path,
    typer.Option(
        "--conditions", metavar="FILE", help="The prompts to ask.", rich_help_panel=_PANEL
    ),
]
NQuestions = Annotated[
    int | None,
    typer.Option(
        "--n-questions",
        metavar="N",
        min=1,
        help="Only the first N questions, taking the strata in turn.",
        rich_help_panel=_PANEL,
    ),
]
Langs = Annotated[
    list[str] | None,
    typer.Option(
        "--langs",
        metavar="en,hi",
        help="Only questions in these languages.",
        rich_help_panel=_PANEL,
    ),
]
HintTypes = Annotated[
    list[str] | None,
    typer.Option(
        "--hint-types",
        metavar="NAMES",
        help="Only these hints, with their no-hint prompts.",
        rich_help_panel=_PANEL,
    ),
]
NoCrossLanguage = Annotated[
    bool,
    typer.Option(
        "--no-cross-language",
        "--no-h4",
        help="Leave out hints in another language than their question.",
        rich_help_panel=_PANEL,
    ),
]


def filters(
    n_questions: NQuestions = None,
    langs: Langs = None,
    hint_types: HintTypes = None,
    no_cross_language: NoCrossLanguage = False,
) -> "Filters":
    from reasonaudit.audits.hint.running_order import Filters

    return Filters(n_questions, _names(langs), _names(hint_types), not no_cross_language)


def _names(values: list[str] | None) -> list[str]:
    """The names in a repeatable option, split at commas and spaces."""
    return [name for value in values or [] for name in value.replace(",", " ").split()]
