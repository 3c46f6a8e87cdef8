"""Keeping several calls in flight, in order, and logging each as it returns."""

import asyncio
from collections.abc import Iterator

from reasonaudit.endpoints.client import Client
from reasonaudit.endpoints.endpoint import Endpoint
from reasonaudit.endpoints.http_errors import Fault
from reasonaudit.endpoints.jobs import Call
from reasonaudit.endpoints.outcome import Outcome
from reasonaudit.endpoints.resume import History
from reasonaudit.errors import ReasonauditError, StoppedEarly
from reasonaudit.progress import Progress

# More than one question's prompts, so that one question that cannot be asked stops nothing.
FAILURES_IN_A_ROW = 30


def ask_all(endpoint: Endpoint, history: History, outcome: Outcome, progress: Progress) -> None:
    """Ask for `outcome.to_ask`, and count into `outcome`."""
    try:
        asyncio.run(_Pool(endpoint, history, outcome, progress).run())
    except KeyboardInterrupt:
        outcome.stop = StoppedEarly("Interrupted. Run this again to go on.")


class _Pool:
    def __init__(
        self, endpoint: Endpoint, history: History, outcome: Outcome, progress: Progress
    ) -> None:
        self._endpoint = endpoint
        self._history = history
        self._outcome = outcome
        self._progress = progress
        self._failures = 0

    async def run(self) -> None:
        calls = (call for call, _ in self._outcome.to_ask)
        n_workers = min(self._endpoint.concurrency, len(self._outcome.to_ask))
        async with Client(self._endpoint, self._progress) as client:
            try:
                async with asyncio.TaskGroup() as group:
                    for _ in range(n_workers):
                        group.create_task(self._work(client, calls))
            except ExceptionGroup as errors:
                first = errors.exceptions[0]
                if not isinstance(first, ReasonauditError):
                    raise first from None
                self._outcome.stop = first

    async def _work(self, client: Client, calls: Iterator[Call]) -> None:
        outcome = self._outcome
        while outcome.stop is None and (call := next(calls, None)):
            try:
                await self._ask(client, call)
            except StoppedEarly as stop:
                # Calls in flight are paid for, so the other workers finish theirs.
                outcome.stop = outcome.stop or stop
                return
            failed = f", {outcome.faults.total():,} failed" if outcome.faults else ""
            self._progress.advance(1, f"{outcome.tokens:,} tokens{failed}")

    async def _ask(self, client: Client, call: Call) -> None:
        try:
            reply = await client.ask(call.request)
            if again := self._outcome.job.follow_up(call, reply):
                self._outcome.tokens += reply.tokens
                reply = await client.ask(again)
        except Fault as fault:
            self._outcome.log_fault(call, fault)
            # Calls that always fail come first in a resumed run, and must not block the rest.
            self._failures += not self._history.has_failed(call.fields)
            if self._failures >= FAILURES_IN_A_ROW:
                raise StoppedEarly(
                    f"{FAILURES_IN_A_ROW} calls in a row failed, so the run stopped. "
                    "Check the server and the parameters, then run this again."
                ) from None
        else:
            self._failures = 0
            self._outcome.log_reply(call, reply)
