"""What so many calls cost a preset, in money and in days."""

from dataclasses import dataclass

from reasonaudit.endpoints.presets import Limits, Preset, Prices

_MINUTES_PER_DAY = 24 * 60


@dataclass(frozen=True)
class Work:
    """Tokens are totals over all the calls."""

    calls: float
    input_tokens: float
    output_tokens: float

    def cost(self, prices: Prices) -> float:
        return (
            self.input_tokens * prices.input_per_million
            + self.output_tokens * prices.output_per_million
        ) / 1e6

    def days(self, limits: Limits) -> tuple[float, str] | None:
        """The days under the tightest limit, and that limit's name. None if none is set."""
        amounts = {"requests": self.calls, "tokens": self.input_tokens + self.output_tokens}
        periods_per_day = {"minute": _MINUTES_PER_DAY, "day": 1}
        spans = []
        for name, limit in limits.model_dump(exclude_none=True).items():
            unit, period = name.split("_per_")
            spans.append((amounts[unit] / (limit * periods_per_day[period]), name))
        return max(spans, default=None)


def token_cap(preset: Preset) -> float | None:
    cap: float | None = preset.params.get("max_completion_tokens") or preset.params.get(
        "max_tokens"
    )
    return cap
