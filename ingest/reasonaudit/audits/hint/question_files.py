"""Writes a draw's questions, reserve and manifest: all three or none, so that they always agree."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from reasonaudit.audits.hint.questions import Question
from reasonaudit.endpoints.jsonl import encode_all
from reasonaudit.outputs import check_writable, file_sha256, replacing

_MANIFEST = "manifest.json"


def write_question_files(
    folder: Path,
    questions: Iterable[Question],
    reserve: Iterable[Question],
    manifest: Mapping[str, object],
    *,
    force: bool = False,
) -> None:
    files = {
        "questions.jsonl": encode_all(map(vars, questions)),
        "reserve.jsonl": encode_all(map(vars, reserve)),
    }
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    contents = {"format_version": 1, "sha256": hashes, **manifest}
    files[_MANIFEST] = (json.dumps(contents, ensure_ascii=False, indent=2) + "\n").encode()
    earlier = _hashes_in_manifest(folder)
    for name in files:
        path = folder / name
        is_ours = bool(earlier) if name == _MANIFEST else _has_hash(path, earlier.get(name))
        check_writable(path, force=force or is_ours)
    for name, data in files.items():
        with replacing(folder / name, force=True) as draft:
            draft.write_bytes(data)


def _hashes_in_manifest(folder: Path) -> dict[str, str]:
    """They tell which files an earlier draw wrote, even on a teammate's machine."""
    try:
        hashes = dict(json.loads((folder / _MANIFEST).read_bytes())["sha256"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}
    return hashes if "reserve.jsonl" in hashes else {}


def _has_hash(path: Path, expected: str | None) -> bool:
    return path.is_file() and file_sha256(path) == expected
