"""How a part of the app, or a game, plugs in."""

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
    folders: Mapping[str, Path] = field(default_factory=dict)
    """By NAME, folders whose `static/` is served at `/static/NAME/`, and whose templates are `NAME/...`."""
    migrations: Sequence[str] = ()
    """SQL scripts, oldest first. A released one is never changed: add another."""
    links: Sequence[Link] = ()
    drills: Sequence[Link] = ()
    """Pages on which to practise alone, which the training page offers."""
    room_modules: Sequence[str] = ()
    """Paths under `/static/` of modules whose `attach(room, slots)` runs on every room's page."""
    start: Callable[[Services], None] | None = None
    """Called once for each app, when storage is ready."""
    expire: Callable[[Services], None] | None = None
    """Deletes what has had its time. Called after every `start`, and then each hour."""
