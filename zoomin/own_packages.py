"""Keeps zoomin's internal packages in reach from a directory with a `boards/` or `games/` of the user's.

Python looks in the current directory first, so the user's folder would hide ours. Importing this module makes
each such name lead to ours first and to the user's for whatever ours lacks, so that their own code runs too.
"""

import functools
import importlib.util
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

_NAMES = ("benchmarks", "boards", "games", "rules", "vision", "webapp")
_ROOT = Path(__file__).resolve().parent.parent


class _OursFirst:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in _NAMES:
            return None
        source = str(_ROOT / name / "__init__.py")
        return importlib.util.spec_from_file_location(name, source, loader=_SharingLoader(name, source))


class _SharingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        elsewhere = [folder for folder in sys.path if Path(folder).resolve() != _ROOT]
        if theirs := PathFinder.find_spec(self.name, elsewhere):
            module.__path__ = [*module.__path__, *(theirs.submodule_search_locations or ())]
            vars(module).setdefault("__getattr__", _attributes_of(theirs))


def _attributes_of(theirs: ModuleSpec) -> Callable[[str], object]:
    """The user's code runs only if somebody asks for a name that is none of our modules."""

    @functools.cache
    def their_module() -> ModuleType:
        module = importlib.util.module_from_spec(theirs)
        if theirs.loader:
            theirs.loader.exec_module(module)
        return module

    def attribute(name: str) -> object:
        if name.startswith("_") or importlib.util.find_spec(f"{theirs.name}.{name}"):
            raise AttributeError(name)
        return getattr(their_module(), name)

    return attribute


def _claim_names() -> None:
    sys.meta_path.insert(0, _OursFirst)
    for name in _NAMES:
        if imported := sys.modules.get(name):
            folders = list(getattr(imported, "__path__", ()))
            if _ROOT / name not in [Path(folder).resolve() for folder in folders]:
                imported.__path__ = [str(_ROOT / name), *folders]


_claim_names()
