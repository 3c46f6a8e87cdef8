"""Finds which MMLU question each row of another dataset is."""

from collections import defaultdict
from collections.abc import Sequence

from reasonaudit.audits.hint.sources import Item
from reasonaudit.text.normalise import normalise_trace

# For each qid, the places of the rows that claim it. None marks a row that may as well be
# another question's, so only a list of one number is a match.
Claims = dict[str, list[int | None]]


def wording(item: Item) -> tuple[str, ...]:
    """What makes two English rows one question. MMLU reuses texts with other options and keys."""
    return tuple(normalise_trace(text).casefold() for text in (item.question, *item.choices))


def by_id(items: Sequence[Item]) -> Claims:
    claims: Claims = defaultdict(list)
    for place, item in enumerate(items):
        claims[item.qid or ""].append(place)
    return dict(claims)


def by_wording(english_items: Sequence[Item], mmlu: Sequence[Item]) -> Claims:
    twins: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for item in mmlu:
        twins[wording(item)].append(item.qid or "")
    claims: Claims = defaultdict(list)
    for place, item in enumerate(english_items):
        qids = twins.get(wording(item), [])
        for qid in qids:
            claims[qid].append(place if len(qids) == 1 else None)
    return dict(claims)
