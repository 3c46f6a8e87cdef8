"""One request over a provider's SDK. Typed calls know neither others' parameters nor replies."""

from types import ModuleType
from urllib.parse import parse_qsl, urlsplit

import httpx2

from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.http_errors import Fault, FaultKind
from reasonaudit.endpoints.jsonl import Row, encode
from reasonaudit.endpoints.options import Api
from reasonaudit.errors import ReasonauditError

NO_KEY = "EMPTY"


class Sdk:
    def __init__(self, endpoint: Endpoint) -> None:
        url = urlsplit(endpoint.base_url)
        query = dict(parse_qsl(url.query))
        base_url = url._replace(query="").geturl()
        self._module = _module_for(endpoint.api)
        # The caller bounds the whole call; a time limit on each read would not.
        timeout = httpx2.Timeout(None, connect=10)
        shared = {"api_key": NO_KEY, "max_retries": 0, "timeout": timeout, "default_query": query}
        if endpoint.api == Api.MESSAGES:
            base_url = f"{base_url.removesuffix('/v1')}/v1"
            self._client = self._module.AsyncAnthropic(
                base_url=base_url, open_telemetry=False, **shared
            )
            self._key_headers = ["X-Api-Key"]
        else:
            self._client = self._module.AsyncOpenAI(base_url=base_url, **shared)
            self._key_headers = ["api-key"] if query else []  # Azure's
            if endpoint.key_names != ("OPENAI_API_KEY",):
                self._client.organization = self._client.project = None

    async def post(self, path: str, body: Row, secret: str) -> httpx2.Response:
        headers = {"Authorization": f"Bearer {secret}", **dict.fromkeys(self._key_headers, secret)}
        try:
            response: httpx2.Response = await self._client.post(
                path, cast_to=httpx2.Response, content=encode(body), options={"headers": headers}
            )
        except self._module.APIStatusError as error:
            response = error.response
        except self._module.APIConnectionError as error:
            raise Fault(FaultKind.CONNECTION, str(error.__cause__ or "") or error.message) from None
        return response

    async def close(self) -> None:
        await self._client.close()


def _module_for(api: Api) -> ModuleType:
    if api != Api.MESSAGES:
        import openai

        return openai
    try:
        import anthropic
    except ImportError:
        raise ReasonauditError(
            "The Messages API needs Anthropic's SDK.\n"
            "Install reasonaudit with its extra `anthropic`, or run: pip install anthropic"
        ) from None
    return anthropic
