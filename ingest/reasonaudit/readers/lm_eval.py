"""The samples files of lm-evaluation-harness."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.kinds import kind_of_log
from reasonaudit.readers.names import listed, shown
from reasonaudit.readers.opening import read_whole
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import Source, batched, from_json
from reasonaudit.readers.tool_logs import MISSHAPEN, Json, converted

SAMPLE_KEYS = {"doc_id", "doc", "resps", "filtered_resps"}
_FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d(?:\.\d+)?)")


def read_lm_eval(path: Path, lines: Source, options: LoadOptions, progress: Progress) -> Source:
    shared, kind = _from_file_name(path), kind_of_log("lm-eval", options.kind)
    converter = kind.converters["lm-eval"]
    filters: dict[str, None] = {}
    seen: Counter[int] = Counter()

    def number_of(sample: Json) -> int | str:
        key = hash(repr([sample["doc_id"], sample["doc"], sample["resps"]]))
        seen[key] += 1
        return "none" if seen[key] == 1 and options.set.get("filter") == "none" else seen[key]

    def convert(line: str) -> list[Json]:
        sample = from_json(line)
        # A document is there once for each filter. Older versions name none, so they are numbered.
        name = str(sample.get("filter") or number_of(sample))
        filters[name] = None
        if name != options.set.get("filter", next(iter(filters))):
            return []
        return converter.convert(sample, shared, options)

    def records() -> Iterator[tuple[int, str | None, str | None]]:
        numbered = (row for batch in lines.batches for row in batch["line", "record"].iter_rows())
        nothing = (f"holds no {converter.wanted}", converter.remedy)
        if chosen := options.set.get("filter"):
            nothing = (f"{nothing[0]} of the filter {shown(chosen)}", "Check the name.")
        yield from converted(path, numbered, convert, nothing)
        if lines.position and lines.position.torn_line:
            raise ReasonauditError(
                f"{path}, line {lines.position.torn_line}: the file is cut short. Copy it again."
            )
        if len(filters) > 1 and "filter" not in options.set:
            progress.warn(
                f"{path} has the filters {listed(filters)}, and the first one's answers were "
                f"taken. --set filter={list(filters)[1]} takes the next one's."
            )

    return Source(batched(records()), logged_kind=kind.name)


def _from_file_name(path: Path) -> Json:
    """The task and the time, and the model that the results file beside it names."""
    named = _FILE_NAME.match(path.name)
    if not named:
        return {"task": path.name.partition(".")[0]}
    day, _, time = named["time"].partition("T")
    shared = {"task": named["task"], "timestamp_utc": f"{day}T{time.replace('-', ':')}"}
    try:
        results = from_json(read_whole(path.with_name(f"results_{named['time']}.json")))
        return shared | dict.fromkeys(("model", "model_id"), results["model_name"])
    except (FileNotFoundError, *MISSHAPEN):
        return shared
