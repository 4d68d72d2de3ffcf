"""A room listener that adds each search to its player's history as it ends."""

from dataclasses import replace

from games.everyone.rules import GAME
from games.everyone.rules.state import Search, State
from webapp.packs.in_play import pack_of
from webapp.players import history, profiles
from webapp.rooms.room import Room, Step

MODE = "everyone"


def record_step(room: Room, step: Step) -> None:
    if room.game.rules is not GAME:
        return
    state: State = step.after.state
    searches = []
    for seat, search in _ended_searches(room, step).items():
        profile, limit_ms = profiles.credited(room, seat), state.players[seat].limit_ms
        # Somebody who has left was not searching, so their time running out says nothing about them.
        is_absent = not search.found and not search.misses and room.is_away(room.setup.seats[seat].device)
        if profile and search.ms is not None and not is_absent:
            card = pack_of(room).card(int(state.card.id))
            had_ms = limit_ms if search.found else search.ms
            searches.append(history.Search(profile, card, search.found, search.ms, had_ms, search.misses))
    if searches:
        history.record(room, step, MODE, searches)


def _ended_searches(room: Room, step: Step) -> dict[int, Search]:
    """Return the searches that this step has ended, by seat. Ending the game cuts short all that are left."""
    before, after = step.before.state, step.after.state
    if step.events == ({"type": "stopped"},):
        ms = step.after.view(None, room.now())["now"] - after.opens
        return {seat: replace(after.players[seat].search, ms=ms) for seat in after.race.seats}
    if any(event["type"] in ("undone", "redone") for event in step.events):
        return {}
    return {seat: after.players[seat].search for seat in before.race.seats if seat not in after.race.seats}
