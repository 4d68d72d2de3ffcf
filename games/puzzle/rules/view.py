"""The view of a puzzle. Every seat sees the same."""

from games.puzzle.rules.state import HINT_PENALTY_MS, HINTS, SHOWN_PENALTY_MS, State
from rules import Json


def view(state: State, seat: int | None) -> Json:
    can_start = state.phase == "ready" and bool(state.targets)
    return {
        "phase": state.phase,
        "targets": [
            {"id": target.card, "hints": target.hints, "done": target.done, "finder": target.finder}
            for target in state.targets
        ],
        "began": state.began,
        "ended": state.ended,
        "penalty_ms": sum(target.penalty_ms for target in state.targets),
        "hints": HINTS,
        "costs_ms": {"hint": HINT_PENALTY_MS, "reveal": SHOWN_PENALTY_MS},
        "seats": [
            {
                "side": index,
                "found": found,
                "misses": player.misses,
                "locked_until": state.race.locked_until(index),
            }
            for index, (player, found) in enumerate(zip(state.players, state.scores, strict=True))
        ],
        # The camera's referee reads these, as it does in Zoom-in!.
        "answerable": [] if state.began is None else [target.card for target in state.left],
        "searchers": list(state.race.seats),
        "turners": list(range(len(state.players))) if can_start else [],
        "host_can": ["turn"] if can_start else [],
    }
