"""Long work, spread over the cores and reported as it goes."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Progress = Callable[[float, str], None]
"""Called with the share that is done, from 0 to 1, and the name of the step."""
Item = TypeVar("Item")
Result = TypeVar("Result")

# Each worker may hold a 48-megapixel photograph.
_WORKERS = min(4, os.cpu_count() or 1)


def silent(share: float, step: str) -> None:
    """The progress that nobody watches."""


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Results in order. Ctrl-C, or a caller that has enough, waits only for the items that have begun."""
    pool = ThreadPoolExecutor(_WORKERS)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
