"""Keeping API keys that other tools logged out of the warehouse."""

import polars as pl

_NAME = (
    r"[\w -]{0,40}(?:api[ _-]?key|authorization|secret|password|secret_access_key"
    r"|(?:access|auth|api|bearer|hf|hub)[ _-]?token)s?"
)
_STRING = r'"(?:[^"\\]|\\.)*"'
_FIELD = rf'(?i-u)("{_NAME}"\s*:\s*)(?u:{_STRING}|\[(?:\s*{_STRING}\s*,?)+\])'
_KEY = r"(?-u:\b)(?:sk-|csk-|gsk_|hf_|xai-|AIza|Bearer )[A-Za-z0-9_-]{20,}"


def masked(texts: pl.Expr) -> pl.Expr:
    """JSON stays valid JSON."""
    return texts.str.replace_all(_FIELD, '${1}"[masked]"').str.replace_all(_KEY, "[masked]")


def masked_text(text: str) -> str:
    return str(pl.select(masked(pl.lit(text))).item())
