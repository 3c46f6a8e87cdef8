"""Running one step of a load beside the next."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class Prefetch(Iterator[T]):
    """The items in order. From now until it is closed, a thread keeps `count` of them ready."""

    def __init__(self, items: Generator[T, None, None], count: int) -> None:
        self._items = items
        self._thread = ThreadPoolExecutor(1)
        self._coming = deque(self._thread.submit(next, items, None) for _ in range(count))

    def __next__(self) -> T:
        self._coming.append(self._thread.submit(next, self._items, None))
        if (item := self._coming.popleft().result()) is None:
            raise StopIteration
        return item

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._coming.clear()
        self._items.close()
