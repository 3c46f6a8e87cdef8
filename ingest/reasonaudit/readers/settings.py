"""Checking a load's options."""

import codecs
from dataclasses import replace

from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.kinds import FIELD_NAMES, KINDS
from reasonaudit.readers.languages import language_spellings
from reasonaudit.readers.names import field_name, listed, shown, suggestion
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import whole_text
from reasonaudit.readers.values import Dialect

# What --set takes beside fields: each settles how a spelling is read.
READING_SETTINGS = {
    "first_option": ("0", "1"),
    "date_order": ("dmy", "mdy"),
    "filter": (),
    "shuffle_seed": (),
}


def checked_options(options: LoadOptions) -> LoadOptions:
    """The options in the one spelling by which the ledger knows them."""
    kind = options.kind and field_name(options.kind).replace("_", "-")
    if kind is not None and kind not in KINDS:
        raise ReasonauditError(
            f"There is no kind {shown(kind)}.{suggestion(kind, KINDS)} "
            f"The kinds are: {', '.join(KINDS)}."
        )
    mapping = {_field("--map", name, FIELD_NAMES): text for name, text in options.map.items()}
    settable = FIELD_NAMES | READING_SETTINGS.keys()
    constants = {_field("--set", name, settable): text for name, text in options.set.items()}
    for name, words in READING_SETTINGS.items():
        if words and constants.get(name, words[0]) not in words:
            raise ReasonauditError(f"--set {name} takes {' or '.join(words)}.")
    if not constants.get("shuffle_seed", "0").isdecimal():
        raise ReasonauditError("--set shuffle_seed takes a whole number, such as 21.")
    if both := sorted(mapping.keys() & constants.keys()):
        raise ReasonauditError(f'--map and --set both give "{both[0]}". Keep one.')
    texts = [*mapping.values(), *constants.values(), options.experiment or "", options.model or ""]
    if any(whole_text(text) != text for text in texts):
        raise ReasonauditError("An option holds bytes that are not UTF-8. Type it again.")
    return replace(
        options,
        experiment=_name("--experiment", options.experiment),
        model=_name("--model", options.model),
        kind=kind,
        map=mapping,
        set=constants,
        encoding=options.encoding and _encoding(options.encoding),
    )


def _encoding(name: str) -> str:
    try:
        "a".encode(name)  # Python also has codecs that are not for text.
    except (LookupError, ValueError):
        raise ReasonauditError(
            f"--encoding: there is no encoding {shown(name)}. Name one such as cp1252 or gbk."
        ) from None
    return codecs.lookup(name).name


def _field(flag: str, name: str, known: set[str]) -> str:
    field = field_name(name).removeprefix("outputs_")
    if field not in known:
        raise ReasonauditError(
            f"{flag} names {shown(name)}, which is no field.{suggestion(name, known)} "
            "The field comes first, as in --map qid=question_id."
        )
    return field


def _name(flag: str, name: str | None) -> str | None:
    if name is not None and name.strip().lower() in ("", "all"):
        raise ReasonauditError(
            f'{flag} cannot be empty or "all", which the results keep for a roll-up. '
            "Choose another name."
        )
    return name and name.strip()


def refuse_unused_options(options: LoadOptions, kinds: set[str], mapped: set[str]) -> None:
    """An option that fits no file is a slip, though it need not fit every file."""
    fields = {name for kind in kinds for name in KINDS[kind].names}
    for name in [*options.map, *options.set]:
        if name not in fields and name not in READING_SETTINGS:
            raise ReasonauditError(
                f'{listed(sorted(kinds))} have no field "{name}". Nothing was loaded.'
            )
    for name, column in options.map.items():
        if name not in mapped:
            raise ReasonauditError(
                f"--map {name}={column}: no file has a column {shown(column)}. Nothing was loaded."
            )


def dialect_of(options: LoadOptions) -> Dialect:
    first = options.set.get("first_option")
    return Dialect(
        language_spellings(), None if first is None else int(first), options.set.get("date_order")
    )
