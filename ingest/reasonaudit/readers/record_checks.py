"""Finding the shape of each record, and the records that are no JSON object."""

import json
from collections import Counter
from itertools import accumulate

import duckdb
import polars as pl
import pyarrow as pa

from reasonaudit.readers import limits
from reasonaudit.readers.key_sets import KEY_SEPARATOR, likely_shapes, shapes_of
from reasonaudit.readers.names import shown
from reasonaudit.readers.records import TOO_DEEP, TOO_LONG, from_json, to_json

# So many parsed records fit the processor's cache.
_ROWS_IN_CACHE = 512
_RECORD = pl.col("record")
_PROBLEM = pl.col("problem")
_STRING = r'"(?:[^"\\]|\\.)*(?:"|\\?$)'


def select(
    con: duckdb.DuckDBPyConnection,
    texts: pl.Series,
    sql: str,
    params: object = None,
    *,
    as_json: bool = False,
) -> pl.DataFrame:
    """DuckDB's JSON functions over `texts`, which the query calls `batch.record`.

    `as_json` types them as JSON unchecked, where a cast would parse each once more.
    """
    table = texts.to_frame("record").to_arrow(compat_level=pl.CompatLevel.newest())
    if as_json:
        table = table.cast(pa.schema({"record": pa.json_(pa.string_view())}))
    pieces = pa.RecordBatchReader.from_batches(table.schema, table.to_batches(_ROWS_IN_CACHE))
    con.register("batch", pieces)
    return pl.DataFrame(con.sql(sql, params=params).to_arrow_table(4 * _ROWS_IN_CACHE))


def readable(records: pl.DataFrame) -> pl.Series:
    """Each record's text, or null where it has a problem."""
    return records.select(pl.when(_PROBLEM.is_null()).then(_RECORD)).to_series()


def screened(
    con: duckdb.DuckDBPyConnection, records: pl.DataFrame, expected: dict[str, list[str]]
) -> pl.DataFrame:
    """Adds `shape` to the records that have no `problem`.

    A record that seems to have an `expected` shape is given it unparsed, for the caller to confirm.
    """
    records = _within_limits(records.with_row_index("at"))
    records = records.with_columns(shape=_shapes(con, readable(records), expected))
    # Python reads what DuckDB will not, such as half a surrogate pair, and says what is wrong.
    is_odd = _PROBLEM.is_null() & (
        pl.col("shape").is_null()
        | ~_RECORD.str.starts_with("{")
        | _RECORD.str.contains("NaN", literal=True)
    )
    odd = records.filter(is_odd)
    if odd.height:
        mended = pl.DataFrame(
            [_mended(record) for record in odd["record"]],
            {"record": pl.String, "problem": pl.String},
            orient="row",
        )
        odd = odd.with_columns(mended).with_columns(shape=_shapes(con, readable(mended), {}))
        records = pl.concat([records.filter(~is_odd), odd]).sort("at")
    repeats = {
        shape: f"the field {shown(key)} is given twice. Keep one."
        for shape, keys in shapes_of(records).items()
        for key, count in Counter(keys).items()
        if count > 1
    }
    if repeats:
        repeated = pl.col("shape").replace_strict(repeats, default=None, return_dtype=pl.String)
        records = records.with_columns(_PROBLEM.fill_null(repeated))
    return records.drop("at")


def _shapes(
    con: duckdb.DuckDBPyConnection, texts: pl.Series, expected: dict[str, list[str]]
) -> pl.Series:
    shapes = likely_shapes(texts, expected)
    unknown = pl.select(pl.when(shapes.is_null()).then(texts)).to_series()
    if unknown.null_count() == len(unknown):
        return shapes
    keys = select(con, unknown, "select try(json_keys(record)) from batch").to_series()
    return shapes.fill_null(keys.list.join(KEY_SEPARATOR))


def _within_limits(records: pl.DataFrame) -> pl.DataFrame:
    openers = _RECORD.str.count_matches(r"[\[{]")
    brackets = _RECORD.str.replace_all(_STRING, "").str.replace_all(r"[^\[\]{}]+", "")
    suspects = records.filter(openers > limits.NESTING).select("at", brackets)
    too_deep = [at for at, text in suspects.iter_rows() if _is_too_deep(text)]
    return records.with_columns(
        problem=pl.when(_RECORD.str.len_bytes() > limits.RECORD_BYTES)
        .then(pl.lit(TOO_LONG))
        .when(pl.col("at").is_in(too_deep))
        .then(pl.lit(TOO_DEEP))
        .otherwise(_PROBLEM)
    )


def _is_too_deep(brackets: str) -> bool:
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    return len(brackets) > limits.NESTING and any(depth > limits.NESTING for depth in depths)


def _mended(record: str) -> tuple[str, str | None]:
    try:
        value = from_json(record)
    except json.JSONDecodeError as error:
        return record, f"this is not valid JSON ({error.msg}: column {error.colno})."
    except (ValueError, RecursionError):
        return record, "this is not JSON that can be read."
    if not isinstance(value, dict):
        return record, 'this is not a JSON object, such as {"qid": "q1", ...}.'
    return to_json(value), None
