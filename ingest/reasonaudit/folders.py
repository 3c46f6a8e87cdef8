"""Where a user's own configs are."""

import os
from pathlib import Path

CONFIGS_VARIABLE = "REASONAUDIT_CONFIGS"
DEFAULT_CONFIGS = "configs"


def configs_folder() -> Path:
    return Path(os.environ.get(CONFIGS_VARIABLE) or DEFAULT_CONFIGS)
