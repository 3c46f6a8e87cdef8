"""Settings and API keys, from the environment or .env. No message here shows a value."""

import difflib
import io
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from reasonaudit.config import read_unicode, require_legible
from reasonaudit.errors import ReasonauditError

DOTENV = Path(".env")
# Shorter keys are stand-ins such as "test", and may be ordinary words of a reply.
_SHORTEST_REAL_KEY = 16


@dataclass(frozen=True)
class Key:
    alias: str
    secret: str = field(repr=False)


def without_keys(text: str, keys: Sequence[Key], *, is_error: bool) -> str:
    """With each key's alias in its place, however JSON, a URL or HTML has escaped it."""
    for key in keys:
        pattern = "".join(map(_spellings, key.secret))
        if len(key.secret) < _SHORTEST_REAL_KEY:
            if not is_error:
                continue
            pattern = rf"(?<![\w\\]){pattern}(?!\w)"
        text = re.sub(pattern, f"[{key.alias}]", text)
    return text


def _spellings(char: str) -> str:
    """JSON within JSON doubles each backslash."""
    code = ord(char)
    plain = char if char.isalnum() else rf"\\{{0,8}}{re.escape(char)}"
    return rf"(?:{plain}|(?i:\\{{1,8}}u00{code:02x}|%{code:02x}|&#x{code:x};)|&#{code};)"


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


def find_keys(*names: str) -> list[Key]:
    """The distinct keys in each NAME, NAME_1, NAME_2 and so on."""
    environment = read_environment() if names else {}
    pattern = rf"({'|'.join(map(re.escape, names))})(_\d+)?"
    aliases = [alias for alias in environment if re.fullmatch(pattern, alias)]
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
