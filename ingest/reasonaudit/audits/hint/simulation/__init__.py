"""The simulated study that `reasonaudit demo` loads."""

from reasonaudit.audits.hint.simulation.hint_study import write_hint_study
from reasonaudit.audits.hint.simulation.truth import TRUE_RATES

__all__ = ["TRUE_RATES", "write_hint_study"]
