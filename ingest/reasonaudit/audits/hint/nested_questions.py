"""A question that holds its languages on one row."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from reasonaudit.readers.batch import Batch, Cells
from reasonaudit.readers.languages import language_spellings
from reasonaudit.readers.names import field_name, listed
from reasonaudit.readers.nesting import as_cell, as_extra, structure_in
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import from_json, to_json, whole_text
from reasonaudit.readers.values import LETTERS, read_structure

OPTION_COLUMNS = tuple(f"option_{letter}" for letter in LETTERS.lower())
_PER_LANGUAGE = ("question", "choices", "gold", "source", "subject", "stratum", *OPTION_COLUMNS)
_INNER_ALIASES = {"options": "choices", "language": "lang"}
_INNER_ALIASES |= {name[-1]: name for name in OPTION_COLUMNS}
_LANG = r"(?P<lang>[a-z]{2,3}(?:_[a-z]{2,4})?)"
_PART = r"(?P<field>question|choices|options|gold|option_[a-z])"
_LANGUAGE_COLUMNS = (f"{_PART}_{_LANG}", f"(?:languages_)?{_LANG}_{_PART}")


def implied_fields(given: set[str], unknown: Mapping[str, Any], _: LoadOptions) -> set[str]:
    """A key may be a language's, or two may hold a language's question and options."""
    languages = language_spellings().keys() - {"id"}
    is_nested = any(key.lower() in languages for key in unknown) or _language_columns(unknown)
    return {"languages"} if is_nested or any(map(_by_language, unknown.values())) else set()


def _by_language(value: Any) -> dict[str, Any]:
    """The value, or the one that its text spells, if it is like `{"en": {"question": ...}}`."""
    if isinstance(value, str) and value.startswith("{"):
        with suppress(ValueError):
            value = read_structure(value)
    is_nested = isinstance(value, dict) and all("question" in _named(x) for x in value.values())
    return value if is_nested else {}


def spread_languages(batch: Batch) -> None:
    """A row for each language of each question, with its options as one list."""
    batch.expand(lambda cells: map(_with_choices, _translations(cells)))


def _named(version: Any) -> dict[str, Any]:
    items = version.items() if isinstance(version, dict) else ()
    return {_INNER_ALIASES.get(name := field_name(key), name): value for key, value in items}


def _language_columns(keys: Iterable[str]) -> dict[str, dict[str, str]]:
    """Columns like `question_hi` or `hi.choices`, by language and field.

    A language needs its options as well, or `question_id` would be Indonesian.
    """
    found: dict[str, dict[str, str]] = {}
    for key in keys:
        for pattern in _LANGUAGE_COLUMNS:
            if match := re.fullmatch(pattern, field_name(key)):
                field = _INNER_ALIASES.get(match["field"], match["field"])
                found.setdefault(match["lang"].replace("_", "-"), {})[field] = key
                break
    return {
        lang: columns
        for lang, columns in found.items()
        if "question" in columns and columns.keys() & {"choices", "option_a"}
    }


def _translations(cells: Cells) -> Iterator[Cells]:
    extra = from_json(cells["extra"] or "{}")
    nested = structure_in(cells, "languages")
    if not nested and (nested := _by_language(cells["question"])):
        cells = cells | {"question": None}
    elif not nested and not cells["question"]:
        keys = [key for key, value in extra.items() if _by_language(value)]
        if len(keys) > 1:
            raise ValueError(
                f"{listed(keys)} each hold the question in its languages. Choose one with "
                "--map languages=COLUMN."
            )
        nested = _by_language(extra.pop(keys[0])) if keys else {}
    if isinstance(nested, list) and all("lang" in _named(one) for one in nested):
        versions = [(as_cell(_named(one)["lang"]), one) for one in nested]
    elif isinstance(nested, dict) and all(isinstance(one, dict) for one in nested.values()):
        versions = list(nested.items())
    else:
        raise ValueError('"languages" must be like {"en": {"question": ..., "choices": [...]}}.')
    versions += [
        (key, extra.pop(key))
        for key, value in list(extra.items())
        if "question" in _named(value)
        and (not cells["question"] or re.fullmatch(_LANG, field_name(key)))
    ]
    for lang, columns in _language_columns(extra).items():
        version = {name: extra.pop(key) for name, key in columns.items()}
        if any(version.values()):
            versions.append((lang, version))
    if by_field := _by_field(cells):
        versions += by_field
    elif not versions or (cells["question"] and (cells["lang"] or "en") not in dict(versions)):
        yield cells | {"extra": as_extra(extra)}
    for lang, version in versions:
        own = {name: value for name, value in _named(version).items() if name != "lang"}
        known = {name: as_cell(own.pop(name)) for name in _PER_LANGUAGE if name in own}
        # Borrowing another language's text or options would pass for a translation.
        blank: Cells = dict.fromkeys(("question", "choices", *OPTION_COLUMNS))
        yield cells | blank | known | {"lang": whole_text(lang), "extra": as_extra(extra | own)}


def _by_field(cells: Cells) -> list[tuple[str, dict[str, Any]]]:
    """The versions of a row like `{"question": {"en": ..., "hi": ...}, "choices": {...}}`."""
    fields = {}
    for name in ("question", "choices", "gold"):
        try:
            if (text := cells[name] or "").startswith("{"):
                fields[name] = from_json(text)
        except (ValueError, RecursionError):
            continue
    return [
        (lang, {name: values.get(lang) for name, values in fields.items()})
        for lang in fields.get("question", ())
    ]


def _with_choices(cells: Cells) -> Cells:
    options = [cells[name] or None for name in OPTION_COLUMNS]
    while options and options[-1] is None:
        options.pop()
    return cells | {"choices": to_json(options)} if options and not cells["choices"] else cells
