"""How a part of the app plugs in: `webapp/<part>/plugin.py` defines `PLUGIN`, and is found from there."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Blueprint

if TYPE_CHECKING:
    from webapp.rooms.webgame import WebGame
    from webapp.services import Services


@dataclass(frozen=True)
class Link:
    """An entry of the navigation bar. With a `blurb` it is also a tile on the home page."""

    title: str
    url: str
    art: str
    blurb: str = ""
    owner_only: bool = False
    order: int = 50


@dataclass(frozen=True)
class Plugin:
    blueprints: Sequence[Blueprint] = ()
    games: Sequence[WebGame] = ()
    migrations: Sequence[str] = ()
    """SQL scripts, oldest first. A released one is never changed: add another."""
    links: Sequence[Link] = ()
    room_modules: Sequence[str] = ()
    """Paths under `static/` of modules whose `attach(room, slots)` runs on every room's page."""
    start: Callable[[Services], None] | None = None
    """Called once for each app, when storage is ready."""


def discover_plugins() -> dict[str, Plugin]:
    parts = sorted(path.parent.name for path in Path(__file__).parent.glob("*/plugin.py"))
    return {part: importlib.import_module(f"webapp.{part}.plugin").PLUGIN for part in parts}
