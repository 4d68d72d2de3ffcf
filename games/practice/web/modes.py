"""The modes that the Train page offers, and their sections of personal bests."""

from dataclasses import dataclass

from games.practice.web.attempts import ROUND
from games.zoom_in.rules import GAME as ZOOM_IN
from webapp.players.results import Section
from webapp.rooms.room import Room

NEW_CARDS, KNOWN_CARDS = "New cards", "Known cards"
LITTLE = "untimed"
FIRST_OFFERS = ("daily", "sprint", LITTLE)


@dataclass(frozen=True)
class Offer:
    mode: str
    title: str
    art: str
    blurb: str


OFFERS = {
    offer.mode: offer
    for offer in (
        Offer("daily", "Daily board", "1F4C5", "A new board and ten cards, the same for everyone today."),
        Offer("sprint", "Sprint", "1F3C3", "Three minutes. How many points can you find?"),
        Offer(ROUND, "Timed round", "23F1", "The real rules: 15 seconds, the series, yellow cards."),
        Offer("survival", "Survival", "2764", "Three lives, and less time after every find."),
        Offer("learn", "Learn this board", "1F9E0", "Cards come back just before you would forget them."),
        Offer("zones", "Zone drill", "1F9ED", "Which zone is this in? One try for each card."),
        Offer(LITTLE, "Little finders", "1F9F8", "No clock and no losing, for small children."),
    )
}
BESTS = {
    mode: Section(mode, OFFERS[mode].title, OFFERS[mode].art, unit=unit, lower_is_better=unit != "point")
    for mode, unit in {"daily": "ms", "sprint": "point", ROUND: "turn", "survival": "point"}.items()
}


def is_solo_round(room: Room) -> bool:
    """Return whether this is Zoom-in! with one player.

    Games with rivals would record only the quickest finds.
    """
    return room.game.name == ZOOM_IN.name and len(room.setup.seats) == 1


def mode_of(room: Room) -> str:
    return ROUND if is_solo_round(room) else str(room.setup.settings.get("mode"))
