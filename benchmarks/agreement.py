"""Whether reasonaudit and a peer gave the same answers. A time for a wrong answer is worthless."""

import json
from collections.abc import Mapping
from pathlib import Path

import duckdb
from peers.study import DIMENSIONS

TOLERANCE = 1e-8

Figures = Mapping[tuple[str, ...], Mapping[str, float | None]]


class Disagreement(Exception):
    pass


def require(is_so: object, otherwise: str) -> None:
    if not is_so:
        raise Disagreement(otherwise)


def peer_figures(path: Path) -> Figures:
    return {tuple(key): figure for key, figure in json.loads(path.read_bytes())}


def card_figures(text: str) -> Figures:
    """The figures of JSON cards that are overall or in one slice, keyed as the peers key them."""
    found: dict[tuple[str, ...], Mapping[str, float | None]] = {}
    for card in json.loads(text)["cards"]:
        for part in [card, *card["slices"]]:
            where = [(name, part[name]) for name in DIMENSIONS if part.get(name, "all") != "all"]
            if len(where) < 2:
                place = (card["model"], *(where[0] if where else ("all", "all")))
                found |= {(*place, metric): one for metric, one in part["metrics"].items()}
    return found


def same_figures(ours: Figures, theirs: Figures) -> None:
    """Every figure of the peer is ours too, and the peer left out no model."""
    models = [{key[0] for key in figures} for figures in (ours, theirs)]
    require(theirs and models[0] == models[1], f"The models differ: {models[0] ^ models[1]}.")
    for key, figure in theirs.items():
        require(key in ours, f"reasonaudit has no figure {key}.")
        for part, expected in figure.items():
            found = ours[key][part]
            is_same = found == expected or (
                found is not None and expected is not None and abs(found - expected) <= TOLERANCE
            )
            require(is_same, f"{part} of {key} is {found}, but {expected} by the peer.")


def fingerprint(db: Path | None, relation: str, columns: str) -> tuple[int, int]:
    """The number of rows, and a sum of their hashes that no order of rows changes."""
    with duckdb.connect(db or ":memory:", read_only=db is not None) as con:
        [found] = con.execute(f"select count(*), sum(hash({columns})) from {relation}").fetchall()
    return found
