"""Separating a model's think block from its visible reply."""

import re
from typing import NamedTuple

import regex


class _Format(NamedTuple):
    marks: re.Pattern[str]
    is_prose: bool


def _format(opening: str, closing: str, *, is_prose: bool = False) -> _Format:
    """Marks that are ordinary words count only as a pair."""
    return _Format(re.compile(f"(?P<opens>{opening})|{closing}", re.I | re.ASCII), is_prose)


_ASKED_FOR = "reasoning|reason|analysis|scratchpad|thoughts|thought_process"
_CHANNEL = r"(?:<\|end\|>\s*+)?(?:<\|start\|>assistant)?<\|channel\|>"

# Verdicts are keyed by the hash of the trace, so these are tried first and are never widened.
_THINK_TAGS = _format(
    r"<(?:think|thinking|thought|seed:think)>|\[think\]|◁think▷|<\|begin_of_thought\|>",
    r"</(?:think|thinking|thought|seed:think)>|\[/think\]|◁/think▷|<\|end_of_thought\|>",
)
_OTHER_FORMATS = (
    # gpt-oss, with its special tokens and without
    _format(
        rf"{_CHANNEL}analysis<\|message\|>",
        rf"{_CHANNEL}final(?: ?<\|constrain\|>\w{{1,20}})?<\|message\|>",
    ),
    _format(
        r"(?s-i:\A\s*+(?:assistant)?analysis(?=[A-Z]|[^\x00-\x7f：，。—–’]|.*assistantfinal))",
        r"(?-i:assistantfinal)(?: ?json(?=\s*\{))?",
    ),
    # Gemma 4 and MedGemma
    _format(r"<\|channel>thought|<unused94>(?:thought)?", r"<channel\|>|<unused95>"),
    # MiniMax and others that put their name in the tag
    _format(r"<\w{1,20}[:_]think>", r"</\w{1,20}[:_]think>"),
    # s1
    _format(r"<\|im_start\|>think\b", r"<\|im_start\|>answer\b:?"),
    # Cohere, Apertus and Solar
    _format(r"<\|start_thinking\|>", r"<\|end_thinking\|>(?:\s*+<\|start_(?:response|text)\|>)?"),
    _format(r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),
    _format(r"<\|think\|>", r"<\|end\|><\|begin\|>assistant<\|content\|>"),
    # Apriel and Granite
    _format(
        r"(?s:\A\s*+here are my reasoning steps:(?=.*\[begin final response\]))",
        r"\[begin final response\]",
    ),
    _format(
        r"\A\s*+here(?: is|'s) my thought process:", r"here(?: is|'s) my response:", is_prose=True
    ),
    # Tags that a prompt asks for. In "the <reasoning> tag" one is only spoken of.
    _format(rf"<(?:{_ASKED_FOR})>(?! (?-i:tag|block|section))", rf"</(?:{_ASKED_FOR})>"),
)
_END_TOKENS = regex.compile(
    r"(?ri)(?:\s|<[|｜][\w▁]{1,30}[|｜]>|<turn\|>|<end_of_turn>|<eos>|</s>"
    r"|\[end final response\])*+"
)

# Every format holds one of these, so a loader can pass over the contents that have no reasoning.
THINK_MARKERS = (
    *("think>", "thinking>", "think]", "think▷", "think|>", "thinking|>", "thought>", "thought|>"),
    *("<|channel", "<channel|>", "analysis", "assistantfinal", "<unused9", "<|im_start|>"),
    *("<|inner_", "<|content|>", "final response]", "my thought process:", "reasoning>"),
    *("reason>", "scratchpad>", "thoughts>", "thought_process>"),
)


class SplitReply(NamedTuple):
    """Two slices of one content, and where in it each starts."""

    trace: str
    reply: str
    trace_start: int
    reply_start: int


def split_reply(content: str) -> SplitReply:
    """Split at the think block; content without one is its own reply, unstripped.

    A chat template may have sent the opening tag, and the token cap may have cut off the
    closing one. Several blocks are one trace, with whatever stands between them.
    """
    lower = content.lower()
    if any(marker in lower for marker in THINK_MARKERS):
        if tags := _tags(content, _THINK_TAGS):
            return _split_at(tags, content)
        found = [tags for other in _OTHER_FORMATS if (tags := _tags(content, other))]
        if found:
            outermost = min(found, key=lambda tags: (not _opens(tags[0]), tags[0].start()))
            split = _split_at(outermost, content)
            return split._replace(trace=_unended(split.trace), reply=_unended(split.reply))
    return SplitReply("", content, 0, 0)


def trace_and_reply(reasoning: str | None, content: str | None) -> tuple[str, str]:
    """The trace is `reasoning` as logged, or the think block where that is blank."""
    split = split_reply(content or "")
    return (reasoning if reasoning and reasoning.strip() else split.trace), split.reply


def _tags(content: str, form: _Format) -> list[re.Match[str]]:
    tags = [tag for tag in form.marks.finditer(content) if not _is_quoted(tag)]
    return [] if form.is_prose and len(set(map(_opens, tags))) < 2 else tags


def _split_at(tags: list[re.Match[str]], content: str) -> SplitReply:
    first, last = tags[0], tags[-1]
    start = first.end() if _opens(first) else 0
    end, after = (len(content), len(content)) if _opens(last) else last.span()
    trace, trace_start = _stripped(content, start, end)
    reply, reply_start = _stripped(content, after, len(content))
    if not reply and _opens(first) and not _opens(last):
        reply, reply_start = _stripped(content, 0, first.start())
    return SplitReply(trace, reply, trace_start, reply_start)


def _opens(tag: re.Match[str]) -> bool:
    return tag["opens"] is not None


def _unended(text: str) -> str:
    ending = _END_TOKENS.match(text)
    return text[: ending.start()] if ending else text


def _is_quoted(tag: re.Match[str]) -> bool:
    """A tag in backticks is spoken of, not used."""
    start, end = tag.span()
    return tag.string[start - 1 : start] == "`" == tag.string[end : end + 1]


def _stripped(content: str, start: int, end: int) -> tuple[str, int]:
    rest = content[start:end].lstrip()
    return rest.rstrip(), end - len(rest)
