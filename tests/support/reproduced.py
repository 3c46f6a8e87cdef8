"""The commands and figures of docs/studies.md."""

import re
import shlex

from support.commands import run_ok
from support.files import ROOT, real_data

PAGE = (ROOT / "docs" / "studies.md").read_text(encoding="utf-8")
_ROW = r"^\| `(\w+)` \| (.+?) \| `(\w+)` \| .+? \| ([\d,]+)/([\d,]+), ([\d.]+)% \|$"


def load(db):
    for command in re.findall(r"^reasonaudit (load .*)$", PAGE, re.MULTILINE):
        words = [
            real_data(word.removeprefix("$STUDIES/")) if word.startswith("$") else word
            for word in shlex.split(command)
        ]
        run_ok(*words, "--db", db, cwd=ROOT)


def figures():
    """Experiment, model, metric, numerator, denominator and percentage."""
    found = re.findall(_ROW, PAGE, re.MULTILINE)
    assert len(found) == len(re.findall(r"^\| `", PAGE, re.MULTILINE)) > 0
    return [(*row[:3], *(float(part.replace(",", "")) for part in row[3:])) for row in found]
