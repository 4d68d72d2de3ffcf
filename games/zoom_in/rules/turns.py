"""How a turn runs: cards are turned, found, or left unfound."""

from dataclasses import replace

from games.zoom_in.rules.cards import PLUS_THREE, PLUS_TWO, YELLOW_TIME, Card
from games.zoom_in.rules.state import State
from games.zoom_in.rules.view import card_view
from rules import Clock, Events, event, with_item

Step = tuple[State, Events]


def begin(state: State, at: int) -> Step:
    """Turn the top card. This starts a turn or the opening race, unless a search was waiting for the card."""
    state = replace(state, printed=state.printed and not state.wants_card)
    if state.opening or state.searching:
        return _continue_search(state, at)
    state, events = _continue_search(replace(state, turn=state.turn + 1, clock=_base_clock(state, at)), at)
    return state, (event("turn_began", at, side=state.active), *events)


def show(state: State, card: Card, at: int) -> Step:
    """Turn this card, which the players drew from a printed deck.

    After a find, the search waits for the next.
    """
    state, events = begin(replace(state, deck=state.deck.without(card).with_top(card)), at)
    return replace(state, printed=True), events


def award(state: State, seat: int, card: Card, at: int) -> Step:
    """Award a found card to a seat, and go on with the turn or end it."""
    side, was_race = state.options.seating.side_of[seat], state.everyone_races
    keeps = not state.opening and not card.is_penalty
    found = event(
        "found",
        at,
        seat=seat,
        side=side,
        card=card.id,
        points=card.points if keeps else 0,
        took_ms=at - (state.turned_at if card == state.card else state.race.opens),
        hinted=card in state.hinted,
    )
    state = _take_off_table(state, card)
    state = _keep(state, side, card) if keeps else _to_bottom(state, card)
    if state.opening:
        state, events = choose_starter(state, side, at)
    elif _is_decided(state):
        state, events = _finish(state), ()
    elif was_race:
        state, events = _end_turn(state, at, "race")
    else:
        state, events = _continue_search(
            replace(state, clock=_clock_after_find(state, at), held_clock=None), at
        )
    return state, (found, *events)


def run_out(state: State, at: int, why: str) -> Step:
    """End the search with nothing found."""
    events: Events = ()
    if state.card:
        state, events = _leave_unfound(state, state.card, at)
    state, ended = _end_turn(state, at, why)
    return state, events + ended


def skip(state: State, card: Card, at: int) -> Step:
    state = _to_bottom(_take_off_table(_note_missed(state, card, at), card), card)
    if state.opening:
        state, events = _continue_search(replace(state, race=state.race.closed()), at)
    else:
        state, events = _end_turn(state, at, "skip")
    return state, (event("skipped", at, card=card.id), *events)


def drop(state: State, card: Card, at: int) -> Step:
    """Remove a card from the game, at no cost to anybody. If it was face up, the search goes on."""
    was_showing = state.searching and card not in state.deck.cards
    if card == state.card and state.held_clock:
        state = replace(state, clock=state.held_clock.restart(at), held_clock=None)
    state = replace(
        _take_off_table(state, card),
        deck=state.deck.without(card) if card in state.deck.cards else state.deck,
        missed=tuple(each for each in state.missed if each[0] != card),
        dropped=(*state.dropped, card),
    )
    if all(other.is_penalty for other in state.unwon):
        return _finish(state), ()
    return _continue_search(state, at) if was_showing else (state, ())


def choose_starter(state: State, side: int, at: int) -> Step:
    state = replace(_clear_table(state), opening=False, active=side, ready_since=at)
    return state, (event("starter_chosen", at, side=side),)


def _continue_search(state: State, at: int) -> Step:
    """Turn a card if the rules call for one, and open the race for the cards that now show."""
    events: Events = ()
    if state.wants_card and not state.printed:
        card, deck = state.deck.draw()
        state = _with_yellow_clock(replace(state, deck=deck, card=card, turned_at=at), card, at)
        events = (event("card_turned", at, card=card_view(state, card)),)
    seats = state.options.seating.seats if state.everyone_races else state.active_seats
    return replace(state, race=state.race.next(seats, at)), events


def _base_clock(state: State, at: int) -> Clock | None:
    options = state.options
    seats = options.seating.seats if options.speed_race else state.active_seats
    return Clock.start(at, options.base_time(seats)) if options.timed else None


def _with_yellow_clock(state: State, card: Card, at: int) -> State:
    if card.yellow is None or state.clock is None:  # in the opening race, any colour serves
        return state
    time = YELLOW_TIME[card.yellow]
    if card.yellow == PLUS_TWO:
        return replace(state, clock=state.clock.extended(time))
    held = None if card.yellow == PLUS_THREE else state.clock.stop(at)
    return replace(state, clock=Clock.start(at, time), held_clock=held)


def _clock_after_find(state: State, at: int) -> Clock | None:
    if state.options.fresh_clock:
        return _base_clock(state, at)
    return state.held_clock.restart(at) if state.held_clock else state.clock


def _leave_unfound(state: State, card: Card, at: int) -> Step:
    state, side = _note_missed(state, card, at), state.active
    penalty: Events = ()
    if card.is_penalty:
        state, green = _lose_point(_take_off_table(state, card), card)
        goes_to = "bottom" if green else "kept"
        penalty = (event("point_lost", at, side=side, returned=green.id if green else None),)
    elif card.yellow or state.options.speed_race:
        state, goes_to = _to_bottom(_take_off_table(state, card), card), "bottom"
    else:
        state, goes_to = replace(state, card=None, series=(*state.series, card)), "series"
    return state, (event("not_found", at, side=side, card=card.id, to=goes_to), *penalty)


def _lose_point(state: State, yellow: Card) -> tuple[State, Card | None]:
    """Take a point from the active side. Return the new state, and the green card that went back, if any."""
    pile = state.won[state.active]
    green = next((card for card in pile if card.colour == "green"), None)
    if green is None:
        return _keep(state, state.active, yellow), None
    state = replace(state, won=with_item(state.won, state.active, pile.without(green)))
    return _to_bottom(_to_bottom(state, green), yellow), green


def _end_turn(state: State, at: int, why: str) -> Step:
    ended = event("turn_ended", at, side=state.active, why=why)
    following = state.options.seating.after(state.active)
    return replace(_clear_table(state), active=following, ready_since=at), (ended,)


def _is_decided(state: State) -> bool:
    exhausted = state.card is None and not state.series and state.deck_is_spent
    return exhausted or max(state.scores) >= state.options.target


def _finish(state: State) -> State:
    return replace(_clear_table(state), over=True)


def _clear_table(state: State) -> State:
    """Stop the search. A card that is still face up goes under the deck."""
    if state.card:
        state = _to_bottom(_take_off_table(state, state.card), state.card)
    return replace(state, race=state.race.closed(), clock=None, held_clock=None)


def _take_off_table(state: State, card: Card) -> State:
    """Take a card off the table. The caller must put it somewhere."""
    return replace(
        state,
        card=None if card == state.card else state.card,
        series=tuple(other for other in state.series if other != card),
        hinted=state.hinted - {card},
    )


def _keep(state: State, side: int, card: Card) -> State:
    return replace(state, won=with_item(state.won, side, state.won[side].with_top(card)))


def _to_bottom(state: State, card: Card) -> State:
    return replace(state, deck=state.deck.with_bottom(card))


def _note_missed(state: State, card: Card, at: int) -> State:
    return state if card in dict(state.missed) else replace(state, missed=(*state.missed, (card, at)))
