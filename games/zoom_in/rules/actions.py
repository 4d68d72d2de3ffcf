"""The actions of Zoom-in!: who may do what, and when."""

from collections.abc import Callable
from dataclasses import replace

from games.zoom_in.rules import turns
from games.zoom_in.rules.cards import Card, read_card_id
from games.zoom_in.rules.state import Player, State
from games.zoom_in.rules.turns import Step
from rules import SECOND, TICK, Action, ActionSpec, Sender, event, quote, with_item
from rules.errors import BadAction, NotNow, NotYourTurn, TooLate

FIRST_LOCK_OUT = SECOND
MAX_DOUBLINGS = 20  # twelve days; the bound only keeps times within what JSON carries

MOVES = {
    "turn": ActionSpec(Sender.PLAYER | Sender.HOST),
    "show": ActionSpec(Sender.HOST, ("card",)),
    # `by_team` notes that the seat stands in for its team. It changes nothing in play.
    "found": ActionSpec(Sender.REFEREE, ("card", "by_team"), race=True, verdict=True),
    "miss": ActionSpec(Sender.REFEREE, ("by_team",), race=True, per_race=True, verdict=True),
    "hint": ActionSpec(Sender.PLAYER, ("card",)),
    "give_up": ActionSpec(Sender.PLAYER, per_race=True, verdict=True),
    "skip": ActionSpec(Sender.HOST, per_race=True, verdict=True),
    "name_starter": ActionSpec(Sender.HOST, ("seat",)),
    "drop": ActionSpec(Sender.HOST, ("card",)),
}


def apply(state: State, action: Action) -> Step:
    return _HANDLERS[action.kind](state, action)


def _turn(state: State, action: Action) -> Step:
    if state.searching and not state.wants_card:
        raise NotNow("The search is already on.")
    if action.seat is not None and action.seat not in state.turners:
        raise NotYourTurn("Somebody else turns this card.")
    return turns.begin(state, action.at)


def _show(state: State, action: Action) -> Step:
    card_id = read_card_id(action.read(), "card")
    card = next((card for card in state.deck if card.id == card_id), None)
    if card is None:
        raise NotNow("That card is not in the deck.")
    if state.searching and not state.wants_card:
        raise NotNow("No new card is due.")
    return turns.show(state, card, action.at)


def _found(state: State, action: Action) -> Step:
    seat = state.race.admit(action.seat, action.at)
    card, player = _named_card(state, action), state.players[seat]
    return turns.award(
        _with_player(state, seat, replace(player, found=player.found + 1)), seat, card, action.at
    )


def _miss(state: State, action: Action) -> Step:
    seat = state.race.admit(action.seat, action.at)
    player, cards = state.players[seat], frozenset(state.answerable)
    earlier = player.streak if player.streak_cards == cards else 0
    player = replace(
        player, misses=player.misses + 1, missed_at=action.at, streak=earlier + 1, streak_cards=cards
    )
    state, locked_ms = _with_player(state, seat, player), 0
    if state.options.lock_out:
        locked_ms = FIRST_LOCK_OUT << min(earlier, MAX_DOUBLINGS)
        state = replace(state, race=state.race.with_lock_out(seat, action.at + locked_ms))
    return state, (event("missed", action.at, seat=seat, locked_ms=locked_ms),)


def _hint(state: State, action: Action) -> Step:
    if not state.options.hints:
        raise NotNow("This table plays without hints.")
    seat = state.race.require_entrant(action.seat)
    wanted = (_named_card(state, action),) if action.read().has("card") else state.answerable
    card = next((card for card in wanted if card not in state.hinted), None)
    if card is None:
        raise NotNow("That hint is already showing.")
    player = state.players[seat]
    state = _with_player(state, seat, replace(player, hints=player.hints + 1))
    hinted = event("hinted", action.at, seat=seat, card=card.id, zone=card.zone)
    return replace(state, hinted=state.hinted | {card}), (hinted,)


def _give_up(state: State, action: Action) -> Step:
    state.race.require_entrant(action.seat)
    if not state.may_give_up:
        raise NotNow("The others are still searching.")
    return turns.run_out(state, action.at, "gave-up")


def _skip(state: State, action: Action) -> Step:
    if not state.skippable or state.card is None:
        raise NotNow("Only a card with no clock can be skipped.")
    return turns.skip(state, state.card, action.at)


def _name_starter(state: State, action: Action) -> Step:
    seat = action.read().integer("seat", 0, len(state.players) - 1)
    if not state.opening:
        raise NotNow("The starter has been chosen.")
    return turns.choose_starter(state, state.options.seating.side_of[seat], action.at)


def _drop(state: State, action: Action) -> Step:
    card_id = read_card_id(action.read(), "card")
    card = next((card for card in state.unwon if card.id == card_id), None)
    if card is None:
        raise NotNow("That card is not in play.")
    return turns.drop(state, card, action.at)


def _time_is_up(state: State, action: Action) -> Step:
    return turns.run_out(state, action.at, "time")


def _named_card(state: State, action: Action) -> Card:
    card_id = read_card_id(action.read(), "card")
    for card in state.answerable:
        if card.id == card_id:
            return card
    if any(card.id == card_id for card in state.options.cards):
        raise TooLate("That card cannot be answered now.")
    raise BadAction(f"There is no card {quote(card_id)} in this game.")


def _with_player(state: State, seat: int, player: Player) -> State:
    return replace(state, players=with_item(state.players, seat, player))


_HANDLERS: dict[str, Callable[[State, Action], Step]] = {
    "turn": _turn,
    "show": _show,
    "found": _found,
    "miss": _miss,
    "hint": _hint,
    "give_up": _give_up,
    "skip": _skip,
    "name_starter": _name_starter,
    "drop": _drop,
    TICK: _time_is_up,
}
