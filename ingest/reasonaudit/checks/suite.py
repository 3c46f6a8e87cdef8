"""What a suite of checks is made of, and what running one gives."""

from dataclasses import dataclass

CHECK_FIELDS = "See marts.left_out for why, and check the file's fields and --map."


@dataclass(frozen=True)
class Check:
    """Every value of the column `name` must equal `expected`. NULL means it does not apply."""

    name: str
    expected: bool | int
    description: str
    remedy: str


@dataclass(frozen=True)
class Suite:
    """`query` reads marts. It gives `experiment`, `item` (a row's name) and a column per check."""

    name: str
    query: str
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class CheckResult:
    experiment: str
    suite: str
    check: Check
    passed: bool
    n_checked: int
    n_failed: int
    examples: list[str]  # What failed, by name: the first thousand.
