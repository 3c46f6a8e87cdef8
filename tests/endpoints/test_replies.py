"""Recorded replies of real providers, and arbitrary ones."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasonaudit.endpoints.http_errors import Fault, read_fault, retry_after
from reasonaudit.endpoints.replies import read_response
from support.files import real_data


def recorded(name):
    return read_response(200, json.loads(real_data(f"replies/{name}.json").read_bytes()))


@pytest.mark.parametrize(
    ("name", "trace_start"),
    [
        ("cerebras-gpt-oss-always-on.0", "The user asks"),
        ("deepseek_model_thinking_part.0", "Okay, the user is asking how"),
        ("groq-gpt-oss-thinking-high.0", "The user asks"),
        ("groq-qwen3-effort-setting.0", "Okay, let's see..."),
        ("groq-qwen3-enable-level-sends-no-effort.0", "Okay, let's see."),
        ("groq_model_thinking_part.0", "Okay, so I want to make"),
        ("ollama_cloud_tool_output.1", "The conversation"),
        ("ollama_local_native_output_uses_json_schema.0", "Okay, the user"),
        ("openrouter_with_reasoning.0", "1.  **Deconstruct"),
    ],
)
def test_a_real_reply_gives_its_trace(name, trace_start):
    reply = recorded(name)
    assert reply.reasoning.startswith(trace_start)
    assert "think>" not in reply.reasoning
    assert reply.tokens > 0


def test_a_summary_is_not_a_trace():
    reply = recorded("openrouter_preserve_reasoning_block.1")
    assert reply.reasoning is None
    assert reply.reasoning_summary.startswith("**Structuring")


@pytest.mark.parametrize(
    ("status", "message", "kind", "wait_s"),
    [
        (
            429,
            "on tokens per minute (TPM): Please try again in 1.984999999s.",
            "minute_limit",
            1.985,
        ),
        (429, "on requests per min (RPM): Please try again in 120ms.", "minute_limit", 0.12),
        (429, "on tokens per day (TPD): Please try again in 9m38.016s.", "daily_limit", 578.016),
        (429, "Rate limit exceeded: free-models-per-day", "daily_limit", None),
        (429, "Request too large for gpt-4o on tokens per min (TPM)", "too_large", None),
        (400, "API key not valid. Please pass a valid API key.", "wrong_key", None),
        (403, "Your input was flagged by moderation", "refused", None),
        (400, "This model's maximum context length is 8192 tokens", "refused", None),
    ],
)
def test_only_the_message_tells_some_faults_apart(status, message, kind, wait_s):
    fault = read_fault(status, {"error": {"message": message}})
    assert (fault.kind, fault.wait_s) == (kind, pytest.approx(wait_s))


@pytest.mark.parametrize(
    ("value", "seconds"),
    [("2", 2), ("0.5", 0.5), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", None), ("-1", None)],
)
def test_retry_after_is_seconds_or_a_date(value, seconds):
    assert retry_after({"retry-after": value}) == seconds


_NAMES = "error code message content text type summary thinking reasoning reasoning_details usage"
_VALUES = st.recursive(
    st.sampled_from([None, True, 429, "", "<think>", "reasoning.text", "length"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from([*_NAMES.split(), "finish_reason"]), inner, max_size=4)
    ),
    max_leaves=8,
)
_BODIES = _VALUES | _VALUES.map(lambda choice: {"choices": [choice]})
_BODIES |= _VALUES.map(lambda message: {"choices": [{"message": message}]})


@given(st.sampled_from([200, 200, 400, 500]), _BODIES)
def test_any_response_is_a_reply_of_text_or_a_fault(status, body):
    try:
        reply = read_response(status, body)
    except Fault:
        return
    assert status == 200
    assert all(isinstance(text, str | None) for text in (reply.content, reply.reasoning))


def test_a_reply_that_filled_the_context_window_is_cut_off():
    choice = {"message": {"content": "So"}, "finish_reason": "model_context_window_exceeded"}
    assert read_response(200, {"choices": [choice]}).is_cut_off
