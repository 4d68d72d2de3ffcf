"""The actions of practice. Every card ends by showing its place, and then the next one comes."""

from collections.abc import Callable
from dataclasses import replace

from games.practice.rules.dealing import deal
from games.practice.rules.rating import Rating, gains
from games.practice.rules.state import Attempt, State
from games.practice.rules.view import attempt_view
from rules import SECOND, TICK, Action, ActionSpec, Clock, Deck, Events, Sender, event, with_item
from rules.errors import NotNow, TooLate

Step = tuple[State, Events]

LOCK_OUT_MS = SECOND
CHEER_MS, UNTIMED_CHEER_MS, REVEAL_MS, UNTIMED_REVEAL_MS = 700, 2 * SECOND, 3500, 6 * SECOND
MISSES_PER_OFFERED_HINT = 2
COMES_BACK_AFTER = 3

MOVES = {
    "turn": ActionSpec(Sender.PLAYER | Sender.HOST),
    "next": ActionSpec(Sender.PLAYER, per_race=True),
    "found": ActionSpec(Sender.REFEREE, ("card", "copy"), race=True, per_race=True, verdict=True),
    "miss": ActionSpec(Sender.REFEREE, race=True, per_race=True, verdict=True),
    "hint": ActionSpec(Sender.PLAYER, per_race=True),
    "give_up": ActionSpec(Sender.PLAYER, per_race=True, verdict=True),
}


def apply(state: State, action: Action) -> Step:
    return _HANDLERS[action.kind](state, action)


def _turn(state: State, action: Action) -> Step:
    if state.phase != "ready":
        raise NotNow("The round has already begun.")
    length = state.mode.round_ms
    return _next_card(replace(state, clock=Clock.start(action.at, length) if length else None), action.at)


def _next(state: State, action: Action) -> Step:
    if state.phase != "review":
        raise NotNow("No place is being shown.")
    return _next_card(state, action.at)


def _found(state: State, action: Action) -> Step:
    search = _search(state)
    state.race.admit(action.seat, action.at)
    if action.read().integer("card") != search.card.id:
        raise TooLate("That card cannot be answered now.")
    copy = action.read().integer("copy", 0, search.card.copies - 1, search.next_copy)
    again = copy in search.counted
    if not again:
        search = replace(search, counted=(*search.counted, copy))
        if len(search.counted) == search.card.copies:
            return _end(state, search, "found", action.at)
        limit = min(search.limit_ms, state.clock.left(action.at)) if state.clock else search.limit_ms
        search = replace(search, began=action.at, limit_ms=limit, earlier_hints=search.hints)
    counted = event("counted", action.at, seat=0, card=search.card.id, count=len(search.counted), again=again)
    return replace(state, search=search), (counted,)


def _miss(state: State, action: Action) -> Step:
    search, mode = _search(state), state.mode
    state.race.admit(action.seat, action.at)
    search = replace(search, misses=search.misses + 1)
    last_try = search.misses == mode.tries
    locked_ms = LOCK_OUT_MS if mode.timed and not last_try else 0
    state = replace(state, search=search, race=state.race.with_lock_out(0, action.at + locked_ms))
    events: Events = ()
    if last_try:
        state, events = _end(state, search, "wrong", action.at)
    elif not mode.timed and search.hint_step < mode.hints and search.misses % MISSES_PER_OFFERED_HINT == 0:
        state, events = _hint(state, action)  # A small child does not think of asking.
    return state, (event("missed", action.at, seat=0, locked_ms=locked_ms), *events)


def _hint(state: State, action: Action) -> Step:
    search = _search(state)
    if search.hint_step == state.mode.hints:
        raise NotNow("There are no more hints for this card.")
    search = replace(search, hints=search.hints + 1)
    hinted = event("hinted", action.at, seat=0, card=search.card.id, zone=search.zone, step=search.hint_step)
    return replace(state, search=search), (hinted,)


def _give_up(state: State, action: Action) -> Step:
    return _end(state, _search(state), "gave-up", action.at)


def _time_is_up(state: State, action: Action) -> Step:
    search = state.search
    if search is None:
        return _next_card(state, action.at)
    if not state.mode.timed:
        return _hint(state, action)
    if state.clock and not state.clock.left(action.at):
        state, events = _end(state, search, "round-over", action.at)
        return _finish(state), events
    return _end(state, search, "time", action.at)


def _search(state: State) -> Attempt:
    if state.search is None:
        raise TooLate("There is nothing to answer now.")
    return state.search


def _end(state: State, search: Attempt, end: str, at: int) -> Step:
    attempt = replace(search, end=end, took_ms=at - search.began)
    skill = state.skill_for(attempt.card)
    gain, _ = gains(state.ratings[skill], Rating(attempt.card.difficulty), attempt.limit_ms, attempt.unaided)
    review_ends = at + _review_ms(state, attempt)
    state = replace(
        _discard(state, attempt),
        ratings=with_item(state.ratings, skill, state.ratings[skill].moved(gain)),
        search=None,
        done=(*state.done, attempt),
        race=state.race.closed(),
        review_ends=min(review_ends, state.clock.ends) if state.clock else review_ends,
    )
    details = attempt_view(attempt) | {"card": attempt.card.id, "seat": 0}
    return state, (event("found" if attempt.found else "not_found", at, **details),)


def _review_ms(state: State, attempt: Attempt) -> int:
    if state.mode.timed:
        return CHEER_MS if attempt.found else REVEAL_MS
    return UNTIMED_CHEER_MS if attempt.found else UNTIMED_REVEAL_MS


def _discard(state: State, attempt: Attempt) -> State:
    card, rest = replace(attempt.card, known=True), state.deck.cards
    first_time = all(earlier.card.id != card.id for earlier in state.done)
    if state.mode.repeats and first_time and not attempt.unaided:
        return replace(state, deck=Deck((*rest[:COMES_BACK_AFTER], card, *rest[COMES_BACK_AFTER:])))
    return replace(state, used=state.used.with_top(card))


def _next_card(state: State, at: int) -> Step:
    is_dealt_out = len(state.done) == state.length or not (state.deck or state.mode.reshuffles)
    if state.lives == 0 or is_dealt_out or (state.clock and state.clock.left(at) <= 0):
        return _finish(state), ()
    state = deal(state, at)
    return state, (event("card_turned", at, card=attempt_view(_search(state))["card"]),)


def _finish(state: State) -> State:
    return replace(state, over=True, review_ends=None)


_HANDLERS: dict[str, Callable[[State, Action], Step]] = {
    "turn": _turn,
    "next": _next,
    "found": _found,
    "miss": _miss,
    "hint": _hint,
    "give_up": _give_up,
    TICK: _time_is_up,
}
