"""Taking turns among keys, and resting those that hit a limit."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from reasonaudit.endpoints.environment import Key
from reasonaudit.endpoints.http_errors import Fault, FaultKind
from reasonaudit.errors import StoppedEarly

# A longer wait than this is spent better with the program closed.
LONGEST_WAIT_S = 15 * 60
_SHORTEST_REST_S = 0.05
_DEFAULT_REST_S = 5.0
_DEFAULT_DAILY_REST_S = 3600.0
_YEAR_S = 365 * 86400


class KeyRing:
    def __init__(self, keys: Sequence[Key], *, waits: bool = False) -> None:
        self._waits = waits
        self._turns = deque(keys)
        self._ready_at = dict.fromkeys(keys, 0.0)
        self._spent: dict[Key, tuple[Fault, datetime | None]] = {}

    async def take(self) -> Key:
        """The next key that may be used, once one may. Raises when all are spent for the day."""
        while self._turns:
            now = time.monotonic()
            for _ in range(len(self._turns)):
                self._turns.rotate(-1)
                if self._ready_at[self._turns[-1]] <= now:
                    return self._turns[-1]
            await asyncio.sleep(min(self._ready_at[key] for key in self._turns) - now)
        raise StoppedEarly(self._when_to_return())

    def rest(self, key: Key, fault: Fault) -> None:
        is_daily = fault.kind == FaultKind.DAILY_LIMIT
        default_s = _DEFAULT_DAILY_REST_S if is_daily else _DEFAULT_REST_S
        wait_s = default_s if fault.wait_s is None else max(fault.wait_s, _SHORTEST_REST_S)
        is_brief = not is_daily and wait_s <= LONGEST_WAIT_S
        if fault.kind != FaultKind.NO_CREDIT and (is_brief or self._waits):
            self._ready_at[key] = max(self._ready_at[key], time.monotonic() + wait_s)
        elif key in self._turns:
            self._turns.remove(key)
            back = datetime.now(UTC) + timedelta(seconds=min(wait_s, _YEAR_S))
            self._spent[key] = fault, None if fault.wait_s is None else back

    def _when_to_return(self) -> str:
        faults = [fault for fault, _ in self._spent.values()]
        said = f"The server said: {faults[-1].message}"
        if all(fault.kind == FaultKind.NO_CREDIT for fault in faults):
            return f"The account is out of credit. {said}\nAdd credit, then run this again."
        times = [back for _, back in self._spent.values() if back]
        when = "tomorrow"
        if times:
            back = (min(times) + timedelta(minutes=1)).astimezone()
            # Groq's day refills bit by bit, so the time that it names is that of one more call.
            when = f"after {back:%Y-%m-%d %H:%M %Z}; a whole day's quota may take a day"
        return (
            f"Every key has hit a daily limit. {said}\n"
            f"Run this again {when}. With --wait it sleeps and goes on by itself."
        )
