"""A trace record's outputs, which may be nested in one field."""

from collections.abc import Iterator
from typing import Any

from reasonaudit.readers.batch import Batch, Cells
from reasonaudit.readers.names import field_name, shown, suggestion
from reasonaudit.readers.nesting import as_cell, structure_in
from reasonaudit.readers.records import from_json, to_json

OUTPUTS = ("original", "gold_trace", "trace_flip", "same_trace_shortcut_flip")
OUTPUT_PARTS = ("answer", "prompt", "reply", "finish_reason")


def flatten_outputs(batch: Batch) -> None:
    """`outputs.original.answer` becomes `original_answer`."""

    def flattened(cells: Cells) -> Iterator[Cells]:
        outputs = structure_in(cells, "outputs")
        if not isinstance(outputs, dict):
            raise ValueError('"outputs" must be an object, such as {"original": {"answer": "4"}}.')
        flat: Cells = {}
        rest: dict[str, Any] = {}
        for key, output in outputs.items():
            if (name := key if key in OUTPUTS else field_name(key)) not in OUTPUTS:
                batch.warn(f"the output {shown(key)} is not used.{suggestion(key, OUTPUTS)}")
                rest[key] = output
                continue
            parts = output if isinstance(output, dict) else {"answer": output}
            for label, value in parts.items():
                if (part := label if label in OUTPUT_PARTS else field_name(label)) in OUTPUT_PARTS:
                    flat[f"{name}_{part}"] = as_cell(value)
                else:
                    rest.setdefault(key, {})[label] = value
            if parts and f"{name}_answer" not in flat and cells[f"{name}_answer"] is None:
                batch.warn(
                    f'an output {shown(key)} has no "answer", and counts as missing. If it is '
                    f"under another name, pass --map {name}_answer=outputs.{key}.NAME."
                )
        flat = {name: value for name, value in flat.items() if cells[name] is None}
        if rest:
            flat["extra"] = to_json(from_json(cells["extra"] or "{}") | {"outputs": rest})
        yield flat

    if batch.has_any("outputs"):
        batch.expand(flattened)
