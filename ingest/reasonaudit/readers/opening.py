"""The one way to open a user's file: any compression, encoding and line ends."""

import codecs
import gzip
import io
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import SILENT, Progress
from reasonaudit.readers import limits

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_UNPACKERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"]
_CODE_PAGES += ["cp932", "gb18030", "cp949", "cp950"]


class _Unpacked(io.RawIOBase):
    """A compressed stream that stops at the size limit, and explains its own damage."""

    def __init__(self, stream: Any, path: Path) -> None:
        self._stream, self._path = stream, path
        self._limit = limits.unpacked_limit(path.stat().st_size)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count: int = self._stream.readinto(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error, zstd.ZstdError) as error:
            raise ReasonauditError(
                f"{self._path} is damaged or cut short ({error}). Copy or compress it again."
            ) from None
        if self._stream.tell() > self._limit:
            raise ReasonauditError(
                f"{self._path} unpacks to more than {self._limit // limits.MB:,} MB, the limit "
                "for a file of its size. If that is real data, unpack it and load the result."
            )
        return count


def is_compressed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4).startswith(tuple(_UNPACKERS))


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    with path.open("rb") as file:
        for magic, unpack in _UNPACKERS.items():
            if file.peek(4).startswith(magic):
                with unpack(file) as stream:
                    yield io.BufferedReader(_Unpacked(stream, path))
                return
        yield file


def read_start(path: Path, size: int) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(size)


def read_whole(path: Path) -> bytes:
    with open_bytes(path) as stream:
        data = bytearray()
        while block := stream.read(limits.MB):
            data += block
            if len(data) > limits.DOCUMENT_BYTES:
                raise ReasonauditError(
                    f"{path} is over {limits.DOCUMENT_BYTES // limits.MB} MB, the limit for a "
                    "file that must be read whole. Save it as JSONL, CSV, Parquet or .eval."
                )
    return bytes(data)


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a file's first bytes give away."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    zeros = "".join("-" if byte else "0" for byte in start[:4])
    return {"-0-0": "utf-16-le", "0-0-": "utf-16-be"}.get(zeros)


def text_encoding(path: Path, progress: Progress = SILENT) -> str:
    """UTF-8 where the whole file is; otherwise a Windows code page, with a warning."""
    if marked := marked_encoding(read_start(path, 4)):
        return marked
    decoder = codecs.getincrementaldecoder("utf-8")()
    with open_bytes(path) as stream:
        try:
            while block := stream.read(limits.MB):
                decoder.decode(block)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            return _code_page(path, error.object, progress)
    return "utf-8"


def _code_page(path: Path, sample: bytes, progress: Progress) -> str:
    import charset_normalizer

    sample = sample.rpartition(b"\n")[0] if len(sample) >= limits.MB else sample
    matches = charset_normalizer.from_bytes(sample, cp_isolation=_CODE_PAGES)
    if (best := matches.best()) is None:
        raise ReasonauditError(f"{path} is not text in an encoding we know. Save it as UTF-8.")
    # A few accents fit many code pages equally well, and the Western one is the commonest.
    western = any("cp1252" in m.could_be_from_charset and m.chaos <= best.chaos for m in matches)
    encoding = "cp1252" if western else best.encoding
    progress.warn(
        f"{path} is not UTF-8 and was read as {encoding}. "
        "If its letters look wrong, save it as UTF-8."
    )
    return encoding


@contextmanager
def open_text(path: Path, encoding: str, newline: str | None = None) -> Iterator[IO[str]]:
    with open_bytes(path) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding, newline=newline)
        except UnicodeError:
            raise ReasonauditError(
                f"{path} is not {encoding} text throughout. Save it again as UTF-8."
            ) from None


def decode_whole(path: Path, progress: Progress = SILENT) -> str:
    data = read_whole(path)
    try:
        text = data.decode(text_encoding(path, progress))
    except UnicodeError:
        raise ReasonauditError(f"{path} mixes encodings. Save it again as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
