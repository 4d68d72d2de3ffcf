"""Work spread over as many threads as OpenCV uses, so that `cv2.setNumThreads` governs both."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import cv2

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item], most: int = 4) -> Iterator[Result]:
    """Results in order. Ctrl-C, or a caller that has enough, waits only for the items that have begun.

    `most` threads are few by default, since each may hold a 48-megapixel photograph.
    """
    items = list(items)
    threads = min(cv2.getNumThreads(), len(items), most)
    if threads <= 1:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor  # Slow to import, for a process with one card.

    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    return list(in_parallel(work, items, most=cv2.getNumThreads()))
