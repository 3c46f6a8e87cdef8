"""Reading the files under configs/ as people save them, without misreading any of them."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from reasonaudit.errors import ReasonauditError
from reasonaudit.folders import CONFIGS_VARIABLE, DEFAULT_CONFIGS, configs_folder
from reasonaudit.readers.names import choose_from

STARTER = Path(__file__).resolve().parent / "starter"

T = TypeVar("T", bound=BaseModel)
_FAULTS_SHOWN = 8
_TAG = "tag:yaml.org,2002:"


def _named_configs() -> Path:
    """A mistyped variable would leave the starter's presets and wording in force, unseen."""
    folder = configs_folder()
    if folder != Path(DEFAULT_CONFIGS) and not folder.is_dir():
        raise ReasonauditError(f"{CONFIGS_VARIABLE} is {folder}, which is no folder. Correct it.")
    return folder


def config_path(name: str, folder: Path | None = None) -> Path:
    """The user's file of this name, else the starter's. A bare name means NAME.yaml."""
    name = name if Path(name).suffix else f"{name}.yaml"
    own = (folder or _named_configs()) / name
    spellings = [own, own.with_suffix(".yml")] if own.suffix == ".yaml" else [own]
    found = [path for path in spellings if path.exists()]
    if len(found) > 1:
        raise ReasonauditError(f"Both {found[0]} and {found[1]} exist. Keep one.")
    return found[0] if found else STARTER / "configs" / name


def load_config(name: str, model: type[T], folder: Path | None = None) -> T:
    """A YAML config as `model`. Keys that the model does not know are refused at every depth."""
    path = config_path(name, folder)
    tree, values = _parse(path)
    try:
        return model.model_validate({} if values is None else values, extra="forbid")
    except ValidationError as error:
        faults = [_describe(path, tree, model, fault) for fault in error.errors()]
        if len(faults) > _FAULTS_SHOWN:
            faults[_FAULTS_SHOWN:] = [f"... and {len(faults) - _FAULTS_SHOWN} more."]
        raise ReasonauditError("\n".join([*faults, "Fix the file and run this again."])) from None


def read_unicode(path: Path) -> str:
    """A file in UTF-8, -16 or -32, with \\n for line ends and U+FFFD for any other bytes.

    The readers guess at a code page for the whole file; here a stray byte must change no other.
    """
    data = path.read_bytes()
    return re.sub(r"\r\n?", "\n", data.decode(json.detect_encoding(data), "replace"))


def require_legible(value: str, place: str) -> str:
    """A code page may pass in a comment, but guessing at it in a value could change a prompt."""
    if "\ufffd" in value:
        raise ReasonauditError(
            f"{place}: this is not UTF-8 or UTF-16 text. Save the file as UTF-8."
        )
    return value


def read_prompt(path: Path) -> str:
    return require_legible(read_unicode(path), str(path))


class _Loader(yaml.SafeLoader):
    """YAML in which `no`, `007`, `1:30` and dates stay text, as every key does."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def compose_scalar_node(self, anchor: Any) -> yaml.ScalarNode:
        node = super().compose_scalar_node(anchor)
        require_legible(node.value, f"{self.name}, line {node.start_mark.line + 1}")
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        lines: dict[str, int] = {}
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.tag == f"{_TAG}merge":
                continue
            key.tag = f"{_TAG}str"
            if key.value in lines:
                problem = f'"{key.value}" was already set on line {lines[key.value]}'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            lines[key.value] = key.start_mark.line + 1
        return node


for _kind, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9]{0,18})",
    "float": r"[-+]?(([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+][0-9]+)",
    "merge": r"<<",
}.items():
    _Loader.add_implicit_resolver(_TAG + _kind, re.compile(rf"(?:{_pattern})\Z"), None)


def _parse(path: Path) -> tuple[yaml.Node | None, object]:
    text = read_unicode(path)
    try:
        loader = _Loader(text)
        loader.name = str(path)
        tree = loader.get_single_node()
        return tree, tree and loader.construct_document(tree)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ReasonauditError(
            f"{path}, line {line}: {error.problem}.\nSet each key once, indent with spaces, "
            'and put quotes around text that holds ": " or starts with a bracket or a symbol.'
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        raise ReasonauditError(f"{path} cannot be read as YAML: {cause}. Fix the file.") from None


def _line_of(node: yaml.Node | None, place: Sequence[str | int]) -> int:
    """The line of the deepest part of `place` that the file holds."""
    line = 0
    for step in place:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    line, node = key.start_mark.line, value
        elif isinstance(node, yaml.SequenceNode) and step in range(len(node.value)):
            node = node.value[int(step)]
            line = node.start_mark.line
    return line + 1


def _fields_in(annotation: Any) -> dict[str, Any]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = annotation.model_fields
        return {field.alias or name: field.annotation for name, field in fields.items()}
    return {name: kind for part in get_args(annotation) for name, kind in _fields_in(part).items()}


def _describe(
    path: Path, tree: yaml.Node | None, model: type[BaseModel], fault: ErrorDetails
) -> str:
    place = fault["loc"]
    name = f'"{".".join(map(str, place))}"' if place else "the file"
    found = fault["input"]
    if fault["type"] == "extra_forbidden":
        fields = _fields_in(model)
        for step in map(str, place[:-1]):
            fields = _fields_in(fields[step]) if step in fields else fields
        cause = f"{name} is not a setting.{choose_from(str(place[-1]), fields)}"
    elif fault["type"] == "missing":
        cause = f"{name} is missing. Add it."
    elif fault["type"] == "string_type" and isinstance(found, int | float):
        cause = f"{name} should be text. Put it in quotes."
    elif fault["type"] in ("model_type", "dict_type"):
        cause = f'{name} should hold "key: value" lines.'
    else:
        cause = f"{name}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
    return f"{path}, line {_line_of(tree, place)}: {cause}"
