"""The array type, and kernels that Numba runs. The matcher's are `native`, which starts sooner."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])
# For each array that a kernel takes: its type's code, its dimensions, and whether it is contiguous.
Kinds = tuple[tuple[str, int, bool], ...]

NUMBA_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk where there is a place to write it."""
    import numba

    try:
        dispatcher: Any = numba.njit(cache=True, **NUMBA_OPTIONS)(function)
    except RuntimeError:
        return cast(Function, numba.njit(**NUMBA_OPTIONS)(function))
    dispatcher._cache = _ForgivingCache(dispatcher._cache)
    return cast(Function, dispatcher)


class _ForgivingCache:
    """Numba's cache raises on a file that a power cut has emptied, and on a full disk."""

    def __init__(self, cache: Any) -> None:
        self._cache = cache

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return self._cache.load_overload(signature, context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with contextlib.suppress(OSError):
                self._cache.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with contextlib.suppress(Exception):
            self._cache.save_overload(signature, compiled)
