"""The parts that every game is built from. See docs/rules-core.md."""

from games.core.action import TICK, Action, Events, Move, Sender, event
from games.core.bots import Bot, Strength
from games.core.chance import Chance
from games.core.clock import SECOND, Clock, StoppedClock
from games.core.deck import Deck
from games.core.fields import Fields, Json, quote
from games.core.game import Game, Outcome
from games.core.race import Race
from games.core.record import Record
from games.core.seats import Seating, with_item
from games.core.session import Session

__all__ = [
    "SECOND",
    "TICK",
    "Action",
    "Bot",
    "Chance",
    "Clock",
    "Deck",
    "Events",
    "Fields",
    "Game",
    "Json",
    "Move",
    "Outcome",
    "Race",
    "Record",
    "Seating",
    "Sender",
    "Session",
    "StoppedClock",
    "Strength",
    "event",
    "quote",
    "with_item",
]
