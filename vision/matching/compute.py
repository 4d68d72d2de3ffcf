"""Compiled kernels and the threads that run them."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import cv2
import numba
from numba.core import event
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")

_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk where there is a place to write it."""
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(Function, numba.njit(**_OPTIONS)(function))


def when_compiling(notify: Callable[[], object]) -> None:
    """Call `notify` the first time that a kernel is not in the cache."""

    class Once(event.Listener):
        pending = True

        def on_start(self, _: object) -> None:
            if self.pending:
                self.pending = False
                notify()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Once())  # type: ignore[no-untyped-call]


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Map over as many threads as OpenCV uses, so that `cv2.setNumThreads` governs both."""
    items = list(items)
    threads = min(cv2.getNumThreads(), len(items))
    if threads <= 1:
        return [work(item) for item in items]
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)
