"""The variables that tell a solver which model to call."""

import json
import os
from dataclasses import replace

from reasonaudit.endpoints.endpoint import resolve_model
from reasonaudit.endpoints.environment import read_environment
from reasonaudit.endpoints.options import ModelChoice
from reasonaudit.endpoints.presets import as_in_the_body, checked_params, load_presets
from reasonaudit.errors import ReasonauditError


def solver_environment(choice: ModelChoice) -> dict[str, str]:
    """Ours and .env's, less the judge's; flags replace the SOLVER_ variables."""
    variables = dict(os.environ) | read_environment()
    variables = {name: value for name, value in variables.items() if not name.startswith("JUDGE_")}
    params = _params(variables.get("SOLVER_PARAMS"), choice)
    is_preset = choice.model in load_presets()
    if choice.base_url or is_preset:
        model = choice.model or variables.get("SOLVER_MODEL")
        endpoint = resolve_model(replace(choice, model=model), params)
        own_url = variables.get("SOLVER_BASE_URL", "").rstrip("/")
        # SOLVER_API_KEY belongs to SOLVER_BASE_URL, and goes to no other server.
        key_fits = own_url == endpoint.base_url or not (own_url or is_preset)
        if not (key_fits and variables.get("SOLVER_API_KEY")):
            variables["SOLVER_API_KEY"] = next((key.secret for key in endpoint.keys()), "")  # noqa: SIM118
        variables |= {"SOLVER_BASE_URL": endpoint.base_url, "SOLVER_MODEL": endpoint.model_id}
        params, choice = dict(endpoint.params), replace(choice, api=endpoint.api)
    elif choice.model:
        variables["SOLVER_MODEL"] = choice.model
    if choice.api:
        variables["SOLVER_API"] = choice.api.value
    return variables | {"SOLVER_PARAMS": json.dumps(params, sort_keys=True)}


def _params(variable: str | None, choice: ModelChoice) -> dict[str, object]:
    try:
        return checked_params(as_in_the_body({**json.loads(variable or "{}"), **choice.params}))
    except (ValueError, TypeError) as error:
        raise ReasonauditError(
            f"--param, or the JSON object in SOLVER_PARAMS, cannot be used: {error}."
        ) from None
