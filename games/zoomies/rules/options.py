"""The options of a game of ZOOMIES!."""

from dataclasses import dataclass

from games.zoomies.rules.cards import CARDS, Card
from rules import Fields, Json, Seating, quote
from rules.errors import BadOptions

MIN_PLAYERS, MAX_PLAYERS = 2, 6
CROWD_FROM = 5
HANDICAP_FROM = 3
QUICK_TARGET = 5
_KNOWN = ("players", "duel", "crowd", "quick", "no_mercy", "owner", "pace_ms", "real_cards", "top")


@dataclass(frozen=True, slots=True)
class Options:
    seating: Seating
    duel: bool
    crowd: bool
    target: int | None
    penalty: int  # cards that a false call costs
    handicapped: int | None  # the seat that may not claim YOUR PET
    pace_ms: int | None  # how long a card lies before the next comes by itself
    real_cards: bool  # the deck is on the table, and a referee says which card was turned
    top: tuple[Card, ...]  # stacked on the shuffled rest


def read_options(value: Json) -> Options:
    fields = Fields(value, "options", BadOptions, _KNOWN)
    players = fields.integer("players", MIN_PLAYERS, MAX_PLAYERS)
    owner = fields.optional_integer("owner", 0, players - 1)
    options = Options(
        seating=Seating.alone(players),
        duel=fields.flag("duel", False),
        crowd=fields.flag("crowd", False),
        target=QUICK_TARGET if fields.flag("quick", False) else None,
        penalty=2 if fields.flag("no_mercy", False) else 1,
        handicapped=owner if players >= HANDICAP_FROM else None,
        pace_ms=fields.optional_integer("pace_ms", 1000, 20_000),
        real_cards=fields.flag("real_cards", False),
        top=_read_top(fields) if fields.has("top") else (),
    )
    if options.duel and players != MIN_PLAYERS:
        raise BadOptions(f"Duel is for {MIN_PLAYERS} players, not {players}")
    if options.crowd and players < CROWD_FROM:
        raise BadOptions(f"Crowd is for {CROWD_FROM} or {MAX_PLAYERS} players, not {players}")
    if options.real_cards and options.pace_ms:
        raise BadOptions("real cards do not turn by themselves: leave out the pace")
    return options


def _read_top(fields: Fields) -> tuple[Card, ...]:
    unused, top = dict(CARDS), []
    for card_id in fields.items("top", len(CARDS)):
        if not isinstance(card_id, str) or card_id not in unused:
            raise BadOptions(f"options: top takes ids from ZM-001 to ZM-052, once each, not {quote(card_id)}")
        top.append(unused.pop(card_id))
    return tuple(top)
