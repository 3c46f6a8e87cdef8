"""The mart rows that the audits' pages show beside the cards."""

from collections.abc import Mapping
from pathlib import Path

from reasonaudit.cards import Card, Filters
from reasonaudit.cards.evidence import KEYWORD_MENTIONS
from reasonaudit.cards.marts import KEYWORD_DEFINITION
from reasonaudit.cards.model import Row
from reasonaudit.warehouse.query import rows
from reasonaudit.warehouse.reading import reading
from reasonaudit.workflows.card import NoCards, cards_of, keys_from, read_cards


def cards(db: Path, audit: str, filters: Filters) -> list[Card]:
    try:
        return read_cards(db, audit, filters)
    except NoCards:
        return []


def card_keys(db: Path, audit: str) -> list[Row]:
    try:
        with reading(db) as con:
            return keys_from(con, audit, Filters())
    except NoCards:
        return []


def brief_cards(db: Path, *keys: tuple[tuple[str, str], ...]) -> list[Card]:
    """Cards without their crossed slices. Each key comes as its items, which can be hashed."""
    with reading(db) as con:
        return cards_of(con, [dict(key) for key in keys], crossed=False)


def definitions(db: Path) -> Mapping[str, Row]:
    found = rows(db, "from marts.metric_definitions order by position")
    return {row["metric"]: row for row in found} | {KEYWORD_MENTIONS: KEYWORD_DEFINITION}


def languages(db: Path) -> dict[str, str]:
    return {row["lang"]: row["name"] for row in rows(db, "from marts.language_names")}


def simulated_models(db: Path) -> set[tuple[str, str, str]]:
    """Each audit, experiment and model with simulated input. Model `all` stands for every one."""
    found = rows(db, "select distinct audit, experiment, model from marts.inputs where simulated")
    return {(row["audit"], row["experiment"], row["model"]) for row in found}
