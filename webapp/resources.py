"""What the app has to work with, whether in a room or out of one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar, cast

from boards.library import Library
from webapp.jobs import Jobs
from webapp.network import Network
from webapp.storage import Database

T = TypeVar("T")


class Kept:
    """Objects that the app's parts keep for themselves: one of each class, found by that class."""

    def __init__(self) -> None:
        self._by_class: dict[type, object] = {}

    def add(self, value: object) -> None:
        self._by_class[type(value)] = value

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._by_class[kind])

    def made(self, kind: type[T]) -> T:
        """For a class that takes no arguments, so that nobody need add it first."""
        return cast(T, self._by_class.setdefault(kind, kind()))


@dataclass
class Resources:
    home: Path
    db: Database
    library: Library
    clock: Callable[[], float]
    """Seconds that never go back. Tests pass their own."""
    jobs: Jobs = field(default_factory=Jobs)
    network: Network = field(default_factory=Network)
    parts: Kept = field(default_factory=Kept)
