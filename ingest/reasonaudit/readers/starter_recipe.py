"""A recipe to start from, for a file that flags may not be enough for."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

_READERS = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "read_json"),
    **dict.fromkeys((".csv", ".tsv", ".txt"), "read_csv"),
    ".parquet": "read_parquet",
}


def _quoted(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark * 2) + mark


def starter_recipe(
    path: Path, columns: Mapping[str, Any], found: Mapping[str, str], lacking: Sequence[str]
) -> str:
    """Lines of a message. `found` gives a column for each field that seems to have one."""
    name = Path(path.name.lower().removesuffix(".gz").removesuffix(".zst"))
    if not (reader := _READERS.get(name.suffix)):
        return ""
    fields = [f"""{_quoted(column, '"')} as {field}""" for field, column in found.items()]
    fields += [f"null as {field}" for field in lacking]
    nested = [key for key, value in columns.items() if isinstance(value, list | dict) and value]
    lines = [f"select {', '.join([*fields, '*'])}", f"""from {reader}({_quoted(path.name, "'")})"""]
    if nested and not found:
        column = _quoted(nested[0], '"')
        rows = column if isinstance(columns[nested[0]], list) else f"map_entries({column})"
        lines.append(f"-- Rows inside a column: select unnest({rows}, recursive := true)")
    lines.append("-- Another file: join read_csv('FILE') using (qid)")
    lines.append("-- A part of the path: regexp_extract(filename, 'PATTERN', 1)")
    return (
        "If a field is in another file, in the path or deeper inside, save this beside the file "
        "as study.sql, complete it and load that:\n" + "".join(f"    {line}\n" for line in lines)
    )
