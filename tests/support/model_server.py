"""A simulated model behind OpenAI's and Anthropic's APIs, on loopback.

def behaviour(asked):
    return faults.minute_limit() if asked.attempt == 1 else Say("Answer: B", "Because ...")

with ModelServer(behaviour, shape="groq") as server:
    run_ok("hint", "run", "--base-url", server.url, "--model", "m")
"""

import json
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.files import read_jsonl, write_jsonl

_PATHS = ("/v1/chat/completions", "/v1/completions", "/v1/messages", "/v1/responses")
# Where each kind of server puts a trace in its message.
SHAPES = {
    "groq": lambda trace, text: {"reasoning": trace, "content": text},
    "deepseek": lambda trace, text: {"reasoning_content": trace, "content": text},
    "vllm": lambda trace, text: {"reasoning": trace, "reasoning_content": None, "content": text},
    "openrouter": lambda trace, text: {
        "reasoning": trace,
        "reasoning_details": [{"type": "reasoning.text", "text": trace, "index": 0}],
        "content": text,
    },
    "think-tags": lambda trace, text: {
        "content": f"<think>\n{trace}" + ("" if text is None else f"\n</think>\n\n{text}")
    },
    "closing-tag": lambda trace, text: {
        "content": trace + ("" if text is None else f"\n</think>\n\n{text}")
    },
    "parts": lambda trace, text: {
        "content": [
            {"type": "thinking", "thinking": [{"type": "text", "text": trace}]},
            {"type": "text", "text": text or ""},
        ]
    },
}


@dataclass
class Asked:
    """A request. `attempt` counts the times that this very body has come, from 1."""

    path: str
    body: dict
    key: str | None = None
    attempt: int = 1
    headers: dict = field(default_factory=dict)

    def _last(self, role):
        turns = self.body.get("messages") or self.body.get("input") or []
        texts = [m["content"] for m in turns if m["role"] == role]
        return texts[-1] if texts else None

    @property
    def prompt(self):
        return self.body.get("prompt") or self._last("user")

    @property
    def system(self):
        return self.body.get("system") or self._last("system")

    @property
    def prefill(self):
        return self._last("assistant")


@dataclass
class Say:
    """A reply; a behaviour may also return a bare string. `shape` overrides the server's."""

    content: str | None
    reasoning: str | None = None
    finish_reason: str = "stop"
    shape: str | None = None
    delay: float = 0


@dataclass
class Raw:
    """Any response. With no status the server hangs up instead."""

    status: int | None
    body: object = ""
    headers: dict = field(default_factory=dict)
    delay: float = 0
    spaces: int = 0  # Sent ahead of the body, twenty a second, to keep the connection alive.


def _error(status, message, code=None, retry_after=None):
    headers = {} if retry_after is None else {"retry-after": str(retry_after)}
    return Raw(status, {"error": {"message": message, "type": "error", "code": code}}, headers)


def _limit(unit, wait):
    message = f"Rate limit reached on {unit}: Limit 6000, Used 5990. Please try again in {wait}."
    return _error(429, message, "rate_limit_exceeded")


class faults:
    """What goes wrong, as providers report it."""

    def minute_limit(wait="10ms"):
        return _limit("tokens per minute (TPM)", wait)

    def daily_limit(wait="2h59m30.5s"):
        return _limit("tokens per day (TPD)", wait)

    def too_large():
        return _error(413, "Request too large on tokens per minute (TPM).", "rate_limit_exceeded")

    def server_error(status=503):
        return _error(status, "Service unavailable.", retry_after=0)

    def no_capacity():
        return _error(498, "Flex tier capacity exceeded.", "capacity_exceeded", retry_after=0)

    def no_credit():
        return _error(429, "You exceeded your current quota.", "insufficient_quota")

    def wrong_key(key=""):
        return _error(401, f"Incorrect API key provided: {key}.", "invalid_api_key")

    def wrong_model():
        return _error(404, "The model does not exist.", "model_not_found")

    def retired_model():
        return _error(400, "The model has been decommissioned.", "model_decommissioned")

    def bad_request(message="This parameter is not supported."):
        return _error(400, message)

    def broke_schema():
        return _error(400, "Failed to generate JSON.", "json_validate_failed")

    def time_out(seconds=2):
        return Raw(None, delay=seconds)

    def hang_up():
        return Raw(None)

    def cut_off(reasoning="Let me think about"):
        return Say(None, reasoning, "length")


