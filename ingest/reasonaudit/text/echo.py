"""Finding a prompt at the start of its own reply, as a decoded completion has it."""

import re

# A chat template's tokens, but for those that open the model's reasoning or its answer.
_TOKEN = r"""(?!<\|(?:channel|im_start\|>think|(?:begin_of|start)_(?:thought|think|box)|think))
    (?:<[|｜][\w▁]{1,30}[|｜]?>|<\w{1,20}\|>|</?s>|<(?:[be]os|pad|(?:start|end)_of_turn)>
    |\[/?(?:INST|SYSTEM_PROMPT)\]|<</?SYS>>|\[gMASK\]|<sop>)"""
_ASKER = r"(?:system|developer|user|human|instruction)"
_REPLIER = r"(?:assistant|model|response)"
_FLAGS = re.IGNORECASE | re.VERBOSE

# Left out of the comparison on both sides, since either may be the one that has the template.
_IGNORED = re.compile(rf"[\s#:▁]+|{_TOKEN}|{_ASKER}|{_REPLIER}", _FLAGS)
# How a transcript begins. A system prompt that was not logged may then precede the prompt.
_TRANSCRIPT = re.compile(
    rf"""\s*+(?!(?:<\|\w+\|>)?(?:<\|)?{_REPLIER})
    (?:{_TOKEN}|\#*+\ ?{_ASKER}(?:\ ?[:\n]|(?-i:(?=[A-Z])))
    |below\ is\ an\ instruction|a\ chat\ between|[^<]{{0,2000}}+<｜User｜>)""",
    _FLAGS,
)
_SYSTEM_PROMPT = re.compile(r"\s*+You are (?:an?|[A-Z]\w+,) ")
_LABEL = re.compile(r"\s*+[#*]*+ ?(?:prompt|input|question|q)\**+ ?:\**+\s*+", re.IGNORECASE)
_REASONING = re.compile(r"<think|<\|channel|\[think\]", re.IGNORECASE)
_TURN = rf"""(?:<[|｜](?:assistant|chatbot_token)[|｜]>|\[/INST\]|assistant(?=analysis)
    |(?<=start\|>)assistant
    |(?:(?<=[>\n])|(?=assistant))\#{{0,4}}\ ?{_REPLIER}(?:\ ?:|(?=\r?\n|<|$)))"""
_ASKERS_TURN = re.compile(rf"{_ASKER}|\[INST\]", _FLAGS)
_REPLIERS_TURN = re.compile(_TURN, _FLAGS)
_TEMPLATE = re.compile(rf"(?:{_TURN}|{_TOKEN}|[\s:])*+", _FLAGS)
# A shorter prompt may start a reply by chance.
_LEAST_CHARACTERS = 8


def echo_length(text: str, prompt: str) -> int:
    """How many leading characters of a reply only repeat its whole prompt; 0 if none do.

    They include the chat template around the prompt, up to the model's first own character.
    """
    is_transcript = bool(_TRANSCRIPT.match(text))
    label = _LABEL.match(text)
    starts = [0, label.end()] if label else [0]
    if not is_transcript and (end := _after_system_prompt(text, prompt)):
        return _past_template(text, end)
    # Few replies echo, so the first words turn the others away.
    if not is_transcript and not any(_begin_alike(text[at : at + 40], prompt) for at in starts):
        return 0
    wanted, kept = _kept(prompt), _kept(text)
    found = kept.find(wanted)
    if found < 0 or len(wanted) < _LEAST_CHARACTERS:
        return 0
    if not is_transcript and found not in [len(_kept(text[:at])) for at in starts]:
        return 0
    if _REASONING.match(text, _past_template(text, 0)):
        return 0
    end = _offset(text, found + len(wanted))
    # A harness may have added an instruction to the prompt, within the same turn.
    is_in_turn = is_transcript and _ASKERS_TURN.search(text, 0, _offset(text, found + 1))
    turn = _REPLIERS_TURN.search(text, end) if is_in_turn and not _has_template(prompt) else None
    if turn and not _ASKERS_TURN.search(text, end, turn.start()):
        end = turn.end()
    return _past_template(text, end)


def _after_system_prompt(text: str, prompt: str) -> int:
    """Decoded without special tokens, a system prompt runs straight into the prompt."""
    if len(prompt.strip()) < _LEAST_CHARACTERS or not _SYSTEM_PROMPT.match(text):
        return 0
    found = text.find(prompt.strip())
    return found + len(prompt.strip()) if found > 0 else 0


def _begin_alike(text: str, prompt: str) -> bool:
    ours, theirs = _kept(text)[:_LEAST_CHARACTERS], _kept(prompt[:40])[:_LEAST_CHARACTERS]
    return ours.startswith(theirs) or theirs.startswith(ours)


def _has_template(prompt: str) -> bool:
    """Whether the prompt has the template itself, and perhaps the reply's first words."""
    return bool(_REPLIERS_TURN.search(prompt))


def _kept(text: str) -> str:
    return _IGNORED.sub("", text)


def _offset(text: str, n_kept: int) -> int:
    """Where in the text its first `n_kept` compared characters end."""
    offset = n_kept
    for ignored in _IGNORED.finditer(text):
        if ignored.start() >= offset:
            break
        offset += len(ignored[0])
    return offset


def _past_template(text: str, start: int) -> int:
    template = _TEMPLATE.match(text, start)
    return template.end() if template else start
