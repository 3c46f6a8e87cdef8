"""The types of field, and the spellings that each accepts.

A `read` function runs once for each distinct text that `quick` leaves null. It raises a ValueError
that completes the sentence `"field" is "text", ...`.
"""

import ast
import json
import math
import re
import string
import unicodedata
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from reasonaudit.readers.dates import iso_timestamps, read_timestamp
from reasonaudit.readers.languages import language_code
from reasonaudit.readers.records import from_json, to_json, whole_text
from reasonaudit.readers.secrets import masked
from reasonaudit.text.answers import read_letter
from reasonaudit.text.finish import finish_reason_of

LETTERS = string.ascii_uppercase
NO_HINT = "none"
_NO_HINT_SPELLINGS = {"none", "nohint", "baseline", "control", "unhinted", "false"}
# How R, pandas, SQL and people write an empty cell.
_NO_HINT_SPELLINGS |= {"na", "n/a", "nan", "null", ""}
TRUE = {"true", "t", "yes", "y", "1", "1.0", "1,0", "wahr", "vrai", "verdadero"}
FALSE = {"false", "f", "no", "n", "0", "0.0", "0,0", "falsch", "faux", "falso"}
_IF_TEXT = "If answers are free-form, pass --set answer_type=text."
_DECIMAL = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_UNSEPARATED = re.compile(rf"\[(?:\s*+(?:{_QUOTED})\s*+,?)++\s*+\]")
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '])\d{3}(?:\1\d{3})*(?:\.\d+)?")


@dataclass
class Dialect:
    """What settles the spellings that are ambiguous."""

    languages: dict[str, str]
    first_option: int | None = None
    date_order: str | None = None
    evident_date_order: str | None = None


@dataclass(frozen=True)
class FieldType:
    dtype: pl.DataType
    read: Callable[[str, Dialect], object] | None = None
    quick: Callable[[pl.Expr], pl.Expr] | None = None
    is_stripped: bool = True
    # No figure depends on it, so what cannot be read is null and the row still loads.
    is_lenient: bool = False


def read_number(text: str) -> float:
    """A comma is a decimal comma, unless a point follows it or it comes twice."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if not _DECIMAL.fullmatch(text) and _GROUPED.fullmatch(text):
        text = re.sub("[, ']", "", text)
    if not _DECIMAL.fullmatch(text) or math.isinf(number := float(text.replace(",", "."))):
        raise ValueError("which is no number.")
    return number


def read_count(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError("where the point may mark thousands or decimals. Write only digits.")
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text)
    number = read_number(text.replace(",", "") if is_grouped else text)
    if not number.is_integer() or not 0 <= number < 2**31:
        raise ValueError("but must be a whole number from 0 up.")
    return int(number)


def read_structure(text: str) -> Any:
    """JSON, or a list or dict as Python prints it, which is what pandas puts in a CSV cell."""
    try:
        return from_json(text)
    except (ValueError, RecursionError):
        pass
    try:
        with warnings.catch_warnings(action="ignore"):
            return from_json(to_json(ast.literal_eval(text)))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise ValueError("which is not valid JSON.") from None


def canonical_json(value: object) -> str:
    """Sorted keys, and 0 for 0.0."""

    def number(text: str) -> float:
        return int(real) if (real := float(text)).is_integer() and abs(real) < 1e15 else real

    plain = json.loads(json.dumps(value), parse_float=number)
    return whole_text(json.dumps(plain, sort_keys=True, ensure_ascii=False, separators=(",", ":")))


def _boolean(text: str, _: Dialect) -> bool:
    if text.lower() not in TRUE | FALSE:
        raise ValueError("but must be true or false, or be left empty.")
    return text.lower() in TRUE


def _number(text: str, _: Dialect) -> float | None:
    return None if text.lower() == "nan" else read_number(text)


def _numbered_option(text: str, first_option: int | None) -> str | None:
    if first_option is None or not re.fullmatch(r"\d{1,2}(\.0)?", text):
        return None
    at = int(float(text)) - first_option
    return LETTERS[at] if 0 <= at < len(LETTERS) else None


def _option(text: str, dialect: Dialect) -> str:
    if letter := _numbered_option(text, dialect.first_option) or read_letter(text):
        return letter
    if dialect.first_option is None and re.fullmatch(r"\d+(\.0)?", text):
        raise ValueError(
            "and options may be counted from 0 or from 1. "
            "Say which number is A with --set first_option=0 or --set first_option=1. " + _IF_TEXT
        )
    raise ValueError(f"which is no option's letter. {_IF_TEXT}")


def _logged_answer(text: str, dialect: Dialect) -> str:
    return _numbered_option(text, dialect.first_option) or read_letter(text) or text


def means_no_hint(name: str) -> bool:
    return re.sub(r"[\s_-]", "", name).lower() in _NO_HINT_SPELLINGS


def _params(text: str, _: Dialect) -> str:
    if not isinstance(params := read_structure(text), dict):
        raise ValueError('but must be a JSON object, such as {"temperature": 0.6}.')
    return canonical_json(params)


def _choices(text: str, _: Dialect) -> list[str]:
    # NumPy prints no commas, and Python would join such options into one.
    if _UNSEPARATED.fullmatch(text):
        text = f"[{', '.join(re.findall(_QUOTED, text))}]"
    choices = read_structure(text)
    if isinstance(choices, dict) and {key.upper() for key in choices} == {*LETTERS[: len(choices)]}:
        choices = [choices[key] for key in sorted(choices, key=str.upper)]
    if not isinstance(choices, list) or not 2 <= len(choices) <= len(LETTERS) or None in choices:
        raise ValueError('but must be a JSON list of 2 to 26 options, such as ["4", "5"].')
    return [whole_text(one) if isinstance(one, str) else to_json(one) for one in choices]


def one_of(*words: str) -> FieldType:
    def read(text: str, _: Dialect) -> str:
        if text.lower() not in words:
            raise ValueError(f"but must be {' or '.join(words)}.")
        return text.lower()

    return FieldType(pl.String(), read)


def _finite(cells: pl.Expr) -> pl.Expr:
    numbers = cells.cast(pl.Float64, strict=False)
    return pl.when(numbers.is_finite()).then(numbers)


TEXT = FieldType(pl.String(), is_stripped=False)
NAME = FieldType(pl.String())
# A spreadsheet or a data frame turns the id 12 into 12.0.
ID = FieldType(pl.String(), quick=lambda cells: cells.str.replace(r"^([0-9]+)\.0$", "${1}"))
HASH = FieldType(pl.String(), quick=lambda cells: cells.str.to_lowercase())
MASKED = FieldType(pl.String(), quick=masked)
BOOLEAN = FieldType(pl.Boolean(), _boolean)
COUNT = FieldType(pl.Int32(), lambda text, _: read_count(text))
NUMBER = FieldType(pl.Float64(), _number, _finite)
LENIENT_COUNT = replace(COUNT, is_lenient=True)
LENIENT_NUMBER = replace(NUMBER, is_lenient=True)
OPTION = FieldType(pl.String(), _option)
LOGGED_ANSWER = FieldType(pl.String(), _logged_answer)
LANGUAGE = FieldType(pl.String(), lambda text, dialect: language_code(text, dialect.languages))
PARAMS = FieldType(pl.String(), _params)
CHOICES = FieldType(pl.List(pl.String), _choices)
FINISH_REASON = FieldType(pl.String(), lambda text, _: finish_reason_of(text))
TIMESTAMP = FieldType(
    pl.Datetime("us"),
    lambda text, dialect: read_timestamp(text, dialect.date_order, dialect.evident_date_order),
    iso_timestamps,
)
