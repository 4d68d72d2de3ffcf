"""The actions of a puzzle."""

from collections.abc import Callable
from dataclasses import replace

from games.puzzle.rules.state import HINTS, State, Target, read_cards
from rules import SECOND, Action, ActionSpec, Events, Sender, event, with_item
from rules.errors import NotNow, TooLate

Step = tuple[State, Events]

LOCK_OUT_MS, LONGEST_LOCK_OUT_MS = SECOND, 4 * SECOND

# None is tied to a race, since one player's find does not change what the others are looking for.
MOVES = {
    "turn": ActionSpec(Sender.PLAYER | Sender.HOST),
    "found": ActionSpec(Sender.REFEREE, ("card",), race=True, verdict=True),
    "miss": ActionSpec(Sender.REFEREE, race=True, verdict=True),
    "hint": ActionSpec(Sender.PLAYER, ("card",)),
    "reveal": ActionSpec(Sender.HOST, ("card",), verdict=True),
    "revise": ActionSpec(Sender.HOST, ("targets",)),
}


def apply(state: State, action: Action) -> Step:
    return _HANDLERS[action.kind](state, action)


def _turn(state: State, action: Action) -> Step:
    if state.phase != "ready":
        raise NotNow("The puzzle has already begun.")
    if not state.targets:
        raise NotNow("No target has a place yet.")
    return _go_on(replace(state, began=action.at), action.at), (event("began", action.at),)


def _found(state: State, action: Action) -> Step:
    seat, target = state.race.admit(action.seat, action.at), _target(state, action)
    player = replace(state.players[seat], streak=0, answered_at=action.at)
    state = replace(state, players=with_item(state.players, seat, player))
    state = _with_target(state, replace(target, done=True, finder=seat))
    return _go_on(state, action.at), (event("found", action.at, seat=seat, card=target.card),)


def _miss(state: State, action: Action) -> Step:
    seat = state.race.admit(action.seat, action.at)
    player = state.players[seat]
    # Against rivals the wait grows, so that tapping all over the page never beats looking.
    longest = LONGEST_LOCK_OUT_MS if len(state.players) > 1 else LOCK_OUT_MS
    locked_ms = min(LOCK_OUT_MS * (player.streak + 1), longest)
    player = replace(player, misses=player.misses + 1, streak=player.streak + 1, answered_at=action.at)
    race = state.race.with_lock_out(seat, action.at + locked_ms)
    state = replace(state, players=with_item(state.players, seat, player), race=race)
    return state, (event("missed", action.at, seat=seat, locked_ms=locked_ms),)


def _hint(state: State, action: Action) -> Step:
    seat, target = state.race.require_entrant(action.seat), _target(state, action)
    if target.hints == HINTS:
        raise NotNow("There are no more hints for this one.")
    target = replace(target, hints=target.hints + 1)
    hinted = event("hinted", action.at, seat=seat, card=target.card, step=target.hints)
    return _with_target(state, target), (hinted,)


def _reveal(state: State, action: Action) -> Step:
    if state.phase != "search":
        raise NotNow("The puzzle has not begun.")
    target = replace(_target(state, action), done=True)
    return _go_on(_with_target(state, target), action.at), (event("revealed", action.at, card=target.card),)


def _revise(state: State, action: Action) -> Step:
    """Change the list of targets, after a person has placed or dropped some. The others keep their state."""
    known = {target.card: target for target in state.targets}
    cards = read_cards(action.read(), least=1)
    state = replace(state, targets=tuple(known.get(card, Target(card)) for card in cards))
    return state if state.phase == "ready" else _go_on(state, action.at), (event("revised", action.at),)


def _target(state: State, action: Action) -> Target:
    card = action.read().integer("card")
    for target in state.left:
        if target.card == card:
            return target
    raise TooLate("That one is not left to find.")


def _with_target(state: State, changed: Target) -> State:
    targets = (changed if target.card == changed.card else target for target in state.targets)
    return replace(state, targets=tuple(targets))


def _go_on(state: State, at: int) -> State:
    """Open the race for the targets that are left, or finish."""
    if state.left:
        return replace(state, race=state.race.next(range(len(state.players)), at))
    return replace(state, race=state.race.closed(), ended=at)


_HANDLERS: dict[str, Callable[[State, Action], Step]] = {
    "turn": _turn,
    "found": _found,
    "miss": _miss,
    "hint": _hint,
    "reveal": _reveal,
    "revise": _revise,
}
