"""From what a user typed to one endpoint, its settings and the name of its key."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from reasonaudit.endpoints.environment import Key, find_keys, near_miss, read_environment
from reasonaudit.endpoints.options import ModelChoice
from reasonaudit.endpoints.presets import (
    Preset,
    checked_params,
    checked_url,
    find_preset,
    load_presets,
)
from reasonaudit.errors import ReasonauditError
from reasonaudit.readers.names import choose_from

DEFAULT_CONCURRENCY = 8
DEFAULT_TIMEOUT_S = 600.0
_ANY_ENDPOINT_KEY = "OPENAI_API_KEY"
_JUDGE_KEY = "JUDGE_API_KEY"


@dataclass(frozen=True)
class Endpoint:
    name: str
    model_id: str
    base_url: str
    provider: str
    params: Mapping[str, Any]
    key_name: str | None = None
    needs_key: bool = False
    concurrency: int = DEFAULT_CONCURRENCY
    timeout_s: float = DEFAULT_TIMEOUT_S
    waits: bool = False  # Through a daily limit, rather than stop.

    def keys(self) -> list[Key]:
        """The keys that may be sent here; none for a server that takes none."""
        keys = find_keys(self.key_name) if self.key_name else []
        if self.key_name and self.needs_key and not keys:
            raise ReasonauditError(
                f"{self.name} needs an API key. Set {self.key_name}, or {self.key_name}_1, _2 and "
                f"so on, in the environment or in .env.{near_miss(self.key_name)}"
            )
        return keys


def resolve_model(choice: ModelChoice, defaults: Mapping[str, Any] | None = None) -> Endpoint:
    """`defaults` are the command's own parameters: above a preset's, below the user's flags."""
    presets = load_presets()
    if not choice.model:
        raise ReasonauditError(
            f"Name a model: --model PRESET ({', '.join(presets) or 'none is configured'}), "
            "or --base-url URL --model ID."
        )
    if not choice.base_url:
        find_preset(choice.model, ", or give its endpoint with --base-url URL")
    return _endpoint(choice, presets.get(choice.model), defaults or {})


def resolve_judge(choice: ModelChoice) -> Endpoint:
    """As `resolve_model`, with JUDGE_* standing in for missing flags, and at temperature 0."""
    environment = read_environment()
    defaults = {"temperature": 0}
    own_url = environment.get("JUDGE_BASE_URL")
    own_url = own_url and _url("JUDGE_BASE_URL", own_url)
    model = choice.model or environment.get("JUDGE_MODEL")
    if not model:
        raise ReasonauditError(
            "Name a judge: set JUDGE_BASE_URL, JUDGE_MODEL and JUDGE_API_KEY in the environment "
            "or in .env, or pass --model PRESET, or --base-url URL --model ID."
            + near_miss("JUDGE_MODEL")
        )
    if own_url and not choice.base_url and choice.model not in load_presets():
        endpoint = _endpoint(replace(choice, model=model, base_url=own_url), None, defaults)
        return replace(endpoint, key_name=_JUDGE_KEY)
    if not choice.base_url and model not in load_presets():
        raise ReasonauditError(
            f'The judge "{model}" is no preset.{choose_from(model, load_presets())}\n'
            f"For any other model set JUDGE_BASE_URL or pass --base-url."
            + near_miss("JUDGE_BASE_URL")
        )
    endpoint = resolve_model(replace(choice, model=model), defaults)
    # The judge's key belongs to JUDGE_BASE_URL where that is set.
    key_fits = not own_url or _same_server(own_url, endpoint.base_url)
    if endpoint.key_name and key_fits and find_keys(_JUDGE_KEY):
        uses_own_keys = endpoint.needs_key and find_keys(endpoint.key_name)
        return endpoint if uses_own_keys else replace(endpoint, key_name=_JUDGE_KEY)
    return endpoint


def _endpoint(choice: ModelChoice, preset: Preset | None, defaults: Mapping[str, Any]) -> Endpoint:
    name = (choice.model or "").strip()
    if name.lower() in ("", "all"):
        raise ReasonauditError(
            f'"{name}" cannot name a model in results. Pass --model NAME --model-id ID.'
        )
    try:
        params = checked_params({**(preset.params if preset else {}), **defaults, **choice.params})
    except ValueError as error:
        raise ReasonauditError(f"--param: {error}.") from None
    url = preset.base_url if preset and not choice.base_url else _url("--base-url", choice.base_url)
    endpoint = Endpoint(
        name=name,
        model_id=choice.model_id or (preset.model_id if preset else name),
        base_url=url,
        provider=urlsplit(url).hostname or "",
        params=params,
        key_name=_ANY_ENDPOINT_KEY,
        concurrency=choice.concurrency or (preset and preset.concurrency) or DEFAULT_CONCURRENCY,
        timeout_s=choice.timeout_s or (preset and preset.timeout_s) or DEFAULT_TIMEOUT_S,
        waits=choice.waits,
    )
    if not (preset and _same_server(preset.base_url, url)):
        return endpoint
    endpoint = replace(endpoint, provider=preset.provider or endpoint.provider)
    if choice.base_url and not preset.api_key_env:
        return endpoint
    return replace(endpoint, key_name=preset.api_key_env, needs_key=bool(preset.api_key_env))


def _url(source: str, url: str | None) -> str:
    try:
        return checked_url(url or "")
    except ValueError as error:
        raise ReasonauditError(f"{source}: {error}.") from None


def _same_server(one: str, other: str) -> bool:
    return urlsplit(one.lower())[:2] == urlsplit(other.lower())[:2]
