"""Finding a file's kind from its columns, and saying what would load one that has none."""

import re
import shlex
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from reasonaudit.audits import audits
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.kind import Kind
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.layout import find_layout
from reasonaudit.readers.names import field_name, listed, nearest
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import NothingToLoad
from reasonaudit.readers.starter_recipe import starter_recipe

# Each column of a file, with one of its values.
Columns = Mapping[str, Any]

# Only ever suggested: the same word means other things in other files.
_LIKELY = {
    "model": "model_name model_id llm solver system",
    "judge": "grader rater annotator judge_model reviewer",
    **{name: words for kind in KINDS.values() for name, words in kind.likely.items()},
}
_ANY_COLUMN = "COLUMN"
_OTHER_FILES = {
    ("format_version", "cards"): "is a card",
    ("custom_id", "body"): "is a batch of requests",
    ("custom_id", "response"): "is a batch's results, which `reasonaudit hint collect` reads",
    ("results", "configs", "versions"): "holds lm-evaluation-harness's totals, not its samples",
}


def _given(kind: Kind, columns: Columns, options: LoadOptions) -> set[str]:
    layout = find_layout(columns, kind, options.map)
    stated = options.set.keys() & kind.names
    given = {*layout.sources, *stated, *map(field_name, layout.unknown)}
    return given | kind.implied(given, {key: columns[key] for key in layout.unknown}, options)


def _unmet(needs: Collection[str], given: set[str]) -> list[str]:
    return [need for need in needs if given.isdisjoint(need.split("|"))]


def missing_fields(kind: Kind, columns: Columns, options: LoadOptions) -> list[str]:
    given = _given(kind, columns, options)
    if options.model or kind.model_defaults_to_file_name:
        given.add("model")
    # A signature tells kinds apart, and asks more than a file of a stated kind must have.
    if options.kind and kind.is_lenient:
        return _unmet(kind.required, given)
    return _unmet(
        dict.fromkeys([*kind.signature, *(kind.needed or kind.required), *kind.present]), given
    )


def detect_kind(path: Path, columns: Columns, options: LoadOptions) -> Kind:
    """The kind that `options` states or the columns show, if no field that it needs is missing."""
    kind = KINDS[options.kind] if options.kind else _recognised(path, columns, options)
    if kind is None:
        for marks, reason in _OTHER_FILES.items():
            if set(marks) <= set(columns):
                raise NothingToLoad(path, reason, "It holds no records to load.")
        raise _unrecognised(path, columns, options)
    if missing := missing_fields(kind, columns, options):
        raise ReasonauditError(
            f"{path} holds {kind.name}, but lacks {_named(missing)}.\n"
            f"Its columns are: {listed(columns)}.\n{_wanted(kind, columns, options)}"
            f"{_starter_recipe(path, kind, missing, columns, options)}"
            f"Nothing was loaded. Try: {_flags(kind, missing, columns, options)}"
        )
    return kind


def _wanted(kind: Kind, columns: Columns, options: LoadOptions) -> str:
    """Saves a second try, after the required fields alone have given an empty card."""
    given = _given(kind, columns, options)
    absent = [name for name in kind.findings if name not in given]
    if "outputs" in given or not absent:
        return ""
    return f"Its figures come from these, so --map those that it has: {listed(absent)}.\n"


def _recognised(path: Path, columns: Columns, options: LoadOptions) -> Kind | None:
    def has_its_name(kind: Kind) -> bool:
        return bool(kind.file_prefix and path.name.lower().startswith(kind.file_prefix))

    for kind in sorted(KINDS.values(), key=has_its_name, reverse=True):
        given = _given(kind, columns, options)
        if not _unmet(kind.signature, given) and (
            has_its_name(kind) or given.isdisjoint(kind.unless)
        ):
            return kind
    return None


def _named(needs: list[str]) -> str:
    return ", ".join(" or ".join(f'"{name}"' for name in need.split("|")[:2]) for need in needs)


