"""The list of games. To add one, make a folder and add a line here: see docs/architecture.md."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from rules import BadOptions, BadRecord, Game, Record, RulesError, Session, quote

# Each game's folder, and the folders that it needs. A game is left out if one of those is not listed.
_LISTED: dict[str, list[str]] = {
    "zoom_in": [],
    "practice": ["zoom_in"],
    "puzzle": ["zoom_in"],
    "everyone": ["zoom_in"],
    "zoomies": [],
    "zoob": [],
}
FOLDERS = [folder for folder, bases in _LISTED.items() if all(base in _LISTED for base in bases)]

GAMES: dict[str, Game[Any]] = {
    game.name: game for folder in FOLDERS for game in import_module(f"{__name__}.{folder}").RULES
}


def modules_named(name: str) -> dict[str, ModuleType]:
    """Return the module called `name` from each game that has one, by folder."""
    paths = {folder: f"{__name__}.{folder}.{name}" for folder in FOLDERS}
    return {folder: import_module(path) for folder, path in paths.items() if find_spec(path)}


def game_named(name: object, error: type[RulesError] = BadOptions) -> Game[Any]:
    if not isinstance(name, str) or name not in GAMES:
        raise error(f"there is no game {quote(name)}; the games are: {', '.join(GAMES)}")
    return GAMES[name]


def start(name: str, options: object, seed: int) -> Session[Any]:
    """Start a new game. Raises `BadOptions`."""
    return Session.start(game_named(name), options, seed)


def replay(record: Record) -> Session[Any]:
    """Replay a record, and return the game as it stood after the last action. Raises `BadRecord`."""
    return Session.replay(game_named(record.game, BadRecord), record)
