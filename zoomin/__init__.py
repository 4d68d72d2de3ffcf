"""A computer-vision trainer and referee for seek-and-find games.

`Index` finds small pictures in a big one, and answers with a `Match`. `Referee` judges where a finger
points on the board of a `Pack`. Bad input raises `InputError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from common.errors import InputError

if TYPE_CHECKING:
    from zoomin.index import Index, Match
    from zoomin.pack import Pack
    from zoomin.referee import Referee

__version__ = "0.1.0"
__all__ = ["Index", "InputError", "Match", "Pack", "Referee"]


def __getattr__(name: str) -> object:
    # OpenCV loads only when it is needed, so that `zoomin --help` is quick and can explain a failure to load.
    if name in __all__:
        return getattr(import_module(f"zoomin.{'index' if name == 'Match' else name.lower()}"), name)
    raise AttributeError(f"module 'zoomin' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
