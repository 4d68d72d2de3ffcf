"""The array type, and kernels: functions that Numba compiles. It is imported when one is first called."""

import contextlib
import functools
import logging  # noqa: F401 (a fork must wait for a compile before it takes the lock that logging registers)
import os
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_helpers: list[Callable[..., Any]] = []
_listeners: list[Callable[[], object]] = []
_compiling = threading.RLock()
if hasattr(os, "register_at_fork"):
    # A child forked in the middle of a compile would wait for ever for Numba's own lock.
    os.register_at_fork(
        before=_compiling.acquire, after_in_parent=_compiling.release, after_in_child=_compiling.release
    )


def kernel(function: Function) -> Function:
    """Compile the function at its first call. Call it from Python, with positional arguments."""
    compiled: Callable[..., Any] | None = None

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled is not None:
            try:
                return compiled(*arguments)
            except TypeError:  # It was compiled for other kinds of array.
                pass
        with _compiling:
            from vision.matching.jit import compile_for

            compiled = compile_for(function, arguments, _helpers, _notify)
        return compiled(*arguments)

    return cast(Function, call)


def helper(function: Function) -> Function:
    """Let kernels call the function. Called from Python, it stays Python."""
    _helpers.append(function)
    return function


@contextlib.contextmanager
def when_compiling(notify: Callable[[], object]) -> Iterator[None]:
    """Within this block, call `notify` the first time that a kernel is not in the cache."""
    _listeners.append(notify)
    try:
        yield
    finally:
        with contextlib.suppress(ValueError):
            _listeners.remove(notify)


def _notify() -> None:
    while _listeners:
        _listeners.pop()()
