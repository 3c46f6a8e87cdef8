"""Timestamps as people write them, in UTC."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import polars as pl
from dateutil import parser

_DAY_OR_MONTH_FIRST = r"(?:^|\s)([0-9]{1,2})([/. -])([0-9]{1,2})(?:[/.-][0-9]{2}| [0-9]{4})"
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_EXCEL_EPOCH = datetime(1899, 12, 30)
_NOT_A_DATE = "which is no date. Write it like 2026-03-02T14:05:00Z."


def iso_timestamps(cells: pl.Expr) -> pl.Expr:
    """The usual spellings, in bulk; null for the others."""
    zoned = cells.str.to_datetime("%+", time_unit="us", time_zone="UTC", strict=False)
    plain = cells.str.to_datetime("%Y-%m-%dT%H:%M:%S%.f", time_unit="us", strict=False)
    parsed = pl.coalesce(zoned.dt.replace_time_zone(None), plain)
    return pl.when(cells.str.contains("^[12][0-9]{3}-")).then(parsed)


def evident_date_order(cells: pl.Series) -> str | None:
    """`dmy` or `mdy`, if some date such as 25/03/2026 shows it."""
    cells = cells.filter(cells.str.contains(_DAY_OR_MONTH_FIRST))
    first, second = (
        (cells.str.extract(_DAY_OR_MONTH_FIRST, group).cast(pl.Int8) > 12).any() for group in (1, 3)
    )
    return None if first == second else "dmy" if first else "mdy"


def read_timestamp(text: str, stated_order: str | None, evident_order: str | None) -> datetime:
    is_day_first = _is_day_first(text, stated_order, evident_order)
    try:
        moment = _moment(text, is_day_first)
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, ArithmeticError, OSError, parser.UnknownTimezoneWarning):
        raise ValueError(_NOT_A_DATE) from None


def _is_day_first(text: str, stated: str | None, evident: str | None) -> bool:
    """dateutil takes an order only as a preference, so what it would guess at is refused here."""
    if not (parts := re.search(_DAY_OR_MONTH_FIRST, text)):
        return False
    first, second = int(parts[1]), int(parts[3])
    if stated and (month := second if stated == "dmy" else first) > 12:
        raise ValueError(f"where --set date_order={stated} makes {month} the month. Correct one.")
    order = stated or evident or ("dmy" if parts[2] == "." else None)
    if order is None and first != second and max(first, second) <= 12:
        raise ValueError(
            "where the day or the month may come first. "
            "Say which with --set date_order=dmy or --set date_order=mdy."
        )
    return order == "dmy"


def _moment(text: str, is_day_first: bool) -> datetime:
    if len(text) > 60:
        raise ValueError(_NOT_A_DATE)
    if _NUMBER.fullmatch(text) and len(text) not in (8, 14):
        return _counted(float(text.replace(",", ".")))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # dateutil reads GMT+2 as POSIX does, two hours behind, which no person means.
    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
    with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
        one, other = (
            parser.parse(text, default=datetime(year, month, month), dayfirst=is_day_first)
            for year, month in ((2000, 1), (2004, 3))
        )
    # They differ if the text leaves out the year, the month or the day.
    if one != other:
        raise ValueError(_NOT_A_DATE)
    return one


def _counted(number: float) -> datetime:
    """Days as Excel counts them, or seconds, or thousandths of those, since 1970."""
    if 30_000 < number < 80_000:
        return _EXCEL_EPOCH + timedelta(milliseconds=round(number * 86_400_000))
    for unit in (1, 1e3, 1e6, 1e9):
        if 5e8 < number / unit < 5e9:
            return datetime.fromtimestamp(number / unit, UTC)
    raise ValueError(_NOT_A_DATE)
