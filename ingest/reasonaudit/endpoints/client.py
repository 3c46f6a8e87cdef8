"""Sending one request until it brings a reply, or cannot."""

import asyncio
import json
import re
import time
from dataclasses import replace
from typing import Self

import httpx2
import tenacity

from reasonaudit.endpoints.api_keys import LONGEST_WAIT_S, KeyRing
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.environment import Key, near_miss, without_keys
from reasonaudit.endpoints.http_errors import Fault, FaultKind, retry_after
from reasonaudit.endpoints.protocols import as_sent, spent_cap
from reasonaudit.endpoints.replies import Reply, read_response
from reasonaudit.endpoints.requests import ANY_JSON, Request
from reasonaudit.endpoints.sdk import NO_KEY, Sdk
from reasonaudit.errors import ReasonauditError, StoppedEarly
from reasonaudit.progress import SILENT, Progress

ATTEMPTS = 5
_NO_KEY = Key("none", NO_KEY)
_LIMITS = (FaultKind.MINUTE_LIMIT, FaultKind.DAILY_LIMIT, FaultKind.NO_CREDIT)
_BACKOFF = tenacity.wait_random_exponential(multiplier=0.5, max=30)
_REFUSALS = {
    "temperature": ("temperature", "without a temperature"),
    "response_format": (r"response.format|json.schema|output.format|text\.format", "for any JSON"),
}


class Client:
    """`ask` raises Fault when one call failed, and ReasonauditError when all would."""

    def __init__(self, endpoint: Endpoint, progress: Progress = SILENT) -> None:
        self._endpoint = endpoint
        self._progress = progress
        self._keys = endpoint.keys()
        self._ring = KeyRing(self._keys or [_NO_KEY], waits=endpoint.waits)
        self._limited_since: float | None = None
        self._responses = 0
        self._has_met_daily_limit = False
        self._given_up: tuple[str, ...] = ()
        self._sdk = Sdk(endpoint)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._sdk.close()

    async def ask(self, request: Request) -> Reply:
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(lambda e: isinstance(e, Fault) and e.may_pass),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_pause,
            reraise=True,
        )
        responses_before = self._responses
        try:
            return await retrying(self._ask_within_limits, request)
        except Fault as fault:
            if fault.kind == FaultKind.CONNECTION and self._responses == responses_before:
                stop = StoppedEarly if self._responses else ReasonauditError
                raise stop(
                    f"{self._endpoint.base_url} cannot be reached: {fault.message}\n"
                    "Check the address, the network and that the server is running."
                ) from None
            raise

    async def _ask_within_limits(self, request: Request) -> Reply:
        while True:
            key = await self._ring.take()
            given_up = self._given_up
            try:
                reply = await self._send(request, key)
            except Fault as fault:
                if fault.kind in (FaultKind.WRONG_KEY, FaultKind.WRONG_MODEL):
                    raise ReasonauditError(self._what_is_wrong(fault, key)) from None
                if self._gives_up(fault, given_up):
                    continue
                if fault.kind not in _LIMITS:
                    raise
                self._ring.rest(key, fault)
                self._note_limit(fault)
            else:
                self._limited_since = None
                return reply

    async def _send(self, request: Request, key: Key) -> Reply:
        endpoint, given_up = self._endpoint, self._given_up
        params = {name: value for name, value in endpoint.params.items() if name not in given_up}
        if "response_format" in given_up:
            request = request.setting(response_format=ANY_JSON)
        path, body = as_sent(request, endpoint.model_id, params, endpoint.api)
        started = time.monotonic()
        try:
            async with asyncio.timeout(endpoint.timeout_s):
                response = await self._sdk.post(path, body, key.secret)
        except TimeoutError:
            message = f"No reply came in {endpoint.timeout_s:g} s; see --timeout."
            raise Fault(FaultKind.TIMEOUT, message) from None
        except Fault as fault:
            raise Fault(fault.kind, without_keys(fault.message, [key], is_error=True)) from None
        latency_s = round(time.monotonic() - started, 3)
        self._responses += 1
        try:
            reply = read_response(
                response.status_code, self._body(response), request.prefill, endpoint.model_id
            )
        except Fault as fault:
            asked = retry_after(response.headers)
            fault.wait_s = fault.wait_s if asked is None else asked
            raise
        if reply.finish_reason == "stop" and spent_cap(body, reply.usage):
            reply = replace(reply, finish_reason="length")
        alias = key.alias if self._keys else None
        return replace(reply, latency_s=latency_s, key_alias=alias, given_up=given_up)

    def _gives_up(self, fault: Fault, before: tuple[str, ...]) -> bool:
        """Whether the server refused something that nobody asked for, which is now left out."""
        for name, (pattern, instead) in _REFUSALS.items():
            may = name in self._endpoint.optional and name not in before
            if may and fault.status in (400, 422) and re.search(pattern, fault.message, re.I):
                if name not in self._given_up:
                    self._given_up += (name,)
                    self._progress.note(f"Asking {instead}, since the server said: {fault.message}")
                return True
        return False

    def _body(self, response: httpx2.Response) -> object:
        text = without_keys(response.text, self._keys, is_error=response.is_error)
        try:
            return json.loads(text, parse_constant=lambda _: None)
        except (ValueError, RecursionError):
            return text

    def _note_limit(self, fault: Fault) -> None:
        now = time.monotonic()
        self._limited_since = self._limited_since or now
        if now - self._limited_since > 2 * LONGEST_WAIT_S and not self._endpoint.waits:
            raise StoppedEarly(
                f"The rate limit has let no call through for {2 * LONGEST_WAIT_S // 60} minutes. "
                f"The server said: {fault.message}"
            )
        if self._endpoint.waits and fault.kind == FaultKind.DAILY_LIMIT:
            if not self._has_met_daily_limit:
                self._progress.note(
                    f"Waiting out a daily limit; Ctrl-C loses no reply. It said: {fault.message}"
                )
            self._has_met_daily_limit = True
        self._progress.advance(0, "waiting out a rate limit")

    def _what_is_wrong(self, fault: Fault, key: Key) -> str:
        endpoint = self._endpoint
        said = f"It said ({fault.status}): {fault.message}"
        if fault.kind == FaultKind.WRONG_MODEL:
            return (
                f'{endpoint.base_url} does not serve "{endpoint.model_id}". {said}\n'
                f"Providers retire models: {endpoint.base_url}/models lists what this one has. "
                "Check the id (--model-id sends another) and the URL, which usually ends in /v1."
            )
        if self._keys:
            return (
                f"{endpoint.base_url} refused the key {key.alias}. {said}\n"
                "Correct or remove it, in the environment or in .env."
            )
        remedy = "Name its variable as api_key_env in configs/experiment.yaml."
        if endpoint.key_names:
            remedy = f"Set {endpoint.key_names[0]} in the environment or in .env."
            remedy += near_miss(endpoint.key_names[0])
        return f"{endpoint.base_url} wants an API key. {said}\n{remedy}"


def _pause(state: tenacity.RetryCallState) -> float:
    fault = state.outcome.exception() if state.outcome else None
    if isinstance(fault, Fault) and fault.wait_s is not None:
        return min(fault.wait_s, LONGEST_WAIT_S)
    return _BACKOFF(state)
