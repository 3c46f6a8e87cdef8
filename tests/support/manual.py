"""The manual's code blocks, as steps that a reader takes."""

import re
import shlex
from dataclasses import dataclass

from markdown_it import MarkdownIt

from support.files import ROOT

PAGES = [
    str(path.relative_to(ROOT))
    for pattern in ("*.md", "docs/*.md", "examples/*.md")
    for path in sorted(ROOT.glob(pattern))
]
_DATA = ("", "text", "csv", "json", "yaml", "latex")
_PROGRAM = re.compile(r"(reasonaudit|dbt|python|make|pip|uv|ssh|streamlit|pytest) ")
_FILE_NAME = re.compile(r"(?:#|--) ([\w./-]+\.\w+)\n")


@dataclass(frozen=True)
class Step:
    """`kind` is sh, python or sql; or file, for a block whose first line names its file."""

    kind: str
    text: str
    path: str | None = None


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse((ROOT / page).read_text("utf-8"))


def inline(page, kind):
    return [part for token in tokens(page) for part in token.children or [] if part.type == kind]


def _commands(block):
    command = ""
    for line in block.replace("\\\n", "").splitlines():
        command += f"{line}\n"
        try:
            words = shlex.split(command, comments=True)
        except ValueError:  # The line ends within quotes.
            continue
        if words:
            yield command.strip()
        command = ""
    assert not command, f"a quote is never closed: {command}"


def steps(page):
    for block in (token for token in tokens(page) if token.type in ("fence", "code_block")):
        language, text = block.info.strip(), block.content
        if language == "sh" or (not language and _PROGRAM.match(text)):
            yield from (Step("sh", command) for command in _commands(text))
        elif named := _FILE_NAME.match(text):
            yield Step("file", text, named[1])
        elif language in ("python", "sql"):
            yield Step(language, text)
        else:
            assert language in _DATA, f"{page}: no test knows what to do with ```{language}"
