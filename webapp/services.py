"""The app's shared services, which a view gets from `services()`."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from typing import cast

from flask import Flask, current_app

from webapp.periodic import PeriodicTasks
from webapp.resources import Resources
from webapp.rooms.registry import Rooms
from webapp.rooms.webgame import WebGame


@dataclass(frozen=True)
class Link:
    """An entry of the navigation bar. With a `blurb` it is also a tile on the home page."""

    title: str
    url: str
    art: str
    blurb: str = ""
    owner_only: bool = False
    order: int = 50


@dataclass(kw_only=True)
class Services(Resources):
    games: InitVar[Sequence[WebGame]]
    links: Sequence[Link]
    drills: Sequence[Link]
    room_modules: Sequence[str]
    periodic_tasks: PeriodicTasks = field(default_factory=PeriodicTasks)

    def __post_init__(self, games: Sequence[WebGame]) -> None:
        self.rooms = Rooms(self, games)

    def close(self) -> None:
        self.periodic_tasks.close()
        self.jobs.close()
        self.rooms.close()
        self.db.close()


def services(app: Flask | None = None) -> Services:
    return cast(Services, (app or current_app).extensions["zoomin"])
