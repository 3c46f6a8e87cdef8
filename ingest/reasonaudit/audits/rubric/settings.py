"""configs/rubric.yaml, over the starter's values."""

from dataclasses import dataclass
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


class _File(BaseModel):
    dataset: DatasetSettings = DatasetSettings()
    columns: dict[Column, _Names] = {}
    answer_fields: dict[Literal["task_id", "answer"], Annotated[str, Field(min_length=1)]] = {}


@dataclass(frozen=True)
class Settings:
    dataset: DatasetSettings
    columns: dict[Column, list[str]]
    task_id_field: str
    answer_field: str


def load_settings() -> Settings:
    starter, own = load_config("rubric", _File, STARTER / "configs"), load_config("rubric", _File)
    answer_fields = starter.answer_fields | own.answer_fields
    return Settings(
        starter.dataset.model_copy(update=own.dataset.model_dump(exclude_unset=True)),
        starter.columns | own.columns,
        answer_fields["task_id"],
        answer_fields["answer"],
    )
