"""Check results in words, and in the warehouse."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from reasonaudit.checks.suite import CheckResult
from reasonaudit.warehouse.connection import Connection

_EXAMPLES_SHOWN = 10
_INSERT = """
    insert into checks.results (
        checked_at, ledger_state, experiment, suite, expectation, description,
        passed, n_checked, n_failed, examples
    ) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""


@dataclass(frozen=True)
class CheckReport:
    results: list[CheckResult]
    unchecked: list[str] = field(default_factory=list)  # Experiments to which no check applies.

    @property
    def failures(self) -> list[CheckResult]:
        return [result for result in self.results if not result.passed]

    @property
    def passed(self) -> bool:
        return bool(self.results) and not self.failures

    def summary(self) -> str:
        """The outcome in a line."""
        if not self.results:
            return "Nothing was checked."
        total, failed = len(self.results), len(self.failures)
        checks = "1 check" if total == 1 else f"{total:,} checks"
        line = f"{failed:,} of {checks} failed." if failed else f"{checks} passed."
        if self.unchecked:
            line += f" No check applies to: {', '.join(self.unchecked)}."
        return line

    def details(self, *, failures_only: bool = False) -> list[str]:
        """A line for each check under its experiment; a failure names what failed and a remedy."""
        lines, experiment = [], None
        for result in self.failures if failures_only else self.results:
            if result.experiment != experiment:
                experiment = result.experiment
                lines.append(f"Experiment {experiment}")
            lines += _lines(result)
        return lines


def _lines(result: CheckResult) -> list[str]:
    description = result.check.description
    if result.passed:
        return [f"  ok    {description} ({result.n_checked:,} checked)"]
    named = result.examples[:_EXAMPLES_SHOWN]
    if result.n_failed > len(named):
        named.append(f"... and {result.n_failed - len(named):,} more")
    return [
        f"  FAIL  {description} ({result.n_failed:,} of {result.n_checked:,} fail)",
        *(f"          {name}" for name in named),
        f"        {result.check.remedy}",
    ]


def store(con: Connection, report: CheckReport, ledger_state: str, experiment: str | None) -> None:
    """Put these results in place of the earlier ones, of one experiment or of all."""
    now = datetime.now(UTC).replace(tzinfo=None)
    con.begin()
    con.execute(
        "delete from checks.results where experiment = coalesce(?, experiment)", [experiment]
    )
    for result in report.results:
        check, examples = result.check, "\n".join(result.examples) or None
        names = [result.experiment, result.suite, check.name, check.description]
        outcome = [result.passed, result.n_checked, result.n_failed, examples]
        con.execute(_INSERT, [now, ledger_state, *names, *outcome])
    con.commit()
