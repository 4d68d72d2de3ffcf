"""The options of a game of Zoom-in!."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.zoom_in.rules.cards import Card, read_deck
from rules import SECOND, Fields, Json, Seating
from rules.errors import BadOptions

MAX_PLAYERS = 30
STANDARD, SPEED_RACE = "standard", "speed-race"
_KNOWN = (
    "players",
    "deck",
    "mode",
    "teams",
    "base_seconds",
    "timed",
    "fresh_clock",
    "lock_out",
    "hints",
    "starter",
    "youngest",
    "target",
    "shuffle",
)


@dataclass(frozen=True, slots=True)
class Options:
    cards: tuple[Card, ...]
    seating: Seating
    teams: bool
    speed_race: bool
    timed: bool
    base_seconds: tuple[int, ...]
    fresh_clock: bool
    lock_out: bool
    hints: bool
    starter: int | None
    youngest: int
    target: int
    shuffle: bool

    @property
    def series_limit(self) -> int:
        return 0 if self.speed_race else 6 if self.teams else 4

    def base_time(self, seats: Iterable[int]) -> int:
        """Return the clock's length for these seats: the longest of their times, so that a young child gets
        theirs.
        """
        return max(self.base_seconds[seat] for seat in seats) * SECOND


def read_options(value: Json) -> Options:
    fields = Fields(value, "options", BadOptions, _KNOWN)
    players = fields.integer("players", 1, MAX_PLAYERS)
    speed_race = fields.choice("mode", [STANDARD, SPEED_RACE], STANDARD) == SPEED_RACE
    teams = fields.raw("teams", False) is not False
    timed = fields.flag("timed", True)
    if not timed and not speed_race:
        raise BadOptions("options: only a Speed Race can be played without the timer")
    cards = tuple(card for card in read_deck(fields) if not (speed_race and card.yellow))
    if all(card.is_penalty for card in cards):
        raise BadOptions("options: the deck has no card that scores in this mode")
    return Options(
        cards=cards,
        seating=Seating.in_two_teams(fields, players) if teams else Seating.alone(players),
        teams=teams,
        speed_race=speed_race,
        timed=timed,
        base_seconds=fields.per_seat("base_seconds", players, 1, 60, default=15),
        fresh_clock=fields.flag("fresh_clock", False),
        lock_out=fields.flag("lock_out", True),
        hints=fields.flag("hints", True),
        starter=fields.optional_integer("starter", 0, players - 1),
        youngest=fields.integer("youngest", 0, players - 1, default=0),
        target=fields.integer("target", 1, 10_000, default=10 if speed_race else 15),
        shuffle=fields.flag("shuffle", True),
    )
