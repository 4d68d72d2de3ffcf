"""The view of a game of ZOOMIES!. The only secret is the order of the deck."""

from statistics import median

from games.zoomies.rules.actions import may_have_made, why_barred
from games.zoomies.rules.cards import Card, why_false
from games.zoomies.rules.state import State, next_deadline
from games.zoomies.rules.turn import TWO_COUNT, Turn, prizes
from rules import Json


def view(state: State, seat: int | None) -> Json:
    options, piles, turn = state.options, state.piles, state.turn
    doghouse = piles.doghouse.cards
    return {
        "target": options.target,
        "penalty": options.penalty,
        "real_cards": options.real_cards,
        "paced": options.pace_ms is not None,
        "deck": len(state.deck),
        "doghouse": {"count": len(doghouse), "top": card_view(doghouse[0]) if doghouse else None},
        "anchor": card_view(state.anchor) if state.anchor else None,
        "turn": _turn_in_play(state, turn) if turn else None,
        "previous": _turn_view(state.history[-1], over=True) if state.history else None,
        "flipper": state.flipper,
        "flips_from": state.flips_from,
        "last_card": state.last_card,
        "deadline": next_deadline(state),
        "tied": list(state.tied),
        "seats": [
            {
                "score": score,
                "cards": [card.id for card in piles.won[each]],
                "may_call": each in state.race.seats and not (turn and turn.counted),
                "barred": why_barred(state, each),
                "sits_out_next": each in piles.benched,
                "tally": _tally(state, each) if state.winners else None,
            }
            for each, score in enumerate(piles.scores)
        ],
    }


def card_view(card: Card) -> Json:
    return {"id": card.id, "pet": card.pet, "loot": card.loot, "badge": card.badge}


def _turn_in_play(state: State, turn: Turn) -> Json:
    taken = prizes(turn, state.at_flip) if turn.winning_call and not state.tied else ()
    return _turn_view(turn, over=turn.settled) | {
        # A table with real cards may ask for the right call at any time.
        "answer": _answer(turn) if state.options.real_cards else None,
        "opens": state.race.opens,
        "count_ends": turn.lands + TWO_COUNT if turn.counting else None,
        "taken": [card.id for card in taken],
    }


def _turn_view(turn: Turn, over: bool) -> Json:
    winning = turn.winning_call
    return {
        "card": card_view(turn.card),
        "anchor": card_view(turn.anchor),
        "at": turn.at,
        "lands": turn.lands,
        "flipper": turn.flipper,
        "right": _answer(turn) if over else None,
        "calls": [
            {
                "seat": call.seat,
                "word": call.word.value,
                "verdict": verdict,
                "took_ms": call.at - turn.at,
                "behind_ms": call.at - winning.at if winning and verdict == "late" else None,
                "why": why_false(turn.anchor, turn.card, call.word) if verdict == "false" else None,
                "by_ear": call.by_ear,
                "or_by": may_have_made(turn, call.seat),
            }
            for call, verdict in turn.verdicts()
        ],
    }


def _answer(turn: Turn) -> str:
    return turn.right.value if turn.right else "silence"


def _tally(state: State, seat: int) -> Json:
    made = [
        (verdict, call.at - turn.at)
        for turn in state.history
        for call, verdict in turn.verdicts()
        if call.seat == seat
    ]
    times = [took for verdict, took in made if verdict == "right"]
    return {
        "right": len(times),
        "false": sum(verdict == "false" for verdict, _ in made),
        "best_ms": min(times, default=None),
        "median_ms": round(median(times)) if times else None,
    }
