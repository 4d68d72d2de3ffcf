"""Pauses the game while a shared screen asks who made an answer, or asked for a hint.

The answer is kept in the pause, and so in the game's record: it outlasts a reload and a restart.
"""

from dataclasses import replace
from typing import Any

from rules import Action, Events, Fields, Sender, Session, quote
from rules.errors import BadAction, NotNow, NotYourTurn, TooLate
from webapp.inputs import Json
from webapp.rooms.table import Table
from webapp.rooms.webgame import Input, WebGame

HOLD, NAME, RELEASE = "hold", "name", "release"
"""With `{kind, data}` of the answer, from any seat of its device; from the seat that made it; for nobody."""


def hold(game: WebGame, room: Table, session: Session[Any], given: Input, at: int) -> Action:
    """The pause that holds this answer for the seats of its device that are in the race."""
    fields = Fields(given.data, HOLD, BadAction, ("kind", "data"))
    answer = replace(given, kind=fields.text("kind", 40), data=fields.mapping("data"))
    if answer.kind not in game.holdable:
        raise BadAction(f"{quote(answer.kind)} cannot be held.")
    entrants = game.entrants(session, answer.kind, at)
    seats = [seat for seat in room.setup.seats_of(given.source) if seat in entrants]
    if given.race not in (None, session.game.race(session.state)):
        raise TooLate("The cards have changed since then.")
    if not seats:
        raise NotYourTurn("Nobody at this screen may answer now.")
    # A trial, so that nobody is asked about something that the rules would then refuse.
    move = game.translate(room, session, replace(answer, seat=seats[0], by=Sender.PLAYER))
    session.apply(Action(move.kind, at, move.seat, move.data), move.by)
    return Action("pause", at, data={"holding": {"seats": seats, "kind": answer.kind, "data": answer.data}})


def let_go(session: Session[Any], given: Input, at: int) -> tuple[Session[Any], Events, Input | None]:
    """Play goes on from the moment of the held answer. Also gives that answer, if it has been named."""
    if given.seat not in askable(session):
        raise NotNow("No answer is waiting for that player.")
    held = Fields(session.holding, HOLD, BadAction)
    answer = replace(given, kind=held.text("kind", 40), data=held.mapping("data"), by=Sender.PLAYER)
    return *session.apply(Action("resume", at)), answer if given.kind == NAME else None


def held_kind(session: Session[Any]) -> str | None:
    """The kind of input that is waiting for a name, if any."""
    return session.holding.get("kind") if askable(session) else None


def askable(session: Session[Any]) -> list[int]:
    """The seats that may have made the held answer. A host may have put anything into a pause."""
    held: Json = session.holding if isinstance(session.holding, dict) else {}
    seats = held.get("seats")
    return [seat for seat in range(session.players) if isinstance(seats, list) and seat in seats]
