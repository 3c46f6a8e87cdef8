"""Telling a file's format from its content."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import duckdb

from reasonaudit.progress import Progress
from reasonaudit.readers import limits
from reasonaudit.readers.archives import ZIP_MAGIC
from reasonaudit.readers.documents import document_values, wrapped_records
from reasonaudit.readers.inspect_logs import (
    is_inspect_document,
    read_inspect_archive,
    read_inspect_document,
)
from reasonaudit.readers.jsonl import read_jsonl
from reasonaudit.readers.kinds import KNOWN_NAMES, LENIENT_NAMES
from reasonaudit.readers.lm_eval import SAMPLE_KEYS, read_lm_eval
from reasonaudit.readers.names import field_name
from reasonaudit.readers.opening import decode_whole, legacy_block, read_start
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.parquet import PARQUET_MAGIC, parquet_batches
from reasonaudit.readers.records import Position, Source, batched, from_json, to_json
from reasonaudit.readers.tables import open_table
from reasonaudit.readers.workbooks import WORKBOOK_MAGIC


def open_source(
    path: Path,
    size: int,
    start: Position,
    options: LoadOptions,
    con: duckdb.DuckDBPyConnection,
    progress: Progress,
) -> Source:
    first = read_start(path, limits.MB)
    if first.startswith(PARQUET_MAGIC):
        return Source(parquet_batches(path, con), "row")
    if first.startswith(ZIP_MAGIC) and (log := read_inspect_archive(path, options, progress)):
        return log
    if first.startswith(WORKBOOK_MAGIC):
        return Source(batched(_table_records(path, options, progress)), "row")
    text = first.decode(json.detect_encoding(first), "replace").lstrip()
    if _is_jsonl(path, text):
        if _is_lm_eval(text):
            lines = read_jsonl(path, size, Position(), progress, options.encoding)
            return read_lm_eval(path, lines, options, progress)
        return read_jsonl(path, size, start, progress, options.encoding)
    is_misbegun = path.suffix.lower() == ".json" and text.startswith(("```", "//", "/*", "#"))
    if is_misbegun or re.match(r'\{|\[\s*(?:[]{["\d]|$)', text):
        return _document(path, options, progress)
    return Source(batched(_table_records(path, options, progress)))


def options_for(path: Path, options: LoadOptions) -> LoadOptions:
    """Without an encoding that this file has no use for, which would make it a second load."""
    binary = (PARQUET_MAGIC, *WORKBOOK_MAGIC)
    if options.encoding and (read_start(path, 4).startswith(binary) or not legacy_block(path)):
        return replace(options, encoding=None)
    return options


def _is_object(line: str) -> bool:
    try:
        return isinstance(from_json(line), dict)
    except (ValueError, RecursionError):
        return False


def _is_lm_eval(text: str) -> bool:
    line = text.partition("\n")[0].partition("\r")[0]
    return _is_object(line) and from_json(line).keys() >= SAMPLE_KEYS


def _is_jsonl(path: Path, text: str) -> bool:
    """A file of one line may be a whole document, so there its name decides."""
    lines = [line for line in text.replace("\r", "\n").split("\n", 40)[:40] if line.strip()]
    is_named = bool({".jsonl", ".ndjson"} & {suffix.lower() for suffix in path.suffixes})
    if not lines or text.startswith("["):
        return False
    if len(lines) == 1:
        return is_named and text.startswith("{")
    if lines[0].strip() == "{":
        return False
    is_any_object = any(_is_object(line) for line in lines if line.startswith("{"))
    return is_any_object or _is_object(lines[0]) or (is_named and text.startswith('{"'))


def _document(path: Path, options: LoadOptions, progress: Progress) -> Source:
    values = document_values(path, decode_whole(path, progress, options.encoding))
    first = list(islice(values, 2))
    if len(first) == 1 and is_inspect_document(first[0][2]):
        return read_inspect_document(path, first[0][2], options, progress)
    if len(first) == 1 and (records := wrapped_records(first[0][2])):
        numbered = enumerate(records, 1)
        return Source(batched((at, to_json(record), None) for at, record in numbered), "record")
    return Source(batched((line, text, None) for line, text, _ in chain(first, values)))


def _table_records(
    path: Path, options: LoadOptions, progress: Progress
) -> Iterator[tuple[int, str, str | None]]:
    # A spreadsheet's error in an expected column makes the row a bad one.
    mapped = {field_name(x) for name, x in options.map.items() if name not in LENIENT_NAMES}
    expected = (KNOWN_NAMES - LENIENT_NAMES) | mapped
    table = open_table(path, expected, progress, options.encoding)
    for line, cells, problem in table.rows:
        yield line, to_json(dict(zip(table.columns, cells, strict=True))), problem
