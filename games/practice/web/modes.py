"""The modes that the Train page offers, and their sections of personal bests."""

from dataclasses import dataclass

from games.practice.web.attempts import ROUND
from webapp.players.results import Section

NEW_CARDS, KNOWN_CARDS = "New cards", "Known cards"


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
        Offer("untimed", "Little finders", "1F9F8", "No clock and no losing, for small children."),
    )
}
BESTS = {
    mode: Section(mode, OFFERS[mode].title, OFFERS[mode].art, unit=unit, lower_is_better=unit != "point")
    for mode, unit in {"daily": "ms", "sprint": "point", ROUND: "turn", "survival": "point"}.items()
}
