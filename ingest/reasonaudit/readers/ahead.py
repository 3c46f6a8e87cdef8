"""Running one step of a load beside the next."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")


def ahead(items: Generator[T, None, None], count: int) -> Generator[T, None, None]:
    """The items in order, made in a thread that runs up to `count` ahead. Close it to stop that."""
    with closing(items):
        pool = ThreadPoolExecutor(1)
        try:
            coming = deque(pool.submit(next, items, None) for _ in range(count))
            while (item := coming.popleft().result()) is not None:
                coming.append(pool.submit(next, items, None))
                yield item
        finally:
            pool.shutdown(cancel_futures=True)
