"""The flags that say which model to call, and how."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from reasonaudit.cli.options import assignments
from reasonaudit.errors import ReasonauditError

if TYPE_CHECKING:
    from reasonaudit.endpoints.endpoint import ModelChoice

_MODEL = "Model"
RUNNING = "Running"

Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        help="A preset of configs/experiment.yaml, or with --base-url a model's id.",
        rich_help_panel=_MODEL,
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        "--base-url",
        metavar="URL",
        help="An OpenAI-compatible endpoint; its key is OPENAI_API_KEY.",
        rich_help_panel=_MODEL,
    ),
]
ModelId = Annotated[
    str | None,
    typer.Option(
        "--model-id",
        help="The id to send, where --model is your own name for it.",
        rich_help_panel=_MODEL,
    ),
]
Temperature = Annotated[
    float | None,
    typer.Option("--temperature", min=0, help="The sampling temperature.", rich_help_panel=_MODEL),
]
Params = Annotated[
    list[str] | None,
    typer.Option(
        "--param",
        metavar="K=V",
        help="A request parameter, as JSON or text; null drops one. Repeatable.",
        rich_help_panel=_MODEL,
    ),
]
Concurrency = Annotated[
    int | None,
    typer.Option(
        "--concurrency",
        min=1,
        max=1000,
        help="Calls in flight; the preset's number, else 8.",
        rich_help_panel=RUNNING,
    ),
]
Timeout = Annotated[
    float | None,
    typer.Option(
        "--timeout",
        min=0.001,
        metavar="SECONDS",
        help="How long to wait for a reply; the preset's time, else 600.",
        rich_help_panel=RUNNING,
    ),
]
Wait = Annotated[
    bool,
    typer.Option(
        "--wait", help="Sleep through daily limits instead of stopping.", rich_help_panel=RUNNING
    ),
]


def model_choice(
    model: Model = None,
    base_url: BaseUrl = None,
    model_id: ModelId = None,
    temperature: Temperature = None,
    params: Params = None,
    concurrency: Concurrency = None,
    timeout: Timeout = None,
    wait: Wait = False,
) -> "ModelChoice":
    from reasonaudit.endpoints.endpoint import ModelChoice

    values = {name: _value(name, text) for name, text in assignments("--param", params).items()}
    if temperature is not None and values.setdefault("temperature", temperature) != temperature:
        raise ReasonauditError("--temperature and --param give two temperatures. Keep one.")
    return ModelChoice(model, base_url, model_id, values, concurrency, timeout, wait)


def _value(name: str, text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        if text.lstrip().startswith(("{", "[")):
            raise ReasonauditError(
                f"--param {name}: this is not JSON. Put names in double quotes, and the whole "
                "in single quotes for the shell."
            ) from None
        return text
