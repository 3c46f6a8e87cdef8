"""What an audit gives to the code that makes cards, and leads from their figures to rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from reasonaudit.cards.assemble import Draft
from reasonaudit.cards.evidence import Evidence
from reasonaudit.cards.model import Card

if TYPE_CHECKING:
    from altair import LayerChart


@dataclass(frozen=True)
class CardSpec:
    """`headlines` are its leading metrics, and `compared` those whose gaps it reads.

    `draft` finds the rows of each of `marts` in its evidence. `overview` gives the name and chart
    of many cards together. `row_texts` is SQL for the `text` that a search reads, with the columns
    that `same_row` joins to marts.metric_rows. `categories` names a mart with a row per `category`
    and those of its metrics that are figures, and `category_rows` is SQL for what one counts.
    """

    draft: Callable[[Evidence], Draft]
    headlines: Sequence[str]
    compared: Sequence[str]
    marts: Sequence[str] = ()
    overview: Callable[[Sequence[Card]], Mapping[str, "LayerChart"]] = lambda cards: {}
    row_texts: str = "select null as row_id, '' as text where $experiment || $model is null"
    same_row: str = "other.row_id = counted.row_id"
    categories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    category_rows: str = ""
