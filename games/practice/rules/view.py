"""The view of a round of practice. It leaves out ratings, and shows a card's zone only as a hint."""

from games.practice.rules.state import Attempt, State
from rules import Json


def view(state: State, seat: int | None) -> Json:
    search, phase, mode = state.search, state.phase, state.mode
    can = {
        "turn": phase == "ready",
        "next": phase == "review",
        "hint": search is not None and search.hint_step < mode.hints,
        "give_up": search is not None,
    }
    return {
        "mode": mode.name,
        "phase": phase,
        "search": attempt_view(search) if search else None,
        "done": [attempt_view(attempt) for attempt in state.done],
        "length": None if mode.lives else state.length,
        "score": state.score,
        "total_ms": state.total_ms,
        "lives": state.lives,
        "all_lives": mode.lives,
        "tries": mode.tries,
        "hints": mode.hints,
        "round_ms": mode.round_ms,
        "clock": state.clock.to_json() if state.clock else None,
        "card_clock": state.card_clock.to_json() if state.card_clock else None,
        "locked_until": state.race.locked_until(0),
        "answerable": [search.card.id] if search else [],
        "searchers": list(state.race.seats),
        "turners": [0] if phase == "ready" else [],
        "can": [kind for kind, allowed in can.items() if allowed and seat is not None],
        "host_can": ["turn"] if phase == "ready" else [],
    }


def attempt_view(attempt: Attempt) -> Json:
    card = attempt.card
    return {
        "card": {
            "id": card.id,
            "colour": card.colour,
            "zone": attempt.zone if attempt.hint_step or attempt.end else None,
        },
        "end": attempt.end,
        "took_ms": attempt.took_ms,
        "limit_ms": attempt.limit_ms,
        "misses": attempt.misses,
        "hints": attempt.hints,
        "hint_step": attempt.hint_step,
        "copies": card.copies,
        "counted": len(attempt.counted),
        "points": attempt.points,
    }
