"""What so many calls cost a preset, in money and in days."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from reasonaudit.cards.phrases import counted
from reasonaudit.endpoints.presets import Limits, Preset, Prices

_PERIODS_PER_DAY = {"minute": 24 * 60, "day": 1}


@dataclass(frozen=True)
class Work:
    """Tokens are totals over all the calls."""

    calls: float
    input_tokens: float
    output_tokens: float

    def budget(self, preset: Preset | None) -> Iterator[tuple[str, str]]:
        yield "Calls", f"{self.calls:,.0f}"
        yield "Tokens", f"{self.input_tokens:,.0f} in, {self.output_tokens:,.0f} out"
        if preset is None:
            return
        cost = "unknown: give the preset `prices` in configs/experiment.yaml"
        if preset.prices:
            cost = self._cost(preset.prices)
            if cap := preset.params.get("max_completion_tokens") or preset.params.get("max_tokens"):
                most = replace(self, output_tokens=self.calls * cap)._cost(preset.prices)
                cost += f"; {most} if every reply reaches the token cap"
        yield "Cost", cost
        yield "Time", self._time(preset.limits)

    def _cost(self, prices: Prices) -> str:
        sent = self.input_tokens * prices.input_per_million
        dollars = (sent + self.output_tokens * prices.output_per_million) / 1e6
        return "under $0.01" if 0 < dollars < 0.01 else f"${dollars:,.2f}"

    def _time(self, limits: Limits) -> str:
        amounts = {"requests": self.calls, "tokens": self.input_tokens + self.output_tokens}
        spans = []
        for name, limit in limits.model_dump(exclude_none=True).items():
            unit, period = name.split("_per_")
            spans.append((amounts[unit] / (limit * _PERIODS_PER_DAY[period]), name))
        if not spans:
            return "unknown: the preset has no `limits`"
        days, tightest = max(spans)
        return f"at least {_duration(days)}, set by {tightest}"


def _duration(days: float) -> str:
    if days >= 1:
        return f"{days:,.1f} days"
    return f"{days * 24:.1f} hours" if days * 24 >= 1 else counted(ceil(days * 24 * 60), "minute")
