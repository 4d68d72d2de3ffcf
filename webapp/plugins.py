"""The `Plugin` record, by which a feature or a game adds itself to the app."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from flask import Blueprint

from webapp.rooms.webgame import WebGame
from webapp.services import Link, Services


@dataclass(frozen=True)
class Plugin:
    blueprints: Sequence[Blueprint] = ()
    games: Sequence[WebGame] = ()
    migrations: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """SQL scripts, oldest first, by the name that the database records. Released ones never change."""
    links: Sequence[Link] = ()
    drills: Sequence[Link] = ()
    """Links to solo practice pages, which the Train page lists."""
    room_modules: Sequence[str] = ()
    """Paths under `/static/` of modules whose `attach(room, slots)` runs on every room's page."""
    start: Callable[[Services], None] | None = None
    """Called once for each app, when storage is ready."""
    expire: Callable[[Services], None] | None = None
    """Deletes expired data. Called after every plugin's `start`, and then each hour."""


def folder_blueprint(folder: Path) -> Blueprint:
    """Return a blueprint for a feature's own `static/` and `templates/` folders.

    Static files are served at `/static/FOLDER/`. It is apart from the feature's routes, so that a guard on
    those does not keep a guest's phone from the scripts.
    """
    name = folder.name
    return Blueprint(f"{name}_files", __name__, folder / "static", f"/static/{name}", folder / "templates")
