"""Failures that a user can act on. The command line prints them without a traceback."""


class ReasonauditError(Exception):
    """Bad input or usage. The message says where, what, and what to do next."""

    exit_code = 2


class CheckFailed(ReasonauditError):
    """A check, a dbt test or a gate did not pass."""

    exit_code = 1


class StoppedEarly(ReasonauditError):
    """Work stopped before its end; the same command resumes it."""

    exit_code = 3


def is_interruption(error: BaseException) -> bool:
    """Whether Ctrl-C caused it. In a query, DuckDB raises a RuntimeError in its place."""
    is_in_query = isinstance(error, RuntimeError) and str(error) == "Query interrupted"
    return is_in_query or isinstance(error, KeyboardInterrupt)