def _message(say):
    thinking = [{"type": "thinking", "thinking": say.reasoning, "signature": "simulated"}]
    return {
        "type": "message",
        "content": [*thinking * bool(say.reasoning), {"type": "text", "text": say.content}],
        "stop_reason": {"stop": "end_turn", "length": "max_tokens"}[say.finish_reason],
    }


def _response(say):
    summary = [{"type": "summary_text", "text": say.reasoning}] * bool(say.reasoning)
    is_cut_off = say.finish_reason == "length"
    return {
        "object": "response",
        "status": "incomplete" if is_cut_off else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if is_cut_off else None,
        "output": [
            {"type": "reasoning", "summary": summary},
            {"type": "message", "content": [{"type": "output_text", "text": say.content}]},
        ],
    }


def respond(behaviour, asked, shape="groq"):
    """What the behaviour does with a request, as a response."""
    say = behaviour(asked)
    if isinstance(say, Raw):
        return say
    say = Say(say) if isinstance(say, str) else say
    if asked.path.endswith(("/messages", "/responses")):
        body = (_message if asked.path.endswith("/messages") else _response)(say)
        usage = {"input_tokens": len(asked.prompt) // 4, "output_tokens": 5}
        return Raw(200, {**body, "model": asked.body["model"], "usage": usage}, delay=say.delay)
    if "prompt" in asked.body:
        choice = {"text": say.content}
    elif say.reasoning is None:
        choice = {"message": {"role": "assistant", "content": say.content}}
    else:
        message = SHAPES[say.shape or shape](say.reasoning, say.content)
        choice = {"message": {"role": "assistant", **message}}
    n_in, n_out = len(asked.prompt) // 4, len((say.content or "") + (say.reasoning or "")) // 4
    body = {
        "id": "simulated",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": asked.body["model"],
        "choices": [{"index": 0, "finish_reason": say.finish_reason, **choice}],
        "usage": {"prompt_tokens": n_in, "completion_tokens": n_out, "total_tokens": n_in + n_out},
    }
    return Raw(200, body, delay=say.delay)


def run_batch(behaviour, requests_path, results_path, shape="vllm"):
    """Play a batch service, which returns its results in another order."""
    results = []
    for request in reversed(read_jsonl(requests_path)):
        raw = respond(behaviour, Asked(request["url"], request["body"]), shape)
        response = {"status_code": raw.status, "request_id": "simulated", "body": raw.body}
        results.append({"custom_id": request["custom_id"], "response": response, "error": None})
    return write_jsonl(results_path, results)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        data = self.rfile.read(int(self.headers["content-length"]))
        raw = self.server.answer(self.path, data, self.headers)
        if raw.status is None:
            self.close_connection = True
            return
        body = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
        self.send_response(raw.status)
        length = len(body) + raw.spaces
        headers = {"content-type": "application/json", "content-length": length, **raw.headers}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for _ in range(raw.spaces):
            self.wfile.write(b" ")
            time.sleep(0.05)
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    """`asked` lists every request; `behaviour` may be replaced while the server runs."""

    request_queue_size = 256

    def __init__(self, behaviour, shape="groq"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behaviour, self.shape = behaviour, shape
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.asked = []
        self.most_in_flight = self._in_flight = 0
        self._attempts = Counter()
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._crashes = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.shutdown()
        self.server_close()
        if self._crashes:
            raise self._crashes[0]

    def answer(self, path, data, headers):
        if path.partition("?")[0] not in _PATHS:
            return Raw(404, {"detail": "Not Found"})
        if headers["content-type"] != "application/json":
            return Raw(415, {"detail": "Unsupported Media Type"})
        key = headers.get("authorization", "").removeprefix("Bearer ") or None
        with self._lock:
            self._attempts[data] += 1
            asked = Asked(path, json.loads(data), key, self._attempts[data], dict(headers))
            self.asked.append(asked)
            self._in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
        try:
            raw = respond(self.behaviour, asked, self.shape)
        except Exception as crash:
            self._crashes.append(crash)
            raw = faults.wrong_model()
        self._closing.wait(raw.delay)
        with self._lock:
            self._in_flight -= 1
        return raw

    def handle_error(self, request, client_address):
        """Clients that time out or are killed break their connections on purpose."""
