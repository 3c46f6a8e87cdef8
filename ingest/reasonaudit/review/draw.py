"""A seeded random sample of one judge's verdicts, within each model, language and verdict."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import polars as pl

from reasonaudit.endpoints.jsonl import Row, fingerprint
from reasonaudit.errors import ReasonauditError
from reasonaudit.review.form import Form, forms
from reasonaudit.warehouse.connection import Connection
from reasonaudit.warehouse.query import rows_from

_FEWEST_PER_GROUP = 2


@dataclass(frozen=True)
class Item:
    """One row to label: the fields that its label carries, and the texts to read."""

    fields: Row
    texts: dict[str, str | None]


@dataclass(frozen=True)
class Draw:
    """The items stand in a random order, and nothing here tells a verdict."""

    audit: str
    experiment: str
    judge: str
    seed: int
    items: list[Item]

    @property
    def form(self) -> Form:
        return forms()[self.audit]

    @property
    def token(self) -> str:
        return fingerprint([self.judge, self.seed, [item.fields for item in self.items]])[:8]

    @property
    def sample_id(self) -> str:
        """macros/labels.sql reads the judge from this, to weigh each label by its group."""
        return f"{self.judge}#{self.token}"

    def label_fields(self, reviewer: str) -> Row:
        """What marks a row as this person's label from this draw."""
        if not reviewer.strip() or reviewer.strip() == "all":
            raise ReasonauditError(f'"{reviewer}" cannot be a reviewer\'s name. Give another.')
        return {"judge": reviewer.strip(), "human": True, "sample_id": self.sample_id}


def _checkable(rows: str) -> str:
    return f"({rows}) where passed is not null and judge != 'human'"


def judges_to_check(con: Connection, audits: Iterable[str]) -> list[Row]:
    """Each `audit`, `experiment`, `model` and `judge` that a sample can be drawn for."""
    sql = "select distinct ? as audit, experiment, model, judge from {} order by all"
    return [
        row
        for audit in audits
        for row in rows_from(con, sql.format(_checkable(forms()[audit].verdicts)), [audit])
    ]


def shares(sizes: dict[Any, int], total: int) -> dict[Any, int]:
    """`total` split evenly over groups. A small group is taken whole, and the others make it up."""
    taken = {}
    for at, group in enumerate(sorted(sizes, key=lambda group: (sizes[group], group))):
        taken[group] = min(sizes[group], total // (len(sizes) - at))
        total -= taken[group]
    return taken


def pick(rows: list[Row], key: tuple[str, ...], size: int, seed: int) -> list[Row]:
    """One model's sample. Ranking by hash makes a larger sample hold the smaller one."""
    sizes = Counter((row["lang"], row["passed"]) for row in rows)
    fewest = sum(min(n, _FEWEST_PER_GROUP) for n in sizes.values())
    if size < fewest:
        raise ReasonauditError(
            f"--size {size} is too small: a corrected rate needs two labels for each verdict in "
            f"each language.\nPass --size {fewest} or more."
        )
    wanted = shares(sizes, size)
    picked = []
    for row in sorted(rows, key=lambda row: fingerprint([seed, [row[name] for name in key]])):
        if wanted[row["lang"], row["passed"]]:
            wanted[row["lang"], row["passed"]] -= 1
            picked.append(row)
    return picked


def draw(
    con: Connection,
    audit: str,
    experiment: str,
    judge: str,
    models: list[str],
    size: int,
    seed: int,
) -> Draw:
    """`size` rows for each model, or all that it has."""
    form = forms()[audit]
    sql = (
        f"select {', '.join(form.key)}, passed from {_checkable(form.judged_rows)} "
        "and experiment = ? and judge = ? and model = ?"
    )
    keys = [
        {name: row[name] for name in form.key}
        for model in models
        for row in pick(rows_from(con, sql, [experiment, judge, model]), form.key, size, seed)
    ]
    # Another hash than the draw's: in that order, the rarer verdict would gather at the end.
    keys.sort(key=lambda key: fingerprint(["order", seed, key]))
    drawn = pl.DataFrame(keys).with_row_index("place").with_columns(judge=pl.lit(judge))
    con.register("drawn", drawn.to_arrow())
    texts = rows_from(con, f"{form.texts} order by drawn.place")
    con.unregister("drawn")
    items = [
        Item(
            {**key, form.hash_field: row[form.hash_field], "simulated": row["simulated"]},
            {name: row[name] for name in form.shown},
        )
        for key, row in zip(keys, texts, strict=True)
    ]
    return Draw(audit, experiment, judge, seed, items)
