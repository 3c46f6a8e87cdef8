"""What the readers of other tools' logs share."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from reasonaudit.readers.names import field_name
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import NothingToLoad, to_json

Json = dict[str, Any]

# What a value of another type than the tool writes there leads to.
MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError, RecursionError)


class Unusable(Exception):
    """A sample that is well formed, but not of the kind being loaded."""


class Converter(NamedTuple):
    """From a sample and what its log says of all samples to rows of a kind.

    `wanted` names the samples that it can use, and `remedy` is for a log that has none.
    """

    convert: Callable[[Json, Json, LoadOptions], list[Json]]
    wanted: str
    remedy: str


def study_fields(metadata: Json, names: Collection[str], options: LoadOptions) -> Json:
    """Only these names, and those in --map: a dataset's own "answer" is not the model's."""
    named = {key: value for key, value in metadata.items() if key in options.map.values()}
    return named | {
        field_name(key): value
        for key, value in metadata.items()
        if field_name(key) in names and key not in named
    }


def converted(
    path: Path,
    samples: Iterable[tuple[int, Any]],
    convert: Callable[[Any], list[Json]],
    nothing: tuple[str, str],
) -> Iterator[tuple[int, str | None, str | None]]:
    """Each sample's records. `nothing` is the reason and the remedy if no sample is of use."""
    held: list[tuple[int, str | None, str | None]] = []
    is_usable = False
    for number, sample in samples:
        try:
            records = [(number, to_json(record), None) for record in convert(sample)]
            is_usable = is_usable or bool(records)
            held += records
        except Unusable as reason:
            held.append((number, None, str(reason)))
        except MISSHAPEN as error:
            is_usable = True
            held.append((number, None, f"it is not as its tool writes a sample ({error!r:.80})."))
        if is_usable:
            yield from held
            held = []
    if not is_usable:
        raise NothingToLoad(path, *nothing)
