"""JSON Lines, cut into records without parsing them."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers import limits
from reasonaudit.readers.opening import (
    ENCODING_REMEDY,
    is_compressed,
    open_bytes,
    open_text,
    read_start,
    text_encoding,
)
from reasonaudit.readers.records import TOO_LONG, Position, Source, from_json

_NOT_UTF8 = f"the line is not UTF-8. {ENCODING_REMEDY}"
_PADDING = " \t\r\n\ufeff\x1a"

Block = NDArray[np.uint8]


def read_jsonl(
    path: Path, size: int, start: Position, progress: Progress, stated: str | None
) -> Source:
    """The lines from `start` up to byte `size`: a runner may be adding more meanwhile."""
    first = read_start(path, limits.MB)
    # JSON Lines is Unicode by definition. A guess would let one damaged line garble all others.
    encoding = text_encoding(path, progress, stated) if stated else json.detect_encoding(first)
    has_old_line_ends = b"\r" in first.rstrip() and b"\n" not in first
    is_plain = encoding.startswith("utf-8") and not has_old_line_ends and not is_compressed(path)
    position = Position(start.byte, start.line, counts_file_bytes=is_plain)

    # Short lines would make a full block too many rows, so blocks suit the lines.
    block_size = _block_size(len(first), first.count(b"\n")) if is_plain else limits.MB

    def batches() -> Iterator[pl.DataFrame]:
        if is_plain:
            with path.open("rb") as file:
                file.seek(start.byte)

                def fill(room: memoryview) -> int:
                    count = file.readinto(room[: max(0, size - file.tell())])
                    progress.advance(count)
                    return count

                yield from _batches(path, fill, position, block_size)
        elif encoding.startswith("utf-8") and not has_old_line_ends:
            with open_bytes(path) as stream:
                yield from _batches(path, stream.readinto, position, block_size)
        else:
            with open_text(path, encoding) as text:

                def transcode(room: memoryview) -> int:
                    data = text.read(len(room) // 4).encode()
                    room[: len(data)] = data
                    return len(data)

                yield from _batches(path, transcode, position, block_size)

    return Source(batches(), position=position)


def _block_size(n_bytes: int, n_lines: int) -> int:
    return min(limits.BATCH_BYTES, max(limits.MB, n_bytes // max(1, n_lines) * limits.BATCH_ROWS))


def _batches(
    path: Path, fill: Callable[[memoryview], int], at: Position, block_size: int
) -> Iterator[pl.DataFrame]:
    rest = b""
    while len(block := _block(rest, fill, block_size)) > len(rest):
        ends = _line_ends(block)
        rest = block[ends[-1] if len(ends) else 0 :].tobytes()
        if len(rest) > limits.RECORD_BYTES:
            line = at.line + len(ends) + 1
            raise ReasonauditError(f"{path}, line {line}: {TOO_LONG} Write one record a line.")
        yield from _lines(block, ends, at)
        block_size = _block_size(len(block), len(ends))
    if _is_torn(rest):
        at.torn_line = at.line + 1
    elif rest.strip():
        yield from _lines(np.frombuffer(rest + b"\n", np.uint8), np.array([len(rest) + 1]), at)
        at.byte -= 1


def _block(start: bytes, fill: Callable[[memoryview], int], size: int) -> Block:
    """The file's bytes are copied once, into memory that the records then refer to."""
    block = np.empty(len(start) + size, np.uint8)
    block.data[: len(start)] = start
    return block[: len(start) + fill(block.data[len(start) :])]


def _line_ends(block: Block) -> NDArray[np.int64]:
    # Piece by piece, so that the comparison stays in the processor's cache.
    starts = range(0, len(block), limits.MB)
    return np.concatenate(
        [np.flatnonzero(block[at : at + limits.MB] == ord("\n")) + at + 1 for at in starts]
    )


def _is_torn(last_line: bytes) -> bool:
    """Whether it is the start of a record, as opposed to a whole one with a slip in it."""
    text = last_line.decode("utf-8-sig", "ignore").strip()
    try:
        from_json(text)
    except json.JSONDecodeError as error:
        ran_out = error.pos >= len(text) or error.msg.startswith("Unterminated")
        return text.startswith("{") and (ran_out or not text.endswith("}"))
    except (ValueError, RecursionError):
        pass
    return False


def _lines(block: Block, ends: NDArray[np.int64], at: Position) -> Iterator[pl.DataFrame]:
    if not len(ends):
        return
    offsets = pa.py_buffer(np.concatenate([[0], ends]).astype(np.int64))
    lines = pl.Series(
        pa.Array.from_buffers(pa.large_binary(), len(ends), [None, offsets, pa.py_buffer(block)])
    )
    try:
        texts = lines.cast(pl.String)
    except pl.exceptions.ComputeError:
        texts = pl.Series([_decoded(line) for line in lines], dtype=pl.String)
    record = pl.col("record")
    # Stripping copies a line and slicing does not.
    is_bare = record.str.starts_with("{") & record.str.ends_with("}\n")
    stripped = pl.when(~is_bare).then(record).str.strip_chars(_PADDING)
    frame = (
        pl.DataFrame({"line": np.arange(len(ends), dtype=np.int64) + at.line + 1, "record": texts})
        .with_columns(
            record=pl.coalesce(stripped, record.str.head(-1)),
            problem=pl.when(record.is_null()).then(pl.lit(_NOT_UTF8)),
        )
        .filter(record.ne_missing(""))
    )
    at.byte += int(ends[-1])
    at.line += len(ends)
    if frame.height:
        yield frame


def _decoded(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None
