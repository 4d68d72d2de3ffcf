"""The actions of Everyone finds."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from games.everyone.rules.state import Search, State, points_for
from games.zoom_in.rules.actions import FIRST_LOCK_OUT
from rules import SECOND, TICK, Action, ActionSpec, Events, Sender, event, with_item
from rules.errors import NotNow

Step = tuple[State, Events]

COUNT_IN_MS = 3 * SECOND

# None is a verdict to undo: a tap on one's own screen is never judged wrongly.
MOVES = {
    "turn": ActionSpec(Sender.HOST, ("absent",)),
    "found": ActionSpec(Sender.REFEREE, per_race=True),
    "miss": ActionSpec(Sender.REFEREE, per_race=True),
    "reveal": ActionSpec(Sender.HOST, per_race=True),
}


def apply(state: State, action: Action) -> Step:
    return _HANDLERS[action.kind](state, action)


def _turn(state: State, action: Action) -> Step:
    """Start the count-in to the next card. The seats in `absent` sit it out."""
    fields = action.read()
    absent = fields.integers("absent", len(state.players) - 1) if fields.has("absent") else ()
    if state.phase not in ("ready", "reveal"):
        raise NotNow("A card is already in play.")
    if len(set(absent)) == len(state.players):
        raise NotNow("Nobody is here to search.")
    players = tuple(
        replace(player, search=None if seat in absent else Search())
        for seat, player in enumerate(state.players)
    )
    state = replace(state, players=players, turned=state.turned + 1, opens=action.at + COUNT_IN_MS)
    return replace(state, phase="count-in", since=action.at), (event("counting_in", action.at),)


def _found(state: State, action: Action) -> Step:
    seat, ms = state.race.admit(action.seat, action.at), action.at - state.opens
    player = state.players[seat]
    assert player.search is not None
    points = points_for(ms, player.limit_ms)
    search = replace(player.search, points=points)
    player = replace(player, score=player.score + points, finds=player.finds + 1, search=search)
    state, events = _end_searches(
        replace(state, players=with_item(state.players, seat, player)), [seat], action.at
    )
    return state, (event("found", action.at, seat=seat), *events)


def _miss(state: State, action: Action) -> Step:
    seat = state.race.admit(action.seat, action.at)
    player = state.players[seat]
    assert player.search is not None
    locked_ms = FIRST_LOCK_OUT << player.search.misses
    player = replace(player, search=replace(player.search, misses=player.search.misses + 1))
    race = state.race.with_lock_out(seat, action.at + locked_ms)
    state = replace(state, players=with_item(state.players, seat, player), race=race)
    return state, (event("missed", action.at, seat=seat, locked_ms=locked_ms),)


def _reveal(state: State, action: Action) -> Step:
    if state.phase != "search":
        raise NotNow("Nobody is searching.")
    return _end_searches(state, state.race.seats, action.at)


def _tick(state: State, action: Action) -> Step:
    if state.phase == "count-in":
        race = state.race.next((seat for seat, each in enumerate(state.players) if each.search), action.at)
        state = replace(state, phase="search", since=action.at, race=race)
        return state, (event("card_turned", action.at, card=state.card.id),)
    out_of_time = [seat for seat in state.race.seats if state.clock_of(seat).ends <= action.at]
    state, events = _end_searches(state, out_of_time, action.at)
    return state, (event("time_up", action.at), *events)


def _end_searches(state: State, seats: Iterable[int], at: int) -> Step:
    """End these seats' searches, and reveal the card if nobody else is searching."""
    players, race = state.players, state.race
    for seat in seats:
        search = players[seat].search
        assert search is not None
        players = with_item(
            players, seat, replace(players[seat], search=replace(search, ms=at - state.opens))
        )
        race = race.without(seat)
    if race.seats:
        return replace(state, players=players, race=race), ()
    state = replace(state, players=players, race=race.closed(), phase="reveal", since=at)
    return state, (event("revealed", at, card=state.card.id),)


_HANDLERS: dict[str, Callable[[State, Action], Step]] = {
    "turn": _turn,
    "found": _found,
    "miss": _miss,
    "reveal": _reveal,
    TICK: _tick,
}
