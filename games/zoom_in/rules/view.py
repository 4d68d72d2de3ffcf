"""The view of a game of Zoom-in!. The only secret is the order of the deck."""

from games.zoom_in.rules.cards import Card
from games.zoom_in.rules.options import SPEED_RACE, STANDARD
from games.zoom_in.rules.state import State
from rules import Json


def view(state: State, seat: int | None) -> Json:
    options, seating = state.options, state.options.seating
    may_answer = seat is None or seat in state.race.seats
    return {
        "mode": SPEED_RACE if options.speed_race else STANDARD,
        "teams": options.teams,
        "target": options.target,
        "hints": options.hints,
        "phase": "over" if state.over else "search" if state.searching else "ready",
        "opening": state.opening,
        "everyone": state.everyone_races,
        "turn": state.turn,
        "active": None if state.opening or state.over else state.active,
        "turners": list(state.turners),
        "searchers": list(state.race.seats),
        "card": card_view(state, state.card) if state.card else None,
        "wants_card": state.wants_card,
        "series": [card_view(state, card) for card in state.series],
        "series_limit": options.series_limit,
        "answerable": [card.id for card in state.answerable] if may_answer else [],
        "can": _seat_can(state, seat),
        "host_can": _host_can(state),
        "clock": state.clock.to_json() if state.clock else None,
        "held_ms": state.held_clock.left if state.held_clock else None,
        "deck": len(state.deck),
        "sides": [
            {
                "seats": list(seating.seats_of(side)),
                "score": score,
                "cards": [card_view(state, card) for card in state.won[side]],
            }
            for side, score in enumerate(state.scores)
        ],
        "seats": [_seat_view(state, each) for each in seating.seats],
        "missed": [card_view(state, card) for card, _ in state.missed],
    }


def card_view(state: State, card: Card) -> Json:
    return {
        "id": card.id,
        "colour": card.colour,
        "yellow": card.yellow,
        "zone": card.zone,
        "points": card.points,
        "hinted": card in state.hinted,
    }


def _seat_view(state: State, seat: int) -> Json:
    player = state.players[seat]
    return {
        "side": state.options.seating.side_of[seat],
        "base_seconds": state.options.base_seconds[seat],
        "locked_until": state.race.locked_until(seat),
        "found": player.found,
        "misses": player.misses,
        "hints": player.hints,
    }


def _seat_can(state: State, seat: int | None) -> list[str]:
    searches = seat in state.race.seats
    allowed = {
        "turn": seat in state.turners,
        "hint": searches and state.options.hints and not state.hinted.issuperset(state.answerable),
        "give_up": searches and state.may_give_up,
    }
    return [kind for kind, can in allowed.items() if can]


def _host_can(state: State) -> list[str]:
    turn = bool(state.turners) or state.wants_card
    allowed = {"turn": turn, "skip": state.skippable, "name_starter": state.opening}
    return [kind for kind, can in allowed.items() if can]
