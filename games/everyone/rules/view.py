"""The view of Everyone finds. It gives counts and leaders, and a player's figures only to that player."""

from collections.abc import Sequence
from statistics import multimode

from games.everyone.rules.state import State
from rules import Clock, Json

MOST_LEADERS = 5


def view(state: State, seat: int | None) -> Json:
    searches = [player.search for player in state.players if player.search]
    # The card's id is given during the count-in, so that its picture has loaded when the clocks start.
    card = {"id": state.card.id, "colour": state.card.colour, "zone": None} if state.turned else None
    return {
        "phase": state.phase,
        "turned": state.turned,
        "cards": len(state.cards),
        "card": card,
        "opens": state.opens,
        "clock": _clock(state, seat).to_json() if state.phase == "search" else None,
        "found": sum(search.found for search in searches),
        "searchers": len(searches),
        "leaders": _leaders(state) if state.phase != "search" else [],
        "own": None if seat is None else _own(state, seat),
    }


def leading_seats(scores: Sequence[int], playing: int) -> list[int]:
    """Return the best few seats, best first. They are at most half of the players, so the last stay unknown.

    Those who tie for the last place on the list are all left off it, unless they tie for the lead.

    >>> leading_seats([500, 900, 0, 700], 4), leading_seats([500, 900, 0, 500], 4), leading_seats([0, 0], 2)
    ([1, 3], [1], [])
    """
    ranked = sorted((seat for seat, score in enumerate(scores) if score), key=lambda seat: -scores[seat])
    left_off = ranked[min(MOST_LEADERS, max(1, playing // 2)) :]
    bar = scores[left_off[0]] if left_off else 0
    return [seat for seat in ranked if scores[seat] > bar or scores[seat] == max(scores)]


def _leaders(state: State) -> list[Json]:
    playing = sum(bool(player.search or player.score) for player in state.players)
    return [
        {"seat": seat, "score": state.players[seat].score} for seat in leading_seats(state.scores, playing)
    ]


def _clock(state: State, seat: int | None) -> Clock:
    """Return a searching player's own clock, and for anybody else the one that most searchers have."""
    if seat is not None and seat in state.race.seats:
        return state.clock_of(seat)
    return Clock.start(state.opens, max(multimode(state.players[each].limit_ms for each in state.race.seats)))


def _own(state: State, seat: int) -> Json:
    player, search = state.players[seat], state.players[seat].search
    return {
        "score": player.score,
        "finds": player.finds,
        "search": search and {"misses": search.misses, "ms": search.ms, "points": search.points},
        "locked_until": state.race.locked_until(seat),
    }
