"""A seat's view of the game. Hands are public, and a card is secret until its owner shows the build."""

from games.zoob.rules import board
from games.zoob.rules.pieces import counts
from games.zoob.rules.state import CHOOSE, MOVE, Player, State, offer_at
from rules import Json


def view(state: State, seat: int | None) -> Json:
    return {
        "real_pieces": state.real_pieces,
        "side": state.side,
        "turn": state.turn,
        "active": state.active,
        "step": state.step,
        "roll": state.roll,
        "reach": _reach(state, seat),
        "offer": _offer(state),
        "box": counts(state.box),
        "seats": [_public(state, player) for player in state.players],
        "secret": None if seat is None else _secret(state.players[seat]),
    }


def _reach(state: State, seat: int | None) -> list[Json]:
    """List the spaces in reach.

    Only the mover sees a short way to FINISH, which would reveal a complete card.
    """
    if state.active is None or state.step != MOVE:
        return []
    origin = state.players[state.active].space
    found = state.routes(state.active) if seat == state.active else board.routes(origin, state.roll)
    return [{"space": space, "route": list(route)} for space, route in found.items()]


def _offer(state: State) -> Json | None:
    if state.active is None or state.step != CHOOSE:
        return None
    offer = offer_at(state, state.active, state.players[state.active].space)
    return {"kinds": list(offer.kinds), "friends": list(offer.friends), "swap": offer.swap}


def _public(state: State, player: Player) -> Json:
    return {
        "pawn": player.pawn,
        "space": player.space,
        "hand": counts(player.hand),
        "safe": state.spaces[player.space].safe,
        "building": player.building,
        "done": player.done_at is not None,
        "shown": player.build and {"card": player.card.to_json(), "build": player.build.to_json()},
    }


def _secret(player: Player) -> Json:
    return {
        "card": player.card.to_json(),
        "lacks": counts(player.lacks),
        "differences": player.differences and player.differences.to_json(),
    }
