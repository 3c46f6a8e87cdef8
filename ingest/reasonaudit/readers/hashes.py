"""Hashes of text."""

from hashlib import sha256

import polars as pl


def sha256_of(texts: pl.Series) -> pl.Series:
    """Null stays null. OpenSSL does this four times as fast as DuckDB, loop included."""
    # A few at a time, so that the copies reuse their memory.
    slices = texts.cast(pl.Binary).to_frame().iter_slices(512)
    hashes = [
        None if text is None else sha256(text).hexdigest()
        for some in slices
        for text in some.to_series().to_list()
    ]
    return pl.Series(texts.name, hashes, pl.String)
