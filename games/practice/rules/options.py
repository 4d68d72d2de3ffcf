"""The modes of practice, and the options that describe a round's player and cards."""

from dataclasses import dataclass, replace

from games.practice.rules.rating import COLOUR_RATINGS, LONGEST_MS, SHORTEST_MS, START, Rating
from games.zoom_in.rules.cards import MAX_CARDS
from rules import SECOND, Fields, Json
from rules.errors import BadOptions

SEARCH, MEMORY, ZONES = SKILLS = ("search", "memory", "zones")
"""A player has a rating for each skill: cards never seen before, cards seen before, and the zone drill."""
MAX_RATING = 100_000
MAX_HANDICAP = 300
MAX_COPIES = 20


@dataclass(frozen=True, slots=True)
class Mode:
    name: str
    round_ms: int | None = None
    cards: int | None = None
    lives: int | None = None
    card_ms: int | None = None  # None means that the ratings set each card's time
    shrink: float = 1.0  # the factor on a card's time after each find
    known_ms: int = 0  # the least time for a card whose place has been seen
    timed: bool = True  # if False, a hint comes whenever a card's time has passed
    tries: int | None = 3
    hints: int = 3
    in_order: bool = False  # play the deck once, in the given order
    repeats: bool = False  # a card that was not found unaided comes back, once
    reshuffles: bool = True  # if False, the round ends with the deck


MODES = {
    mode.name: mode
    for mode in (
        Mode("sprint", round_ms=180 * SECOND),
        Mode("survival", lives=3, card_ms=45 * SECOND, shrink=0.92, cards=500),
        Mode("daily", card_ms=45 * SECOND, in_order=True),
        Mode("learn", known_ms=12 * SECOND, in_order=True, repeats=True),
        Mode("zones", cards=12, tries=1, hints=0),
        Mode("untimed", cards=8, timed=False, tries=None),
    )
}


@dataclass(frozen=True, slots=True)
class Card:
    id: int
    colour: str
    zone: int
    rating: int
    known: bool  # whether the player has been shown its place before
    handicap: int  # rating points by which its zone is harder for this player than the rest of the board
    zones: tuple[int, ...] = ()  # the zone of each copy, if all of them must be found

    @property
    def copies(self) -> int:
        return max(len(self.zones), 1)

    @property
    def difficulty(self) -> int:
        return self.rating + self.handicap


def read_options(value: Json) -> tuple[Mode, tuple[Card, ...], tuple[Rating, ...]]:
    """Return the mode, the deck, and a rating for each of `SKILLS`."""
    names = ["players", "mode", "deck", "ratings", "hint_ms", "reshuffles"]
    fields = Fields(value, "options", BadOptions, names)
    cards = tuple(map(_read_card, fields.items("deck", MAX_CARDS)))
    if not cards or len({card.id for card in cards}) < len(cards):
        raise BadOptions("options: the deck needs at least one card, and no id twice")
    ratings = Fields(fields.raw("ratings", {}), "ratings", BadOptions, SKILLS)
    mode = replace(MODES[fields.choice("mode", MODES, "sprint")], reshuffles=fields.flag("reshuffles", True))
    # In an untimed mode this is the time between hints. By default the ratings set it.
    if fields.optional_integer("hint_ms") is not None and not mode.timed:
        mode = replace(mode, card_ms=fields.integer("hint_ms", SHORTEST_MS, LONGEST_MS))
    return mode, cards, tuple(_read_rating(ratings.raw(skill, {})) for skill in SKILLS)


def _read_card(value: object) -> Card:
    fields = Fields(
        value, "a card", BadOptions, ["id", "colour", "zone", "rating", "known", "handicap", "zones"]
    )
    colour = fields.choice("colour", COLOUR_RATINGS)
    zones = fields.entries("zones", MAX_COPIES) if fields.has("zones") else None
    return Card(
        fields.integer("id"),
        colour,
        fields.integer("zone", 1),
        fields.integer("rating", -MAX_RATING, MAX_RATING, COLOUR_RATINGS[colour]),
        fields.flag("known", False),
        fields.integer("handicap", -MAX_HANDICAP, MAX_HANDICAP, 0),
        tuple(zones.integer(each, 1) for each in zones) if zones is not None else (),
    )


def _read_rating(value: object) -> Rating:
    fields = Fields(value, "a rating", BadOptions, ["points", "count"])
    return Rating(
        fields.integer("points", -MAX_RATING, MAX_RATING, START), fields.integer("count", default=0)
    )