def _guesses(
    kind: Kind, missing: list[str], columns: Columns, options: LoadOptions
) -> dict[str, str]:
    """For each need that some spare column seems to meet, FIELD=COLUMN."""
    spare = {field_name(key): key for key in find_layout(columns, kind, options.map).unknown}
    guesses = {}
    for need in missing:
        for name in need.split("|")[:2]:
            likely = [*_LIKELY.get(name, "").split(), *["answer"] * (name == "gold")]
            column = next((word for word in likely if word in spare), None)
            # Of several columns that hold the word, the nearest in spelling is no likelier.
            is_plain = sum(name in other.split("_") for other in spare) < 2
            if column := column or (nearest(name, spare, 0.75) if is_plain else None):
                guesses[need] = f"{name}={spare.pop(column)}"
                break
    return guesses


def _suggested(
    kind: Kind, missing: list[str], columns: Columns, options: LoadOptions
) -> dict[str, str]:
    """The guesses, with optional fields that a file would otherwise load without."""
    guesses = _guesses(kind, missing, columns, options)
    taken = {guess.partition("=")[2] for guess in guesses.values()}
    spare = {field_name(key): key for key in find_layout(columns, kind, options.map).unknown}
    absent = kind.likely.keys() - _given(kind, columns, options) - {*"|".join(missing).split("|")}
    for name in sorted(absent):
        found = [spare[word] for word in kind.likely[name].split() if word in spare]
        if found and found[0] not in taken:
            guesses[name] = f"{name}={found[0]}"
    return guesses


def _flags(kind: Kind, missing: list[str], columns: Columns, options: LoadOptions) -> str:
    guesses = _suggested(kind, missing, columns, options)
    given = _given(kind, columns, options) | {x.partition("=")[0] for x in guesses.values()}
    constants = {"model": "--model NAME", "judge": "--set judge=NAME", **kind.constants(given)}

    def flag(need: str) -> str:
        if need in guesses:
            return f"--map {shlex.quote(guesses[need])}"
        name = need.split("|")[0]
        return constants.get(name, f"--map {name}={_ANY_COLUMN}")

    return " ".join(map(flag, dict.fromkeys([*missing, *guesses])))


def _starter_recipe(
    path: Path, kind: Kind | None, missing: list[str], columns: Columns, options: LoadOptions
) -> str:
    """Where flags may not do, since no column seems to hold a field."""
    if kind and f"={_ANY_COLUMN}" not in _flags(kind, missing, columns, options):
        return ""
    guesses = _suggested(kind, missing, columns, options).values() if kind else ()
    found = dict(guess.split("=", 1) for guess in guesses)
    lacking = [need.split("|")[0] for need in missing if found.keys().isdisjoint(need.split("|"))]
    return starter_recipe(path, columns, found, lacking)


def _unrecognised(path: Path, columns: Columns, options: LoadOptions) -> ReasonauditError:
    def closeness(kind: Kind) -> float:
        missing = missing_fields(kind, columns, options)
        guesses = _guesses(kind, missing, columns, options)
        guessed = len(guesses)
        # A kind that asks for little would otherwise be nearest to a file that has none of it.
        if kind.is_lenient and set(kind.signature) <= set(missing) - set(guesses):
            return -99
        found = len(find_layout(columns, kind, options.map).sources)
        if kind.telling_words:
            word = re.compile(f"(?<![a-z])(?:{kind.telling_words})(?![a-z])")
            found += max(0, sum(bool(word.search(field_name(key))) for key in columns) - 1)
        return found + 0.8 * guessed - 0.5 * (len(missing) - guessed) if found + guessed else -99

    kind = max(KINDS.values(), key=closeness)
    if closeness(kind) == -99:
        advice = _starter_recipe(path, None, [], columns, options)
        advice += f"Name its kind with --kind ({', '.join(KINDS)}), and use --map FIELD=COLUMN."
    else:
        missing = missing_fields(kind, columns, options)
        lack = f", for which it lacks {_named(missing)}" if missing else ""
        flags = f"--kind {kind.name} {_flags(kind, missing, columns, options)}".strip()
        main_kinds = {audit.result_kinds[0]: audit.name for audit in audits().values()}
        others = (
            f"--kind {x} for a {use} audit" for x, use in main_kinds.items() if x != kind.name
        )
        advice = (
            f"The nearest kind is {kind.name}{lack}. Others are {', '.join(others)}.\n"
            f"{_wanted(kind, columns, options)}"
            f"{_starter_recipe(path, kind, missing, columns, options)}Try: {flags}"
        )
    found = f"Its columns are: {listed(columns) or 'none'}."
    return ReasonauditError(f"{path}: its kind is not recognised. {found}\n{advice}")
