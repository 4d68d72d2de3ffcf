"""The resources that rooms and routes share: the database, the library, the clock and jobs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar, cast

from boards.library import Library
from webapp.jobs import Jobs
from webapp.network import Network
from webapp.storage import Database

T = TypeVar("T")


class Registry:
    """Holds one object of each class, looked up by that class."""

    def __init__(self) -> None:
        self._by_class: dict[type, object] = {}

    def add(self, value: object) -> None:
        self._by_class[type(value)] = value

    def __getitem__(self, kind: type[T]) -> T:
        return cast(T, self._by_class[kind])

    def get_or_create(self, kind: type[T]) -> T:
        """Return the object of this class, creating it with no arguments if there is none."""
        return cast(T, self._by_class.setdefault(kind, kind()))


@dataclass
class Resources:
    home: Path
    db: Database
    library: Library
    clock: Callable[[], float]
    """Returns monotonic seconds. Tests pass their own."""
    jobs: Jobs = field(default_factory=Jobs)
    network: Network = field(default_factory=Network)
    parts: Registry = field(default_factory=Registry)
