"""A turn: roll, move, and do what the space says."""

from dataclasses import replace

from games.zoob.rules import board
from games.zoob.rules.pieces import KINDS, pile, spoken, without
from games.zoob.rules.state import CHOOSE, MOVE, ROLL, Offer, State, offer_at
from rules import Action, Events, event
from rules.errors import BadAction, NotNow, NotYourTurn

_FIRST = {
    ROLL: "Roll the die first.",
    MOVE: "Move your pawn first.",
    CHOOSE: "Do what the space says, or end your turn.",
}


def roll(state: State, action: Action) -> tuple[State, Events]:
    seat = _mover(state, action, ROLL)
    face, chance = state.chance.below(len(board.DIE))
    rolled = replace(state, chance=chance, roll=board.DIE[face], step=MOVE, since=action.at)
    return rolled, (event("rolled", action.at, seat=seat, roll=rolled.roll),)


def move(state: State, action: Action) -> tuple[State, Events]:
    seat = _mover(state, action, MOVE)
    to = action.read().integer("to", 0, len(state.spaces) - 1)
    route = state.routes(seat).get(to)
    if route is None:
        raise BadAction(f"A roll of {state.roll} does not reach that space.")
    player = replace(state.players[seat], space=to)
    moved = event("moved", action.at, seat=seat, route=list(route))
    if to == board.FINISH_SPACE and not player.lacks:
        spares = without(player.hand, player.card.pieces)
        builder = replace(player, hand=player.card.pieces, building_since=action.at)
        state = replace(state.changing(seat, builder), box=pile(state.box + spares))
        return state.after_turn(action.at), (
            moved,
            event("building", action.at, seat=seat, spares=list(spares)),
        )
    state = state.changing(seat, player)
    if offer_at(state, seat, to):
        return replace(state, step=CHOOSE, since=action.at), (moved,)
    return state.after_turn(action.at), (moved, event("rested", action.at, seat=seat, space=to))


def take(state: State, action: Action) -> tuple[State, Events]:
    """Take a piece from the box, or from the player that `friend` names."""
    seat, offer = _chooser(state, action)
    kind = action.read().choice("kind", KINDS)
    friend = None
    if offer.swap:
        raise NotNow("This space is for swapping.")
    if offer.friends:
        friend = _friend(state, action, offer, kind)
        state = _exchange(state, friend, gives=(kind,))
    elif action.read().has("friend"):
        raise NotNow("This space gives a piece from the box.")
    elif kind not in offer.kinds:
        raise BadAction(f"You cannot take a {spoken(kind)} from the box here.")
    else:
        state = replace(state, box=without(state.box, (kind,)))
    took = event("took", action.at, seat=seat, kind=kind, friend=friend)
    return _exchange(state, seat, gets=(kind,)).after_turn(action.at), (took,)


def swap(state: State, action: Action) -> tuple[State, Events]:
    seat, offer = _chooser(state, action)
    if not offer.swap:
        raise NotNow("This is not a SWAP space.")
    give, kind = action.read().choice("give", KINDS), action.read().choice("kind", KINDS)
    friend = _friend(state, action, offer, kind)
    if give not in state.players[seat].hand:
        raise BadAction(f"You have no {spoken(give)} to give.")
    state = _exchange(_exchange(state, friend, (kind,), (give,)), seat, (give,), (kind,))
    swapped = event("swapped", action.at, seat=seat, kind=kind, give=give, friend=friend)
    return state.after_turn(action.at), (swapped,)


def end_turn(state: State, action: Action) -> tuple[State, Events]:
    seat = _mover(state, action, CHOOSE)
    return state.after_turn(action.at), (event("declined", action.at, seat=seat),)


def _mover(state: State, action: Action, step: str) -> int:
    if action.seat is None or action.seat != state.active:
        raise NotYourTurn("It is not your turn.")
    if state.step != step:
        raise NotNow(_FIRST[state.step])
    return action.seat


def _chooser(state: State, action: Action) -> tuple[int, Offer]:
    seat = _mover(state, action, CHOOSE)
    return seat, offer_at(state, seat, state.players[seat].space)


def _friend(state: State, action: Action, offer: Offer, kind: str) -> int:
    friend = action.read().integer("friend", 0, len(state.players) - 1)
    if state.is_safe(friend):
        raise BadAction("That player is on a safe space.")
    if friend not in offer.friends:
        raise BadAction("You cannot take from that player here.")
    if kind not in state.players[friend].hand:
        raise BadAction(f"That player has no {spoken(kind)}.")
    return friend


def _exchange(state: State, seat: int, gives: tuple[str, ...] = (), gets: tuple[str, ...] = ()) -> State:
    player = state.players[seat]
    return state.changing(seat, replace(player, hand=pile(without(player.hand, gives) + gets)))
