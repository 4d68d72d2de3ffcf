"""The games. A new one is a folder and a line here."""

from importlib import import_module
from typing import Any

from games.core import Game, Record, Session, quote
from games.core.errors import BadOptions, BadRecord, RulesError

_FOLDERS = [
    "zoom_in",
    "training",
    "zoomies",
    "zoob",
    "zoob.challenge",
]

GAMES: dict[str, Game[Any]] = {
    game.name: game for game in (import_module(f"games.{folder}").GAME for folder in _FOLDERS)
}


def game_named(name: object, error: type[RulesError] = BadOptions) -> Game[Any]:
    if not isinstance(name, str) or name not in GAMES:
        raise error(f"there is no game {quote(name)}; the games are: {', '.join(GAMES)}")
    return GAMES[name]


def start(name: str, options: object, seed: int) -> Session[Any]:
    """A new game. Raises `BadOptions`."""
    return Session.start(game_named(name), options, seed)


def replay(record: Record) -> Session[Any]:
    """The game as it stood after the record's last action. Raises `BadRecord`."""
    return Session.replay(game_named(record.game, BadRecord), record)
