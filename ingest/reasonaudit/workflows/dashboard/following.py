"""Keeping the dashboard's copy of the warehouse current."""

import threading
import time
from functools import cache
from pathlib import Path

from reasonaudit.warehouse.mirror import Mirror, MirrorState, Snapshot

__all__ = ["Mirror", "MirrorState", "Snapshot", "follow", "start_following"]

_POLL_S = 1.0


@cache
def start_following(live: Path) -> tuple[Mirror, threading.Event]:
    """Returns at once, so that a large copy is made while the server starts.

    The mirror stays current for the life of this process, also with no page open. The event is
    set after its first look at the warehouse.
    """
    mirror, has_looked = Mirror(live), threading.Event()

    def poll() -> None:
        while True:
            mirror.refresh()
            has_looked.set()
            time.sleep(_POLL_S)

    threading.Thread(target=poll, name="mirror", daemon=True).start()
    return mirror, has_looked


def follow(live: Path) -> Mirror:
    mirror, has_looked = start_following(live)
    has_looked.wait()
    return mirror
