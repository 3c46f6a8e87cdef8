"""The script in which a text is mostly written."""

from functools import cache

import numpy as np
import polars as pl
import regex
from numpy.typing import NDArray

_WINDOW = 120
SCRIPTS = (  # noqa: SIM905
    "None Other Latin Han Kana Hangul Devanagari Malayalam Arabic Bengali Cyrillic Tamil Telugu "
    "Armenian Ethiopic Georgian Greek Gujarati Gurmukhi Hebrew Kannada Khmer Lao Myanmar Oriya "
    "Sinhala Thai Tibetan"
).split()
_LATIN, _HAN, _KANA, _HANGUL = (SCRIPTS.index(name) for name in ("Latin", "Han", "Kana", "Hangul"))
_GREEK = SCRIPTS.index("Greek")
# About how many Latin letters say as much as one character.
_WEIGHTS = {_HAN: 3.0, _KANA: 1.5, _HANGUL: 2.0}
_LATEX_COMMAND = r"\\[A-Za-z]+"
# So many samples fit the processor's cache.
_SAMPLES_AT_ONCE = 256


@cache
def _script_of_code_point() -> NDArray[np.uint32]:
    """Each script is a bit, and no bit means no letter."""
    plane = "".join(map(chr, range(0x10000)))
    classes = {"Other": r"\p{L}", "Kana": r"[\p{Hiragana}\p{Katakana}]"}
    table = np.zeros(0x10000, np.uint32)
    for number, name in enumerate(SCRIPTS[1:], 1):
        letters = classes.get(name, rf"\p{{{name}}}")
        for run in regex.finditer(rf"(?V1)[{letters}&&[\p{{L}}\p{{M}}]]+", plane):
            table[run.start() : run.end()] = 1 << number
    return table


def dominant_scripts(texts: pl.Series) -> pl.Series:
    """Judged from each text's start, middle and end; null where those hold no letter."""
    text, length = pl.col("text"), pl.col("length")
    frame = texts.to_frame("text").with_row_index().with_columns(length=text.str.len_chars())
    # Plain English needs no counting.
    is_ascii = text.str.len_bytes() == length
    latin = frame.filter(is_ascii).filter(text.str.contains("[A-Za-z]"))
    scripts = texts.clear(len(texts)).alias("script").scatter(latin["index"], "Latin")
    others = frame.filter(~is_ascii)
    if others.is_empty():
        return scripts
    middle = (length.cast(pl.Int64) - _WINDOW) // 2
    windows = [text.str.head(_WINDOW), text.str.slice(middle, _WINDOW), text.str.tail(_WINDOW)]
    samples = others.select(
        pl.when(length > 3 * _WINDOW)
        .then(pl.concat_str(windows, separator=" "))
        .otherwise(text)
        .str.replace_all(_LATEX_COMMAND, " ")
    )
    counts = [_counts(some.to_series().to_list()) for some in samples.iter_slices(_SAMPLES_AT_ONCE)]
    return scripts.scatter(others["index"], _heaviest(np.concatenate(counts)))


def _counts(samples: list[str]) -> NDArray[np.float64]:
    """For each sample, the letters of each script."""
    points = np.array(samples, np.str_).view(np.uint32).reshape(len(samples), -1)
    scripts = _script_of_code_point().take(points, mode="clip")
    seen = int(np.bitwise_or.reduce(scripts, axis=None))
    counts = np.zeros((len(samples), len(SCRIPTS)))
    for script in (number for number in range(len(SCRIPTS)) if seen >> number & 1):
        is_letter = scripts == 1 << script
        counts[:, script] = _trues(is_letter)
        # Variables and option letters stand alone or in pairs, so in these two scripts a letter
        # counts in full only from the third of a word on.
        if script in (_LATIN, _GREEK):
            is_third = is_letter[:, 2:] & is_letter[:, 1:-1] & is_letter[:, :-2]
            counts[:, script] = 0.01 * counts[:, script] + 1.5 * _trues(is_third)
    return counts


def _trues(rows: NDArray[np.bool_]) -> NDArray[np.uint64]:
    counts: NDArray[np.uint64] = np.bitwise_count(np.packbits(rows, axis=1)).sum(axis=1)
    return counts


def _heaviest(weights: NDArray[np.float64]) -> pl.Series:
    # Japanese mixes Han with Kana, and Chinese has no Kana.
    is_japanese = 9 * weights[:, _KANA] > weights[:, _HAN]
    for script, weight in _WEIGHTS.items():
        weights[:, script] *= weight
    weights[is_japanese, _KANA] += weights[is_japanese, _HAN]
    return pl.Series([None, *SCRIPTS[1:]], dtype=pl.String).gather(weights.argmax(axis=1))
