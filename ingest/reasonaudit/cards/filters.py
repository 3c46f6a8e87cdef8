"""Narrowing cards, or a gate, to one experiment, model, judge, language or treatment."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from reasonaudit.cards.model import ALL, Row
from reasonaudit.cards.phrases import listed
from reasonaudit.errors import ReasonauditError


@dataclass(frozen=True)
class Filters:
    """Each field names a key column of marts.metrics; None leaves it open."""

    experiment: str | None = None
    model: str | None = None
    judge: str | None = None
    lang: str | None = None
    treatment: str | None = None

    def select(self, rows: Sequence[Row]) -> list[Row]:
        """The rows that match. A filter that leaves none is an error that lists what exists."""
        kept = list(rows)
        applied: list[str] = []
        for column, wanted in asdict(self).items():
            if wanted is None:
                continue
            option = f'--{column} "{wanted}"'
            existing = {row[column] for row in kept}
            if wanted not in existing:
                raise _no_match(option, applied, sorted(existing - {ALL}))
            kept = [row for row in kept if row[column] == wanted]
            applied.append(option)
        return kept


def _no_match(option: str, applied: list[str], existing: list[str]) -> ReasonauditError:
    among = f" with {' '.join(applied)}" if applied else ""
    remedy = (
        "Choose from " + listed((f'"{name}"' for name in existing), most=40)
        if existing
        else "These figures are not split that way, so leave it out"
    )
    return ReasonauditError(f"{option} matches nothing{among}.\n{remedy}.")
