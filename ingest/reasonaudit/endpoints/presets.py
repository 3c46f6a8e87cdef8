"""The models named in configs/experiment.yaml."""

import json
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qs, urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, PositiveInt

from reasonaudit.config import load_config
from reasonaudit.endpoints.options import Api
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import choose_from

_OURS_TO_SET = {"model", "messages", "prompt", "input", "stream", "n"}
_CREDENTIALS = {"api_key", "apikey", "api-key", "x-api-key", "authorization", "extra_headers"}


def checked_url(url: str) -> str:
    parts = urlsplit(url.strip())
    query = parse_qs(parts.query, keep_blank_values=True)
    if parts.username or query.keys() - {"api-version"} or parts.fragment:
        raise ValueError(
            "it must hold no user name, no key and no query but api-version; keys go in .env"
        )
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it should look like http://127.0.0.1:8000/v1")
    return parts._replace(path=parts.path.rstrip("/").removesuffix("/chat/completions")).geturl()


def as_in_the_body(params: dict[str, Any]) -> dict[str, Any]:
    """The SDKs send what `extra_body` holds as parameters of their own, and so do we."""
    own = {name: value for name, value in params.items() if name != "extra_body"}
    extra = params.get("extra_body") or {}
    if not isinstance(extra, dict):
        raise ValueError('"extra_body" should be a JSON object')
    if twice := [name for name in extra if name in own and own[name] != extra[name]]:
        raise ValueError(f'"{twice[0]}" has another value in "extra_body"; keep one')
    return own | extra


def checked_params(params: dict[str, Any]) -> dict[str, Any]:
    """Parameters in one spelling, so that 1 and 1.0 are the same setting; nulls are dropped."""
    params = {name: value for name, value in params.items() if value is not None}
    for name, value in params.items():
        if name in _OURS_TO_SET:
            raise ValueError(f'"{name}" is set by reasonaudit; remove it')
        if name in ("temperature", "top_p") and type(value) not in (int, float):
            raise ValueError(f'"{name}" should be a number, such as 0.6')
        if name in ("seed", "max_tokens", "max_completion_tokens") and type(value) is not int:
            raise ValueError(f'"{name}" should be a whole number, such as 512')
        _refuse_at_any_depth(name, value)
    spelt: dict[str, Any] = json.loads(
        json.dumps(params, allow_nan=False, default=str),
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
    )
    return spelt


def _refuse_at_any_depth(name: str, value: object) -> None:
    if str(name).lower() in _CREDENTIALS:
        raise ValueError(f'"{name}" would be written to the logs; keys go in .env')
    # A chat template would take the text "no" for true.
    if isinstance(value, str) and value.lower() in ("yes", "no", "true", "false"):
        raise ValueError(f'"{name}" would be sent as the text "{value}"; write true or false')
    if isinstance(value, dict):
        for inner_name, inner in value.items():
            _refuse_at_any_depth(inner_name, inner)


def _checked_variable(name: str) -> str:
    if not (name.isidentifier() and name.isupper()):
        raise ValueError("it should name a variable, such as GROQ_API_KEY; the key goes in .env")
    return name


_Variable = Annotated[str, AfterValidator(_checked_variable)]


def _as_list(names: object) -> object:
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else names or []


class Prices(BaseModel):
    """Dollars per million tokens. Reasoning counts as output."""

    input_per_million: float = Field(ge=0)
    output_per_million: float = Field(ge=0)


class Limits(BaseModel):
    requests_per_minute: PositiveInt | None = None
    requests_per_day: PositiveInt | None = None
    tokens_per_minute: PositiveInt | None = None
    tokens_per_day: PositiveInt | None = None


class Preset(BaseModel):
    base_url: Annotated[str, AfterValidator(checked_url)]
    model_id: str = Field(min_length=1)
    provider: str | None = None
    api: Api | None = None
    api_key_env: Annotated[list[_Variable], BeforeValidator(_as_list)] = []
    params: Annotated[
        dict[str, Any], AfterValidator(as_in_the_body), AfterValidator(checked_params)
    ] = {}
    concurrency: PositiveInt | None = None
    timeout_s: float | None = Field(None, gt=0)
    prices: Prices | None = None
    limits: Limits = Limits()


class _ExperimentFile(BaseModel):
    models: dict[str, Preset] = {}


def load_presets(folder: Path | None = None) -> dict[str, Preset]:
    return load_config("experiment.yaml", _ExperimentFile, folder).models


def find_preset(name: str, remedy: str = "") -> Preset:
    presets = load_presets()
    if name not in presets:
        raise ReasonauditError(
            f'No preset is called "{name}".{choose_from(name, presets)}\n'
            f"Add it to configs/experiment.yaml{remedy}."
        )
    return presets[name]
