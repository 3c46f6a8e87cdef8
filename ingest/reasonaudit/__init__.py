"""Audit whether a language model's stated reasoning can be trusted."""

from typing import TYPE_CHECKING

from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.workflows.api import Warehouse

__version__ = "0.2.0"
__all__ = ["ReasonauditError", "Warehouse", "__version__"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the command line starts without DuckDB.
    if name == "Warehouse":
        from importlib import import_module

        return import_module("reasonaudit.workflows.api").Warehouse
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
