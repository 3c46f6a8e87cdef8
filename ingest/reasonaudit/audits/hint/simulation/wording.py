"""The simulated study's sentences, by language."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def wording() -> dict[str, dict[str, Any]]:
    text = Path(__file__).with_name("wording.yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))
