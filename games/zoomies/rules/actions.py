"""The actions of ZOOMIES!: who may do what, and when."""

from collections.abc import Callable
from dataclasses import replace

from games.zoomies.rules import dealing
from games.zoomies.rules.cards import CARDS, YOUR_PET, Word
from games.zoomies.rules.dealing import Step
from games.zoomies.rules.state import State
from games.zoomies.rules.turn import Call, Turn
from rules import TICK, Action, ActionSpec, Sender, event, quote
from rules.errors import BadAction, NotNow, NotYourTurn, TooLate

LONGEST_HEARING = 5000  # ms from the start of a shout until it is reported
_TABLE = Sender.PLAYER | Sender.HOST
MOVES = {
    "flip": ActionSpec(_TABLE, per_race=True),
    "call": ActionSpec(Sender.PLAYER, ("word",), race=True, per_race=True, verdict=True),
    "heard": ActionSpec(Sender.REFEREE, ("word", "ago"), verdict=True),
    "overrule": ActionSpec(_TABLE, ("caller", "to"), per_race=True, verdict=True),
    "show": ActionSpec(Sender.HOST, ("card",), verdict=True),
    "finish": ActionSpec(Sender.HOST, verdict=True),
}


def apply(state: State, action: Action) -> Step:
    return _HANDLERS[action.kind](state, action)


def why_barred(state: State, seat: int) -> str | None:
    """Return why a seat may not call on the card in play, or None. Having already called does not count."""
    turn = state.turn
    if turn is None or seat in turn.callers:
        return None
    if state.tied and seat not in state.tied:
        return "Only the tied players play Sudden Zoom."
    if seat in turn.sitting_out:
        return "Sitting out this Scene, after a false call."
    if turn.card == YOUR_PET and seat == state.options.handicapped:
        return "Pet Parent Handicap: the owner may not claim this card."
    return "The Flipper referees this card."


def _flip(state: State, action: Action) -> Step:
    if state.flips_from is None:
        raise NotNow("Say nothing: one, two." if state.turn and state.turn.counting else "No flip is due.")
    if action.seat not in (None, state.flipper):
        raise NotYourTurn("Somebody else is the Flipper.")
    if action.at < state.flips_from:
        raise NotNow("Give everybody a look at this card first.")
    return dealing.turn_next(state, action.at)


def _call(state: State, action: Action) -> Step:
    """Record a call. Calls are ordered by when they began, since a shout is recognised only after it ends."""
    fields, turn, by_ear = action.read(), state.turn, action.kind == "heard"
    word = Word(fields.choice("word", Word))
    began = action.at - (fields.integer("ago", 0, LONGEST_HEARING) if by_ear else 0)
    if turn is None or action.seat is None or not turn.takes_calls(began):
        raise TooLate("There is nothing to call now.")
    if action.seat not in state.race.seats:
        raise NotYourTurn(why_barred(state, action.seat) or "One call a card.")
    call = Call(state.race.admit(action.seat, began), word, began, by_ear)
    turn = replace(turn, calls=tuple(sorted((*turn.calls, call), key=lambda each: each.at)))
    verdict = dict(turn.verdicts())[call]
    changed_at = action.at if verdict == "right" else state.changed_at
    state = replace(state, turn=turn, race=state.race.without(call.seat), changed_at=changed_at)
    return state, (event("called", action.at, seat=call.seat, word=word.value, verdict=verdict),)


def _overrule(state: State, action: Action) -> Step:
    """Give `caller`'s call to the seat `to`, or to nobody."""
    fields, last_seat = action.read(), len(state.options.seating.seats) - 1
    caller, to = fields.integer("caller", 0, last_seat), fields.optional_integer("to", 0, last_seat)
    turn = state.turn
    if turn is None or caller not in (call.seat for call in turn.calls):
        raise TooLate("That player has no call on this card.")
    if to is not None and to not in may_have_made(turn, caller):
        raise NotYourTurn(why_barred(state, to) or "That player had already called on this card.")
    calls = tuple(
        replace(call, seat=to) if call.seat == caller and to is not None else call
        for call in turn.calls
        if call.seat != (caller if to is None else to)
    )
    silent = (seat for seat in turn.callers if all(c.seat != seat for c in calls))
    race = replace(state.race, seats=tuple(silent))
    state = replace(state, turn=replace(turn, calls=calls), race=race, changed_at=action.at)
    return state, (event("overruled", action.at, caller=caller, to=to),)


def may_have_made(turn: Turn, caller: int) -> list[int]:
    """Return the other seats that had not yet called when `caller` did."""
    order = [call.seat for call in turn.calls]
    return [seat for seat in turn.callers if seat not in order[: order.index(caller) + 1]]


def _show(state: State, action: Action) -> Step:
    card_id = action.read().text("card", 40)
    if card_id not in CARDS:
        raise BadAction(f"There is no card {quote(card_id)}: ids run from ZM-001 to ZM-052.")
    _require_real_cards(state)
    if state.champion is not None:
        raise NotNow("The game has been won.")
    if CARDS[card_id] not in state.deck.cards:
        raise TooLate("That card has already been played.")
    return dealing.turn_up(state, CARDS[card_id], action.at)


def _finish(state: State, action: Action) -> Step:
    """End the round because the real deck is empty, though the camera has not seen every card."""
    _require_real_cards(state)
    return dealing.end_round(state, action.at)


def _require_real_cards(state: State) -> None:
    if not state.options.real_cards:
        raise NotNow("That is for a game with real cards.")


def _deadline(state: State, action: Action) -> Step:
    if state.turn and state.turn.counting:
        state = replace(state, turn=replace(state.turn, counted=True), changed_at=action.at)
        return state, (event("counted", action.at),)
    return dealing.turn_next(state, action.at)


_HANDLERS: dict[str, Callable[[State, Action], Step]] = {
    "flip": _flip,
    "call": _call,
    "heard": _call,
    "overrule": _overrule,
    "show": _show,
    "finish": _finish,
    TICK: _deadline,
}
