"""A computer-vision trainer and referee for seek-and-find games.

`Index` finds small pictures in a big one, and answers with a `Match`. Bad input raises `InputError`.
"""

from typing import TYPE_CHECKING

from vision.errors import InputError

if TYPE_CHECKING:
    from zoomin.index import Index, Match

__version__ = "0.1.0"
__all__ = ["Index", "InputError", "Match"]


def __getattr__(name: str) -> object:
    # OpenCV loads only when it is needed, so that `zoomin --help` is quick and can explain a failure to load.
    if name in __all__:
        from zoomin import index

        return getattr(index, name)
    raise AttributeError(f"module 'zoomin' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
