"""Keeping the dashboard's copy of the warehouse current."""

import atexit
import threading
from functools import cache
from pathlib import Path

from reasonaudit.warehouse.mirror import Mirror

_POLL_S = 1.0
_EXIT_WAIT_S = 2.0


@cache
def start_following(live: Path) -> tuple[Mirror, threading.Event]:
    """Returns at once, so that a large copy is made while the server starts.

    The mirror stays current for the life of this process, also with no page open. The event is
    set after its first look at the warehouse.
    """
    mirror, has_looked, is_exiting = Mirror(live), threading.Event(), threading.Event()

    def poll() -> None:
        while not is_exiting.is_set():
            mirror.refresh()
            has_looked.set()
            is_exiting.wait(_POLL_S)

    thread = threading.Thread(target=poll, name="mirror", daemon=True)
    thread.start()

    # Python aborts if it has to end a thread that is inside DuckDB.
    @atexit.register
    def stop() -> None:
        is_exiting.set()
        thread.join(_EXIT_WAIT_S)

    return mirror, has_looked
