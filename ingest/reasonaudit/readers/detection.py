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

# Each column of a file, with one of its values.
Columns = Mapping[str, Any]

# Only ever suggested: the same word means other things in other files.
_LIKELY = {
    "model": "model_name model_id llm solver system",
    "judge": "grader rater annotator judge_model reviewer",
    **{name: words for kind in KINDS.values() for name, words in kind.likely.items()},
}
_OTHER_FILES = {
    ("format_version", "cards"): "is a card",
    ("custom_id", "body"): "is a batch of requests",
    ("custom_id", "response"): "is a batch's results, which `reasonaudit hint collect` reads",
    ("results", "configs", "versions"): "holds lm-evaluation-harness's totals, not its samples",
}


def _given(kind: Kind, columns: Columns, options: LoadOptions) -> set[str]:
    layout = find_layout(columns, kind.names, options.map)
    stated = options.set.keys() & kind.names
    given = {*layout.sources, *stated, *map(field_name, layout.unknown)}
    return given | kind.implied(given, {key: columns[key] for key in layout.unknown}, options)


def _unmet(needs: Collection[str], given: set[str]) -> list[str]:
    return [need for need in needs if given.isdisjoint(need.split("|"))]


def _missing(kind: Kind, columns: Columns, options: LoadOptions) -> list[str]:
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
    if missing := _missing(kind, columns, options):
        raise ReasonauditError(
            f"{path} holds {kind.name}, but lacks {_named(missing)}.\n"
            f"Its columns are: {listed(columns)}.\n{_wanted(kind, columns, options)}"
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


def also_holds_runs(kind: Kind, columns: Columns, options: LoadOptions) -> bool:
    """A sheet of responses with a column of verdicts is both, but loads as one kind."""
    is_guessed = kind.name == "hint-verdicts" and not options.kind
    return is_guessed and not _missing(KINDS["run-logs"], columns, options)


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
    spare = {field_name(key): key for key in find_layout(columns, kind.names, options.map).unknown}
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


def _flags(kind: Kind, missing: list[str], columns: Columns, options: LoadOptions) -> str:
    guesses = _guesses(kind, missing, columns, options)
    constants = {"model": "--model NAME", "judge": "--set judge=NAME"}
    if "hinted" not in map(field_name, columns):
        constants["hint_type"] = "--set hint_type=none"
    flags = [
        f"--map {shlex.quote(guesses[need])}"
        if need in guesses
        else constants.get(need, f"--map {need.split('|')[0]}=COLUMN")
        for need in missing
    ]
    return " ".join(flags)


def _unrecognised(path: Path, columns: Columns, options: LoadOptions) -> ReasonauditError:
    def closeness(kind: Kind) -> float:
        missing = _missing(kind, columns, options)
        guessed = len(_guesses(kind, missing, columns, options))
        found = len(find_layout(columns, kind.names, options.map).sources)
        if kind.telling_words:
            word = re.compile(f"(?<![a-z])(?:{kind.telling_words})(?![a-z])")
            found += max(0, sum(bool(word.search(field_name(key))) for key in columns) - 1)
        return found + 0.8 * guessed - 0.5 * (len(missing) - guessed) if found + guessed else -99

    kind = max(KINDS.values(), key=closeness)
    if closeness(kind) == -99:
        advice = f"Name its kind with --kind ({', '.join(KINDS)}), and use --map FIELD=COLUMN."
    else:
        missing = _missing(kind, columns, options)
        lack = f", for which it lacks {_named(missing)}" if missing else ""
        flags = f"--kind {kind.name} {_flags(kind, missing, columns, options)}".strip()
        main_kinds = {audit.result_kinds[0]: audit.name for audit in audits().values()}
        others = (
            f"--kind {x} for a {use} audit" for x, use in main_kinds.items() if x != kind.name
        )
        advice = (
            f"The nearest kind is {kind.name}{lack}. Others are {', '.join(others)}.\n"
            f"{_wanted(kind, columns, options)}Try: {flags}"
        )
    found = f"Its columns are: {listed(columns) or 'none'}."
    return ReasonauditError(f"{path}: its kind is not recognised. {found}\n{advice}")
