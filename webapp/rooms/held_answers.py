"""Holds an answer or a hint request while a shared screen asks who made it.

The game is paused, and the answer is stored in the pause action, so it survives a reload and a restart.
"""

from dataclasses import replace
from typing import Any

from rules import Action, Events, Fields, Sender, Session, quote
from rules.errors import BadAction, NotNow, NotYourTurn, TooLate
from webapp.inputs import Json
from webapp.rooms.state import RoomState
from webapp.rooms.webgame import Input, WebGame

HOLD, NAME, RELEASE = "hold", "name", "release"
"""HOLD carries the answer's `{kind, data}`. NAME comes from the seat that made it. RELEASE drops it."""


def hold(game: WebGame, room: RoomState, session: Session[Any], given: Input, at: int) -> Action:
    """Return the pause action that holds this answer, with the seats that could have made it."""
    fields = Fields(given.data, HOLD, BadAction, ("kind", "data"))
    answer = replace(given, kind=fields.text("kind", 40), data=fields.mapping("data"))
    if answer.kind not in game.holdable:
        raise BadAction(f"{quote(answer.kind)} cannot be held.")
    eligible_seats = game.eligible_seats(session, answer.kind, at)
    seats = [seat for seat in room.setup.seats_of(given.source) if seat in eligible_seats]
    if given.race not in (None, session.game.race(session.state)):
        raise TooLate("The cards have changed since then.")
    if not seats:
        raise NotYourTurn("Nobody at this screen may answer now.")
    # Try it first, so that nobody is asked about an answer that the rules would refuse.
    move = game.translate(room, session, replace(answer, seat=seats[0], by=Sender.PLAYER))
    session.apply(Action(move.kind, at, move.seat, move.data), move.by)
    return Action("pause", at, data={"holding": {"seats": seats, "kind": answer.kind, "data": answer.data}})


def release(session: Session[Any], given: Input, at: int) -> tuple[Session[Any], Events, Input | None]:
    """Resume the game. Return the new session, its events, and the held answer if a seat has claimed it."""
    if given.seat not in candidate_seats(session):
        raise NotNow("No answer is waiting for that player.")
    held = Fields(session.holding, HOLD, BadAction)
    answer = replace(given, kind=held.text("kind", 40), data=held.mapping("data"), by=Sender.PLAYER)
    return *session.apply(Action("resume", at)), answer if given.kind == NAME else None


def held_kind(session: Session[Any]) -> str | None:
    """Return the kind of the held input, or None."""
    return session.holding.get("kind") if candidate_seats(session) else None


def candidate_seats(session: Session[Any]) -> list[int]:
    """Return the seats that may have made the held answer.

    The pause's data is checked, since a host can set it.
    """
    held: Json = session.holding if isinstance(session.holding, dict) else {}
    seats = held.get("seats")
    return [seat for seat in range(session.players) if isinstance(seats, list) and seat in seats]
