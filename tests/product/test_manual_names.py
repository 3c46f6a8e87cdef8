"""What the manual names exists, in prose and in commands that no test can run too."""

import re
import runpy
import shlex

import pytest
import typer.main

from reasonaudit.cli import create_app
from support.files import ROOT
from support.manual import PAGES, inline, steps, tokens

CLI = typer.main.get_command(create_app())
TARGETS = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)


def unknown_to_the_cli(words):
    command = CLI
    while words and hasattr(command, "commands") and re.match(r"[a-z]", words[0]):
        if words[0] not in command.commands:
            return words[:1]
        command, words = command.commands[words[0]], words[1:]
    if command.context_settings.get("ignore_unknown_options"):
        return []
    known = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    return [flag for flag in flags_in(words) if flag not in {*known, "--help"}]


def flags_in(words):
    return [word.partition("=")[0] for word in words if re.match(r"--\w", word)]


def unknown_in(command):
    found = re.match(r"(?:\w+=\S+ )*((?:reasonaudit|make|python) .*)", command, re.DOTALL)
    if not found:
        return []
    program, *words = shlex.split(found[1], comments=True)
    if program == "reasonaudit":
        return unknown_to_the_cli(words)
    if program == "make":
        return [word for word in words if "=" not in word and word not in TARGETS]
    if words[0].startswith("-"):
        return []
    script = (ROOT / words[0]).read_text("utf-8")
    # Typer makes an option of a parameter's name.
    return [flag for flag in flags_in(words) if not re.search(flag[2:].replace("-", "."), script)]


@pytest.mark.parametrize("doc", PAGES)
def test_commands_flags_and_targets_exist(doc):
    commands = [step.text for step in steps(doc) if step.kind == "sh"]
    commands += [span.content for span in inline(doc, "code_inline")]

    assert {command: unknown for command in commands if (unknown := unknown_in(command))} == {}


@pytest.mark.parametrize(
    ("command", "unknown"),
    [
        ("reasonaudit hint run --model m --nmae x", "--nmae"),
        ("A=b reasonaudit hint walk", "walk"),
        ("make tea", "tea"),
        ("python examples/parity/train.py --sugar", "--sugar"),
    ],
)
def test_a_wrong_name_would_be_noticed(command, unknown):
    assert unknown_in(command) == [unknown]


def anchors(path):
    doc = tokens(path)
    titles = [doc[at + 1].content for at, token in enumerate(doc) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("doc", PAGES)
def test_links_lead_somewhere(doc):
    links = [link.attrs["href"] for link in inline(doc, "link_open")]
    links += [image.attrs["src"] for image in inline(doc, "image")]

    def is_broken(link):
        name, _, anchor = link.partition("#")
        path = (ROOT / doc).parent / name if name else ROOT / doc
        return not path.exists() or (anchor and anchor not in anchors(path))

    assert [link for link in links if "://" not in link and is_broken(link)] == []


def test_the_readme_lists_every_page():
    linked = {link.attrs["href"] for link in inline("README.md", "link_open")}

    assert [doc for doc in PAGES if doc.startswith("docs/") and doc not in linked] == []


@pytest.mark.parametrize("doc", [*PAGES, "examples/quickstart.ipynb"])
def test_nothing_is_installed_by_the_bare_name(doc):
    """On PyPI that name would be a stranger's package."""
    assert not re.search(r"install( -\S+)* \W?reasonaudit", (ROOT / doc).read_text("utf-8"))


def test_the_list_of_commands_is_the_command_lines():
    script = runpy.run_path(ROOT / "scripts" / "write_command_reference.py")

    assert script["page"]() == script["PAGE"].read_text("utf-8"), "run `make reference`"
