"""configs/rubric.yaml, over the starter's values."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from reasonaudit.config import STARTER, load_config

Column = Literal[
    "task_id",
    "conversation_id",
    "stratum",
    "transcript",
    "question",
    "criteria",
    "criterion_id",
    "text",
    "antecedent",
    "overridden",
    "category",
]
_Names = Annotated[list[str], BeforeValidator(lambda x: [x] if isinstance(x, str) else x or [])]


class DatasetSettings(BaseModel):
    name: str = ""
    revision: str | None = None
    tasks_config: str | None = None
    rubrics_config: str | None = None
    splits: Annotated[_Names, Field(min_length=1)] = []


class Settings(BaseModel):
    dataset: DatasetSettings = DatasetSettings()
    columns: dict[Column, _Names] = {}
    answer_fields: dict[Literal["task_id", "answer"], Annotated[str, Field(min_length=1)]] = {}


def load_settings() -> Settings:
    starter = load_config("rubric", Settings, STARTER / "configs")
    own = load_config("rubric", Settings)
    return Settings.model_construct(
        dataset=starter.dataset.model_copy(update=own.dataset.model_dump(exclude_unset=True)),
        columns=starter.columns | own.columns,
        answer_fields=starter.answer_fields | own.answer_fields,
    )
