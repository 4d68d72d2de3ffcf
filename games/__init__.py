"""The rules core and the games, with their bots. Standard library only: no pixels, clock or I/O."""

from games.core import Action, Events, Game, Json, Move, Outcome, Record, Sender, Session, Strength
from games.core.errors import BadOptions, BadRecord, IllegalAction, RulesError
from games.registry import GAMES, game_named, replay, start

__all__ = [
    "GAMES",
    "Action",
    "BadOptions",
    "BadRecord",
    "Events",
    "Game",
    "IllegalAction",
    "Json",
    "Move",
    "Outcome",
    "Record",
    "RulesError",
    "Sender",
    "Session",
    "Strength",
    "game_named",
    "replay",
    "start",
]
