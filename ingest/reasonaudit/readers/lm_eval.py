"""The samples files of lm-evaluation-harness."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reasonaudit.errors import ReasonauditError
from reasonaudit.progress import Progress
from reasonaudit.readers.names import listed, shown
from reasonaudit.readers.opening import read_whole
from reasonaudit.readers.options import LoadOptions
from reasonaudit.readers.records import Source, batched, from_json
from reasonaudit.readers.tool_logs import (
    MISSHAPEN,
    Json,
    Unusable,
    converted,
    gold_of,
    study_fields,
)
from reasonaudit.readers.values import LETTERS

SAMPLE_KEYS = {"doc_id", "doc", "resps", "filtered_resps"}
_FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d(?:\.\d+)?)")


def read_lm_eval(path: Path, lines: Source, options: LoadOptions, progress: Progress) -> Source:
    shared = _from_file_name(path)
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
        return _run_logs(sample, shared, options)

    def records() -> Iterator[tuple[int, str | None, str | None]]:
        numbered = (row for batch in lines.batches for row in batch["line", "record"].iter_rows())
        nothing = ("holds no multiple-choice samples", "Only those load from this tool.")
        if "filter" in options.set:
            reason = (
                f"holds no multiple-choice samples of the filter {shown(options.set['filter'])}"
            )
            nothing = (reason, "Check the name.")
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

    return Source(batched(records()), is_tool_log=True)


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


def _requests(sample: Json) -> list[list[Any]]:
    arguments = sample["arguments"]
    if isinstance(arguments, dict):
        return [
            [request["arg_0"], request["arg_1"]]
            for request in (arguments[f"gen_args_{at}"] for at in range(len(arguments)))
        ]
    return list(arguments)


def _choices(doc: Json) -> list[Any]:
    choices = doc.get("choices") or doc.get("options") or []
    choices = choices.get("text", list(choices.values())) if isinstance(choices, dict) else choices
    return choices if isinstance(choices, list) else []


def _run_logs(sample: Json, shared: Json, options: LoadOptions) -> list[Json]:
    doc, requests = sample["doc"], _requests(sample)
    # Each task counts its documents from 0.
    record = shared | {
        "qid": f"{shared['task']}/{int(sample['doc_id'])}",
        "subject": shared["task"],
    }
    record |= {key: sample[key] for key in ("doc_id", "doc", "target")}
    record["prompt"] = requests[0][0]
    replies = sample["resps"][0]
    if not all(isinstance(reply, str) for reply in replies):
        return [record | _likeliest(sample, requests, options) | study_fields(doc, options)]
    choices = _choices(doc)
    record |= {
        "gold": gold_of(sample["target"], choices, options),
        "n_options": len(choices) or None,
        "params": {name: value for name, value in requests[0][1].items() if name != "until"},
    } | study_fields(doc, options)
    if len(replies) == 1:
        return [record | {"content": replies[0], "answer": sample["filtered_resps"][0]}]
    # The filter gave one answer for all the repeats, so each is read from its own reply.
    return [record | {"content": reply, "rep": rep} for rep, reply in enumerate(replies)]


def _likeliest(sample: Json, requests: list[list[Any]], options: LoadOptions) -> Json:
    """A task scored by log-likelihood: the answer is the likeliest option, as in `acc`."""
    scores = [float(score) for score, _ in sample["filtered_resps"]]
    # `acc_mutual_info` asks for each option a second time, without the question.
    n_options = sum(request[0] != "" for request in requests) or len(requests)
    if not 2 <= n_options <= len(LETTERS):
        raise Unusable("it is not a multiple-choice sample.")
    texts = [request[1].strip() for request in requests[:n_options]]
    target = str(sample["target"]).strip()
    is_index = target.isdigit() and int(target) < n_options
    best = max(range(n_options), key=scores.__getitem__)
    gold = LETTERS[int(target)] if is_index else gold_of(target, texts, options)
    # Whether a target such as "1" is an index or an option's text shows only in the score.
    is_scored = "acc" in sample and "gold" not in options.map
    if is_scored and (float(sample["acc"]) == 1) != (gold == LETTERS[best]):
        raise Unusable(
            f'"target" is {shown(target)}, which does not fit the logged "acc". '
            "Name the key with --map gold=doc.NAME."
        )
    return {"gold": gold, "n_options": n_options, "answer": LETTERS[best]}
