"""Turning cards: the first Anchor, each new card, Sudden Zoom and the end."""

from dataclasses import replace

from games.zoomies.rules.cards import CARDS, YOUR_PET, Card
from games.zoomies.rules.options import read_options
from games.zoomies.rules.state import State
from games.zoomies.rules.turn import Piles, Turn
from rules import Chance, Deck, Events, Json, event

Step = tuple[State, Events]


def setup(value: Json, seed: int) -> State:
    options = read_options(value)
    rest, chance = Chance(seed).shuffled(card for card in CARDS.values() if card not in options.top)
    piles = Piles(Deck(), (Deck(),) * len(options.seating.seats))
    return _with_first_anchor(State(options, chance, Deck((*options.top, *rest)), piles))


def turn_next(state: State, at: int) -> Step:
    """Turn the next card, or end the round if there is none."""
    if state.last_card:
        return end_round(state, at)
    state, events = turn_up(state, state.deck.cards[0], at)
    return (state, events) if state.turn else turn_next(state, at)


def turn_up(state: State, card: Card, at: int) -> Step:
    """Take `card` from the deck and play it, unless it is the first Anchor or a special that is skipped."""
    state = replace(_with_turn_settled(state), deck=state.deck.without(card), changed_at=at)
    piles, options = state.at_flip, state.options
    if not card.is_scene and (state.anchor is None or state.tied):
        return replace(state, at_flip=piles.discarding(card)), (event("skipped", at, card=card.id),)
    if state.anchor is None:
        return replace(state, anchor=card), (event("anchored", at, card=card.id),)

    sitting_out = piles.benched if card.is_scene else frozenset()
    referee = state.flipper if options.crowd and not state.tied else None
    barred = {*sitting_out, referee, options.handicapped if card == YOUR_PET else None}
    players = state.tied or options.seating.seats
    callers = tuple(seat for seat in players if seat not in barred)
    turn = Turn(card, state.anchor, at, state.flipper, callers, sitting_out)
    # A referee reports a real card when it is already down.
    opens = turn.lands if options.duel and not options.real_cards else at
    state = replace(
        state,
        at_flip=replace(piles, benched=piles.benched - sitting_out),
        anchor=card if card.is_scene else state.anchor,
        turn=turn,
        race=state.race.next(callers, opens),
        flipper=options.seating.after(state.flipper, skipping=set(options.seating.seats) - set(players)),
    )
    return state, (event("flipped", at, card=card.id, seat=turn.flipper),)


def end_round(state: State, at: int) -> Step:
    """End the round, and start Sudden Zoom on a first tie.

    The last Anchor and any unturned cards go to the Doghouse.
    """
    champion, state = state.champion, _with_turn_settled(state)
    piles = state.at_flip.discarding(*state.deck, *filter(None, [state.anchor]))
    piles = replace(piles, benched=frozenset())
    state = replace(state, deck=Deck(), at_flip=piles, anchor=None, changed_at=at)
    leaders = (champion,) if champion is not None else state.options.seating.leaders(piles.scores)
    if len(leaders) == 1 or state.tied:
        return replace(state, winners=leaders), ()

    cards, chance = state.chance.shuffled(piles.doghouse)
    flipper = next((seat for seat in leaders if seat >= state.flipper), leaders[0])
    piles = replace(piles, doghouse=Deck())
    state = replace(state, chance=chance, deck=Deck(cards), at_flip=piles, tied=leaders, flipper=flipper)
    return _with_first_anchor(state), (event("sudden_zoom", at, seats=list(leaders)),)


def _with_first_anchor(state: State) -> State:
    while state.anchor is None and state.deck and not state.options.real_cards:
        state, _ = turn_up(state, state.deck.cards[0], state.changed_at)
    return state


def _with_turn_settled(state: State) -> State:
    """Return the state with the current turn settled and moved into the history."""
    if state.turn is None:
        return state
    return replace(
        state,
        at_flip=state.piles.discarding(*state.unclaimed),
        turn=None,
        history=(*state.history, state.turn),
        race=state.race.closed(),
    )
