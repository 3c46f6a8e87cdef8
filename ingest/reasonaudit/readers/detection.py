"""Finding a file's kind from its columns, and saying what would load one that has none."""

import re
import shlex
from collections.abc import Collection
from pathlib import Path

from reasonaudit.audits import audits
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.kind import Kind
from reasonaudit.readers.kinds import KINDS
from reasonaudit.readers.languages import language_spellings
from reasonaudit.readers.layout import find_layout
from reasonaudit.readers.names import field_name, listed, nearest
from reasonaudit.readers.nesting import language_columns
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import NothingToLoad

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


def _given(kind: Kind, keys: list[str], options: LoadOptions) -> set[str]:
    layout = find_layout(keys, kind.names, options.map)
    stated = options.set.keys() & kind.names
    given = {*layout.sources, *stated, *map(field_name, layout.unknown)}
    if kind.name == "questions" and _has_languages(layout.unknown):
        given.add("languages")
    # By itself a level may be a question's difficulty.
    is_verdict = "judge" in given or "level" in options.map or options.kind == kind.name
    if "level" in kind.names and "level" in given and is_verdict:
        given.add("admits")
    return given


def _has_languages(keys: list[str]) -> bool:
    """Whether a key is a language's, or two hold a language's question and options."""
    languages = language_spellings().keys() - {"id"}
    return any(key.lower() in languages for key in keys) or bool(language_columns(keys))


def _unmet(needs: Collection[str], given: set[str]) -> list[str]:
    return [need for need in needs if given.isdisjoint(need.split("|"))]


def _needs(kind: Kind) -> list[str]:
    # The other fields of these kinds are made by their reshaping.
    required = {"questions": (), "trace-aggregates": ("model",)}.get(kind.name, kind.required)
    return list(dict.fromkeys([*kind.signature, *required, *kind.present]))


def _missing(kind: Kind, keys: list[str], options: LoadOptions) -> list[str]:
    given = _given(kind, keys, options)
    if options.model or kind.model_defaults_to_file_name:
        given.add("model")
    # A signature tells kinds apart, and asks more than a file of a stated kind must have.
    needs = kind.required if options.kind and kind.is_lenient else _needs(kind)
    if kind.name == "questions" and "languages" not in given:
        needs = [*needs, "gold"]
    return _unmet(needs, given)


def detect_kind(path: Path, keys: list[str], options: LoadOptions) -> Kind:
    """The kind that `options` states or the keys show, if no field that it needs is missing."""
    kind = KINDS[options.kind] if options.kind else _recognised(path, keys, options)
    if kind is None:
        for marks, reason in _OTHER_FILES.items():
            if set(marks) <= set(keys):
                raise NothingToLoad(path, reason, "It holds no records to load.")
        raise _unrecognised(path, keys, options)
    if missing := _missing(kind, keys, options):
        raise ReasonauditError(
            f"{path} holds {kind.name}, but lacks {_named(missing)}.\n"
            f"Its columns are: {listed(keys)}.\n{_wanted(kind, keys, options)}"
            f"Nothing was loaded. Try: {_flags(kind, missing, keys, options)}"
        )
    return kind


def _wanted(kind: Kind, keys: list[str], options: LoadOptions) -> str:
    """Saves a second try, after the required fields alone have given an empty card."""
    given = _given(kind, keys, options)
    absent = [name for name in kind.findings if name not in given]
    if "outputs" in given or not absent:
        return ""
    return f"Its figures come from these, so --map those that it has: {listed(absent)}.\n"


def also_holds_runs(kind: Kind, keys: list[str], options: LoadOptions) -> bool:
    """A sheet of responses with a column of verdicts is both, but loads as one kind."""
    is_guessed = kind.name == "hint-verdicts" and not options.kind
    return is_guessed and not _missing(KINDS["run-logs"], keys, options)


def _recognised(path: Path, keys: list[str], options: LoadOptions) -> Kind | None:
    # A failed call may be logged with all of a response's fields, as nulls.
    errors = KINDS["run-errors"]
    is_named = path.name.lower().startswith("errors.")
    if is_named and not _unmet(errors.signature, _given(errors, keys, options)):
        return errors
    for kind in KINDS.values():
        given = _given(kind, keys, options)
        if not _unmet(kind.signature, given) and given.isdisjoint(kind.unless):
            return kind
    return None


def _named(needs: list[str]) -> str:
    return ", ".join(" or ".join(f'"{name}"' for name in need.split("|")[:2]) for need in needs)


def _guesses(
    kind: Kind, missing: list[str], keys: list[str], options: LoadOptions
) -> dict[str, str]:
    """For each need that some spare column seems to meet, FIELD=COLUMN."""
    spare = {field_name(key): key for key in find_layout(keys, kind.names, options.map).unknown}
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


def _flags(kind: Kind, missing: list[str], keys: list[str], options: LoadOptions) -> str:
    guesses = _guesses(kind, missing, keys, options)
    constants = {"model": "--model NAME", "judge": "--set judge=NAME"}
    if "hinted" not in map(field_name, keys):
        constants["hint_type"] = "--set hint_type=none"
    flags = [
        f"--map {shlex.quote(guesses[need])}"
        if need in guesses
        else constants.get(need, f"--map {need.split('|')[0]}=COLUMN")
        for need in missing
    ]
    return " ".join(flags)


def _unrecognised(path: Path, keys: list[str], options: LoadOptions) -> ReasonauditError:
    def closeness(kind: Kind) -> float:
        missing = _missing(kind, keys, options)
        guessed = len(_guesses(kind, missing, keys, options))
        found = len(find_layout(keys, kind.names, options.map).sources)
        if kind.telling_words:
            word = re.compile(f"(?<![a-z])(?:{kind.telling_words})(?![a-z])")
            found += max(0, sum(bool(word.search(field_name(key))) for key in keys) - 1)
        return found + 0.8 * guessed - 0.5 * (len(missing) - guessed) if found + guessed else -99

    kind = max(KINDS.values(), key=closeness)
    if closeness(kind) == -99:
        advice = f"Name its kind with --kind ({', '.join(KINDS)}), and use --map FIELD=COLUMN."
    else:
        missing = _missing(kind, keys, options)
        lack = f", for which it lacks {_named(missing)}" if missing else ""
        flags = f"--kind {kind.name} {_flags(kind, missing, keys, options)}".strip()
        main_kinds = {audit.result_kinds[0]: audit.name for audit in audits().values()}
        others = (
            f"--kind {x} for a {use} audit" for x, use in main_kinds.items() if x != kind.name
        )
        advice = (
            f"The nearest kind is {kind.name}{lack}. Others are {', '.join(others)}.\n"
            f"{_wanted(kind, keys, options)}Try: {flags}"
        )
    return ReasonauditError(
        f"{path}: its kind is not recognised. Its columns are: {listed(keys) or 'none'}.\n{advice}"
    )
