"""Whether a provider returns the reasoning itself, or a summary that another model wrote."""

import re

FULL, SUMMARY, NONE = "full", "summary", "none"
# An open model may carry these names, but not at its start.
SUMMARISING_MODELS = (
    r"(?i)(?:^|[/.:]|databricks-)(?:claude-(?:[a-z]+-(?:[4-9]|\d\d|[a-z])|[4-9])"
    r"|gemini-(?:2\.5|[3-9]|[a-z])|gpt-[5-9]|codex-|o[134](?:$|[:/]|-(?:mini|pro|deep|\d)))"
)


def summarises(model: str | None) -> bool:
    return bool(re.search(SUMMARISING_MODELS, model or ""))


def is_whole_claude(model: str | None) -> bool:
    """Claude 3.7 gave its whole trace, in the blocks in which later ones give a summary."""
    return bool(re.search(r"claude-3[.-]7", model or ""))


def is_summary(model: str | None, reasoning: str | None, content: str | None) -> bool:
    """A think block in a reply is the model's own text, unless Gemini's endpoint put it there."""
    if reasoning and reasoning.strip():
        return summarises(model)
    is_tagged = (content or "").lstrip().startswith("<thought>")
    return is_tagged and summarises(model) and "gemini" in (model or "").lower()
