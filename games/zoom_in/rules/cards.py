"""The cards of Zoom-in!, and reading a deck from plain data."""

from dataclasses import dataclass
from itertools import cycle

from rules import SECOND, Fields, Json, quote
from rules.errors import BadOptions

PLUS_TWO, PLUS_THREE = "+2", "+3"
COLOUR_POINTS = {"green": 1, "blue": 2, "purple": 3}
YELLOW_POINTS = {PLUS_TWO: 2, PLUS_THREE: 3, "-1/30": -1, "-1/45": -1}
YELLOW_TIME = {PLUS_TWO: 15 * SECOND, PLUS_THREE: 15 * SECOND, "-1/30": 30 * SECOND, "-1/45": 45 * SECOND}
STANDARD_COLOURS = {"green": 55, "blue": 35, "purple": 21, "yellow": 9}
STANDARD_YELLOWS = (*YELLOW_POINTS, *YELLOW_POINTS, PLUS_TWO)
MAX_CARDS = 2000


@dataclass(frozen=True, slots=True)
class Card:
    id: int | str
    colour: str
    zone: int
    yellow: str | None = None

    @property
    def points(self) -> int:
        """What the card counts for whoever holds it."""
        return YELLOW_POINTS[self.yellow] if self.yellow else COLOUR_POINTS[self.colour]

    @property
    def is_penalty(self) -> bool:
        return self.points < 0


def read_card_id(fields: Fields, name: str) -> int | str:
    return fields.text(name, 200) if isinstance(fields.raw(name), str) else fields.integer(name)


def read_deck(options: Fields) -> tuple[Card, ...]:
    """Read the deck from the options. Yellow cards that name no kind get the standard mix."""
    kinds = cycle(STANDARD_YELLOWS)
    cards: dict[int | str, Card] = {}
    for number, value in enumerate(options.items("deck", MAX_CARDS), 1):
        what = f"card {number} of the deck"
        fields = Fields(value, what, BadOptions, ["id", "colour", "zone", "yellow"])
        card_id, colour = read_card_id(fields, "id"), fields.choice("colour", STANDARD_COLOURS)
        if card_id in cards:
            raise BadOptions(f"{what}: another card has the id {quote(card_id)}")
        yellow = None
        if colour == "yellow":
            yellow = fields.choice("yellow", YELLOW_POINTS) if fields.has("yellow") else next(kinds)
        elif fields.has("yellow"):
            raise BadOptions(f"{what}: a {colour} card cannot have a yellow kind")
        cards[card_id] = Card(card_id, colour, fields.integer("zone", 1), yellow)
    return tuple(cards.values())


def standard_deck() -> list[Json]:
    """Return the 120 cards of the box, for games that need no board."""
    colours = [colour for colour, count in STANDARD_COLOURS.items() for _ in range(count)]
    return [{"id": n + 1, "colour": colour, "zone": n % 24 + 1} for n, colour in enumerate(colours)]
