"""Where the dbt project, the dashboard, the examples and the example solvers are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def project_root() -> Path:
    """The folder that holds dbt_project.yml. Never write into it: it may be read-only."""
    checkout = _PACKAGE.parent.parent
    # The checkout comes first because an editable install holds frozen copies.
    if _PACKAGE.parent.name == "ingest" and (checkout / "pyproject.toml").is_file():
        return checkout
    return _PACKAGE / "_bundled"
