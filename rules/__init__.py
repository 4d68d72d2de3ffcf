"""The parts that every game is built from. Standard library only: no pixels, clock or I/O."""

from common.fields import Fields, Json, quote
from rules.action import TICK, Action, ActionSpec, Events, Sender, event
from rules.bots import Bot, Strength
from rules.chance import Chance
from rules.clock import SECOND, Clock, StoppedClock
from rules.deck import Deck
from rules.errors import BadOptions, BadRecord, IllegalAction, RulesError
from rules.game import Game, Outcome
from rules.race import Race
from rules.record import Record
from rules.seats import Seating, with_item
from rules.session import Session

__all__ = [
    "SECOND",
    "TICK",
    "Action",
    "ActionSpec",
    "BadOptions",
    "BadRecord",
    "Bot",
    "Chance",
    "Clock",
    "Deck",
    "Events",
    "Fields",
    "Game",
    "IllegalAction",
    "Json",
    "Outcome",
    "Race",
    "Record",
    "RulesError",
    "Seating",
    "Sender",
    "Session",
    "StoppedClock",
    "Strength",
    "event",
    "quote",
    "with_item",
]
