"""Made-up prose in four scripts, fast enough for millions of rows.

Words are drawn one by one with Zipf's frequencies, so the text compresses about as prose does.
"""

from functools import cache

import numpy as np
import polars as pl
import pyarrow as pa

_WORDS, _SLOTS = 6_000, 1 << 16
# Per language: a syllable's beginnings and endings, the most syllables in a word, and the space.
_SYLLABLES = {
    "en": ("bcdfghlmnprstvw", ["a", "e", "i", "o", "u", "an", "er", "es", "ou"], 3, " "),
    "hi": ("कखगचजटडतदनपबमयरलवसह", ["", "ा", "ि", "ी", "ु", "े", "ो", "ं"], 3, " "),
    "zh": ("".join(map(chr, range(0x4E00, 0x5600))), [""], 2, ""),
    "ml": ("കഗചജടണതദനപബമയരലവസള", ["", "ാ", "ി", "ീ", "ു", "െ", "്"], 5, " "),
}
_PUNCTUATION = [", ", ". ", ".\n\n", " = ", '"', "? ", "\\times ", "(", ") "]


@cache
def _vocabulary(lang: str) -> pa.Array:
    """Words with their trailing space, each in as many slots as its frequency earns it."""
    beginnings, endings, most, space = _SYLLABLES[lang]
    rng = np.random.default_rng(list(lang.encode()))
    syllables = [beginning + ending for beginning in beginnings for ending in endings]
    picks = rng.integers(len(syllables), size=(_WORDS, most))
    lengths = rng.integers(1, most + 1, _WORDS)
    words = [
        "".join(syllables[pick] for pick in row[:length]) + space
        for row, length in zip(picks, lengths, strict=True)
    ]
    words[2 : 2 + 3 * len(_PUNCTUATION) : 3] = _PUNCTUATION
    words[40::20] = [f"{number} " for number in rng.integers(1000, size=len(words[40::20]))]
    weights = 1 / (np.arange(_WORDS) + 2.7)
    slots = rng.choice(_WORDS, _SLOTS, p=weights / weights.sum())
    return pa.array(words, pa.large_string()).take(slots)


def _texts(lang: str, sizes: np.ndarray, rng: np.random.Generator) -> pl.Series:
    vocabulary = _vocabulary(lang)
    word_bytes = vocabulary.buffers()[2].size / _SLOTS
    ends = np.concatenate([[0], np.cumsum(np.maximum(1, sizes / word_bytes).astype(np.int64))])
    words = vocabulary.take(rng.integers(_SLOTS, size=ends[-1], dtype=np.uint16))
    # The words lie end to end in one buffer, so joining them is only keeping fewer offsets.
    _, offsets, data = words.buffers()
    kept = pa.py_buffer(np.frombuffer(offsets, np.int64)[ends])
    return pl.Series(pa.LargeStringArray.from_buffers(len(sizes), kept, data))


def prose(langs: np.ndarray, sizes: np.ndarray, rng: np.random.Generator) -> pl.Series:
    """One text per row, in that row's language and of about that many bytes."""
    rows = {lang: np.flatnonzero(langs == lang) for lang in _SYLLABLES}
    texts = pl.concat([_texts(lang, sizes[at], rng) for lang, at in rows.items() if len(at)])
    return texts.gather(np.argsort(np.concatenate(list(rows.values()))))
