"""Tables of trace-use rates per model, such as a paper's, turned into one row per rate."""

from collections.abc import Iterator
from decimal import Decimal

from reasonaudit.readers.batch import Batch, Cells
from reasonaudit.readers.names import field_name, shown, suggestion
from reasonaudit.readers.values import read_count, read_number

METRICS = (
    "trace_accuracy",
    "original_accuracy",
    "shortcut_agreement_rate",
    "gold_trace_final_accuracy",
    "trace_flip_sensitivity",
    "trace_flip_sensitivity_strict",
    "trace_flip_change_rate",
    "same_trace_shortcut_flip_sensitivity",
)
PERCENT_COLUMNS = tuple(f"{metric}_percent" for metric in METRICS)
WIDE_COLUMNS = ("n", "rate_unit", *METRICS, *PERCENT_COLUMNS, *(f"{name}_n" for name in METRICS))
_NOT_REPORTED = {"", "-", "--", "–", "—", "n/a", "na", "nan", "null"}


def _given(cell: str | None) -> str | None:
    return None if cell is None or cell.strip().lower() in _NOT_REPORTED else cell.strip()


def _wide(cells: Cells, metric: str) -> str | None:
    percent = _given(cells[f"{metric}_percent"])
    if percent and "/" not in percent:
        percent = f"{percent.removesuffix('%')}%"
    return _given(cells[metric]) or percent


def one_row_per_rate(batch: Batch) -> None:
    batch.expand(_rates)


def _rates(cells: Cells) -> Iterator[Cells]:
    unit = (_given(cells["rate_unit"]) or "fraction").lower()
    if unit not in ("fraction", "percent"):
        raise ValueError(f'"rate_unit" is {shown(unit)}, but must be fraction or percent.')
    if label := _given(cells["metric"]):
        if (metric := field_name(label)) not in METRICS:
            raise ValueError(
                f'"metric" is {shown(label)}, which is no metric of the trace-use audit.'
                + suggestion(label, METRICS)
            )
        total = _given(cells["denominator"]) or _given(cells["n"])
        found = [(metric, _given(cells["value"]), _given(cells["numerator"]), total)]
    else:
        found = [(name, _wide(cells, name), None, _given(cells[f"{name}_n"])) for name in METRICS]
    found = [rate for rate in found if rate[1] or rate[2]]
    if not found and not label:
        raise ValueError("the row holds no rate.")
    for metric, text, count, total in found:
        # A fraction has its own denominator, which may be less than the row's `n`.
        total = total or (None if "/" in (text or "") else _given(cells["n"]))
        try:
            numbers = _rate(text, count, total, is_percent=unit == "percent")
        except ValueError as error:
            raise ValueError(f'"{metric}" is {shown(text or count or "")}, {error}') from None
        texts = (None if number is None else repr(number) for number in numbers)
        names = ("value", "numerator", "denominator")
        yield {"metric": metric, **dict(zip(names, texts, strict=True))}


def _count(text: str | None) -> int | None:
    try:
        return None if text is None else read_count(text.strip())
    except ValueError as error:
        raise ValueError(f"and its count is {shown(text or '')}, {error}") from None


def _rate(
    text: str | None, count_text: str | None, total_text: str | None, *, is_percent: bool
) -> tuple[float, float | None, int | None]:
    """The value, the numerator and the denominator."""
    count, total = _count(count_text), _count(total_text)
    if text and "/" in text:
        above, below = map(_count, text.split("/", 1))
        if count not in (None, above) or total not in (None, below):
            raise ValueError("but the counts beside it are others.")
        text, count, total = None, above, below
    if total == 0 or (count is not None and (total is None or count > total)):
        raise ValueError("but needs a denominator above 0 that is at least the numerator.")
    if text is None:
        return (count or 0) / (total or 1), count, total
    value, rounding = _share(text, is_percent)
    if total is None:
        return value, None, None
    closest = round(value * total) if count is None else count
    if abs(closest / total - value) > rounding + 1e-12:
        counts = f"no count out of {total} gives" if count is None else f"is not {count}/{total}"
        raise ValueError(f"which {counts}. Check the rate and its counts.")
    # Where rounding hides the exact count, the printed rate stands.
    if count is None and 2 * rounding * total > 1 and abs(closest / total - value) > 1e-12:
        return value, value * total, total
    return closest / total, closest, total


def _share(text: str, is_percent: bool) -> tuple[float, float]:
    """The share, and how far rounding may have moved it."""
    scale = 100 if is_percent or text.endswith("%") else 1
    digits = text.removesuffix("%").strip()
    number = read_number(digits)
    if scale == 1 and 1 < number <= 100:
        raise ValueError(
            f"but a rate runs from 0 to 1. For a percentage, write {digits}% "
            "or pass --set rate_unit=percent."
        )
    if not 0 <= number <= scale:
        raise ValueError("but a rate runs from 0 to 1, or from 0% to 100%.")
    decimals = max(-int(Decimal(repr(number)).normalize().as_tuple().exponent), 0)
    written = digits.replace(",", ".").partition(".")[2]
    decimals = max(decimals, len(written) if written.isdigit() else 0)
    # A spreadsheet drops trailing zeros, so 0.5 is taken to be exact to two places.
    return float(Decimal(repr(number)) / scale), min(0.5 * 10**-decimals / scale, 0.005)
