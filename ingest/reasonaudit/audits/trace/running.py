"""The calls of a trace-use audit, and the records that their journal adds up to."""

import os
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from reasonaudit.audits.trace.items import Item
from reasonaudit.audits.trace.prompts import Delivery, as_text
from reasonaudit.audits.trace.records import Output, Recorder
from reasonaudit.endpoints.jobs import Call, Job, Slot, values_of
from reasonaudit.endpoints.journal import Journal, folder_name
from reasonaudit.endpoints.jsonl import Row, fingerprint
from reasonaudit.endpoints.replies import Reply
from reasonaudit.endpoints.resume import History, State, latest_rows
from reasonaudit.errors import ReasonauditError

_SETTINGS = ("model_id", "model_returned", "provider", "params")
_ITEM_KEY = ("example_id", "lang")


class TraceJob(Job):
    name = "trace run"
    slot_fields = ("experiment", "model", "example_id", "lang", "condition")
    version_fields = ("request_sha256",)


@dataclass(frozen=True)
class TraceRun:
    items: list[Item]
    delivery: Delivery
    experiment: str
    model: str
    runs: Path
    items_file: Path

    @property
    def folder(self) -> Path:
        return self.runs / "trace-use" / folder_name(self.model)

    @property
    def journal(self) -> Journal:
        # Hidden, so that loading the folder finds the records alone.
        return Journal(self.folder / ".calls")

    def calls(self) -> list[Call]:
        """Item by item, so that a partial run has whole examples."""
        return [call for item in self.items for call in self._calls(item)]

    def refuse_other_mode(self) -> None:
        for row in latest_rows(TraceJob(), self.journal).values():
            if self._is_ours(row) and row.get("trace_mode") != self.delivery.mode:
                raise ReasonauditError(
                    f'Experiment "{self.experiment}" ran {self.model} with --trace-mode '
                    f"{row.get('trace_mode')}. The two modes are different experiments, so nothing "
                    f"was done.\nPass --experiment {self.experiment}-{self.delivery.mode}."
                )

    def reworded(self) -> list[Slot]:
        """The id and language of each item that was last asked with another text."""
        history = History(TraceJob(), self.journal)
        changed = (call for call in self.calls() if history.state(call.fields) == State.CHANGED)
        return list(dict.fromkeys(values_of(call.fields, _ITEM_KEY) for call in changed))

    def refuse_other_items(self, reworded: Set[Slot]) -> None:
        """A record is known by its id, so those of two files would replace each other."""
        for row in latest_rows(TraceJob(), self.journal).values():
            other = row.get("items_file") or self._items_name
            is_replaced = self._is_ours(row) and values_of(row, _ITEM_KEY) in reworded
            if is_replaced and other != self._items_name:
                raise ReasonauditError(
                    f'Experiment "{self.experiment}" has asked another item as '
                    f'"{row["example_id"]}", from {os.path.normpath(self.runs / other)}. Their '
                    f"records would replace each other, so nothing was done.\nGive "
                    f"{self.items_file} an --experiment of its own, or pass --force if it is the "
                    "other's new version."
                )

    def records(self, recorder: Recorder) -> Iterator[Row]:
        """A record for each item that has a reply to any of its current requests."""
        job = TraceJob()
        latest = latest_rows(job, self.journal)
        for item in self.items:
            rows = [
                row
                for call in self._calls(item)
                if (row := latest.get(job.slot(call.fields)))
                and row.get("request_sha256") == call.fields["request_sha256"]
            ]
            if rows:
                about = {
                    **self._about,
                    "timestamp_utc": max(row["timestamp_utc"] for row in rows),
                    **{name: rows[0].get(name) for name in _SETTINGS},
                }
                yield recorder.record(about, item, {row["condition"]: _output(row) for row in rows})

    def _is_ours(self, row: Row) -> bool:
        return (row["experiment"], row.get("model")) == (self.experiment, self.model)

    @cached_property
    def _items_name(self) -> str:
        # From the journals, so that it holds when the study's folder moves.
        return Path(os.path.relpath(self.items_file.resolve(), self.runs.resolve())).as_posix()

    @property
    def _about(self) -> Row:
        return {
            "experiment": self.experiment,
            "model": self.model,
            "trace_mode": self.delivery.mode,
        }

    def _calls(self, item: Item) -> Iterator[Call]:
        for condition, request in self.delivery.requests(item).items():
            fields = {
                **self._about,
                "example_id": item.example_id,
                "lang": item.lang,
                "condition": condition,
                "items_file": self._items_name,
                "prompt": as_text(request),
                "request_sha256": fingerprint(request.body),
            }
            yield Call(fields, request)


def _output(row: Row) -> Output:
    reply = Reply(row.get("content"), row.get("reasoning"), finish_reason=row.get("finish_reason"))
    return Output(row["prompt"], reply)
