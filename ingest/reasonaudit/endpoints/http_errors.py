"""Telling apart the ways a call fails, since each needs a different response."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import StrEnum

from reasonaudit.endpoints.jsonl import mapping, mappings

_LONGEST_MESSAGE = 1000
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_DURATION = r"(\d{1,9}(?:\.\d{1,12})?)(ms|s|m|h|d)"
_PERIOD = re.compile(r"(\b[TR]PD\b|per[ _-]?day|daily)|\b[TR]PM\b|per[ _-]?(?:min|sec)", re.I)
_LIMIT_MET = re.compile(r"limit|quota|exceed|reach|exhaust|too many|\([TR]P[DM]\)", re.IGNORECASE)
_OFFER = re.compile(r"\b(?:upgrad|unlock|add\b|paid|subscri|purchas|buy|get\b).*", re.IGNORECASE)
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit balance is too low|reached your specified .{0,20}usage limits", re.I
)
_NO_KEY = re.compile(r"(valid|incorrect)[ _]api[ _]key|api key not valid", re.IGNORECASE)
_NO_MODEL = re.compile(r"model_not_found|decommissioned|model not exist|not a valid model", re.I)


class FaultKind(StrEnum):
    """The values of `error_type` in a journal's errors."""

    MINUTE_LIMIT = "minute_limit"
    DAILY_LIMIT = "daily_limit"
    NO_CREDIT = "no_credit"
    WRONG_KEY = "wrong_key"
    WRONG_MODEL = "wrong_model"
    TOO_LARGE = "too_large"
    REFUSED = "refused"
    SERVER = "server_error"
    TIMEOUT = "timeout"
    CONNECTION = "connection"


class Fault(Exception):
    """A call that brought no reply. `wait_s` is how long the server asked us to stay away."""

    def __init__(
        self, kind: FaultKind, message: str, status: int | None = None, wait_s: float | None = None
    ) -> None:
        super().__init__(message)
        self.kind, self.message, self.status, self.wait_s = kind, message, status, wait_s

    @property
    def may_pass(self) -> bool:
        return self.kind in (FaultKind.SERVER, FaultKind.TIMEOUT, FaultKind.CONNECTION)


def read_fault(status: int, body: object) -> Fault:
    error = body[0] if isinstance(body, list) and body else body
    while isinstance(error, dict) and error.get("error"):
        error = error["error"]
    fields = error if isinstance(error, dict) else {"message": error}
    message = str(fields.get("message") or fields.get("detail") or error or "No reason was given.")
    if upstream := mapping(fields.get("metadata")).get("raw"):
        message = f"{message.rstrip('.')}: {upstream}"
    message = " ".join(message[:_LONGEST_MESSAGE].split())
    code = fields.get("code")
    if status == 200:
        # OpenRouter reports a provider's failure inside a successful response.
        status = code if isinstance(code, int) and code >= 400 else 500
    asked = re.search(rf"(?:try again|retry) in ((?:{_DURATION})+)", message, re.IGNORECASE)
    wait_s = _duration(asked[1].lower()) if asked else None
    details = mappings(fields.get("details"))
    quotas = [x.get("quotaId") for detail in details for x in mappings(detail.get("violations"))]
    if status == 429 and any("PerDay" in str(quota) for quota in quotas):
        # Gemini asks for a wait of seconds even then.
        return Fault(FaultKind.DAILY_LIMIT, message, status)
    return Fault(_kind(status, f"{fields.get('type')} {code} {message}"), message, status, wait_s)


def _is_daily(text: str) -> bool:
    """By the first period that is said to be spent. An offer of more "per day" is no limit."""
    sentences = (_OFFER.sub("", sentence) for sentence in re.split(r"[.;!?]\s", text))
    period = _PERIOD.search(" ".join(filter(_LIMIT_MET.search, sentences)))
    return bool(period and period[1])


def _kind(status: int, text: str) -> FaultKind:
    if status == 402 or _NO_CREDIT.search(text):
        return FaultKind.NO_CREDIT
    if status == 413 or (status == 429 and "request too large" in text.lower()):
        return FaultKind.TOO_LARGE
    if status == 429:
        return FaultKind.DAILY_LIMIT if _is_daily(text) else FaultKind.MINUTE_LIMIT
    if status in (404, 405, 410) or (status < 500 and _NO_MODEL.search(text)):
        return FaultKind.WRONG_MODEL
    # Some providers call a wrong key a bad request.
    if status == 400 and _NO_KEY.search(text):
        return FaultKind.WRONG_KEY
    # OpenRouter's 403 for a prompt that its moderation flagged concerns that prompt alone.
    if status in (401, 403) and not re.search("moderation|flagged", text, re.IGNORECASE):
        return FaultKind.WRONG_KEY
    # 498 is Groq's "no capacity".
    return FaultKind.SERVER if status in (408, 409, 498) or status >= 500 else FaultKind.REFUSED


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a Retry-After header asks for, given as a number or a date."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d{1,9}(\.\d+)?", value):
        return float(value)
    with suppress(ValueError, TypeError, OverflowError):
        return max((parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds(), 0)
    return None


def _duration(text: str) -> float:
    return sum(float(amount) * _SECONDS[unit] for amount, unit in re.findall(_DURATION, text))
