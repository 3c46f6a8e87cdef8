"""JSON as journals and batch files hold it."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from reasonaudit.outputs import write_bytes

Row = dict[str, Any]


def encode(value: object) -> bytes:
    """One line of readable UTF-8. A lone surrogate, which UTF-8 lacks, stays a JSON escape."""
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def encode_all(rows: Iterable[object]) -> bytes:
    return b"".join(map(encode, rows))


def write_jsonl(path: Path, rows: Iterable[object], *, force: bool = False) -> None:
    write_bytes(path, encode_all(rows), force=force)


def decode(line: bytes) -> Row | None:
    """The object on a line, or None if the line holds anything else."""
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def text_sha256(text: str) -> str:
    """The hash by which a row names a prompt, a trace or an answer."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


def fingerprint(value: object) -> str:
    """A SHA-256 of JSON data that does not depend on the order of its keys."""
    return text_sha256(json.dumps(value, sort_keys=True))


def mapping(value: object) -> Row:
    """The value if it is an object, else an empty one: a server may send anything."""
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Row]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
