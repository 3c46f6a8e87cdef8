"""Settings and API keys, from the environment or .env. No message here shows a value."""

import difflib
import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from reasonaudit.config import read_unicode, require_legible
from reasonaudit.errors import ReasonauditError

DOTENV = Path(".env")


@dataclass(frozen=True)
class Key:
    alias: str
    secret: str = field(repr=False)


def read_environment(path: Path = DOTENV) -> dict[str, str]:
    """Every variable that has a value; the process's own win over the file's."""
    own = {name: value.strip() for name, value in os.environ.items() if value.strip()}
    return (_read_dotenv(path) if path.is_file() else {}) | own


def _read_dotenv(path: Path) -> dict[str, str]:
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(read_unicode(path))):
        text = binding.original.string
        line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        if binding.error or (binding.key and binding.value is None):
            raise ReasonauditError(
                f"{path}, line {line}: this is not NAME=VALUE. "
                "Add the = or the closing quote, or start the line with #."
            )
        value = require_legible(binding.value or "", f"{path}, line {line}").strip()
        if binding.key and value and values.setdefault(binding.key, value) != value:
            raise ReasonauditError(
                f"{path}, line {line}: {binding.key} already has another value. Keep one."
            )
    return values


def find_keys(name: str) -> list[Key]:
    """The distinct keys in NAME, NAME_1, NAME_2 and so on."""
    environment = read_environment()
    aliases = [alias for alias in environment if re.fullmatch(rf"{re.escape(name)}(_\d+)?", alias)]
    keys: dict[str, Key] = {}
    for alias in sorted(aliases, key=lambda alias: (len(alias), alias)):
        secret = environment[alias]
        if not re.fullmatch(r"[!-~]+", secret):
            raise ReasonauditError(
                f"{alias} holds a space or a character that no API key has, such as a curly "
                "quote. Paste the key again."
            )
        keys.setdefault(secret, Key(alias, secret))
    return list(keys.values())


def near_miss(name: str) -> str:
    """A sentence about a variable that may have been meant as `name`, or nothing."""
    others = {other.upper(): other for other in read_environment() if other != name}
    nearest = difflib.get_close_matches(name, others, n=1, cutoff=0.82)
    return f" {others[nearest[0]]} is set: is that a misspelling?" if nearest else ""
