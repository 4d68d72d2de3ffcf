"""Lets the players overrule a call.

The game is rewound only as far as the ruling needs, and often not at all.
"""

from dataclasses import replace
from typing import Any

from boards.pack import Pack
from boards.referee.judge import Verdict
from rules import Action, IllegalAction, Session
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.referee.calls import NOBODY, Call, record
from webapp.referee.table import send
from webapp.rooms.room import Room

MOVED_ON = "The game has moved on since that verdict."


def is_open(room: Room, call: Call) -> bool:
    """Return whether a call can still be overruled.

    That ends when it is undone, or when a person answers a later card.
    """
    session = room.session
    if session is None or room.setup.stopped or call.moment[0] != room.setup.round:
        return False
    if not {call.follows, call.step} <= {None, *(play.step for play in session.recent)}:
        return False
    return not any(
        play.step > call.follows
        and play.action.seat not in room.setup.bots
        and session.game.race(play.before) != call.moment[1]
        for play in session.undo_points
    )


def overrule(room: Room, pack: Pack, call: Call, seat: int | None, card: int | None) -> Call:
    """Apply a ruling and resume the game.

    `seat` found `card`, or missed if `card` is None. With no seat, nobody pointed.
    """
    session = room.session
    if session is None or not is_open(room, call):
        raise Refusal(MOVED_ON, 409)
    if seat not in (None, *call.candidates) or card not in (None, *call.answerable):
        raise Refusal("That player or card was not in play then.", 409)
    card = None if seat is None else card
    verdict = NOBODY if seat is None else Verdict.WRONG if card is None else Verdict.RIGHT
    ruled = replace(call, verdict=verdict, seat=seat, card=card, overruled=call.overruled or call.verdict)
    if call.step is not None and (seat, card) == (call.seat, call.card):
        send(room, "resume")
        return ruled
    ruled = replace(ruled, step=None)
    if card is not None:
        send(room, "undo", _moment_to_find(room, session, ruled))
    elif call.step is not None:
        if call.card is None and session.undo_points[-1].step != call.step:
            raise Refusal(MOVED_ON, 409)  # Undoing this miss would also undo another player's answer.
        send(room, "undo", _moment(session, call))
    send(room, "resume")
    if seat is None or room.session is None:
        return ruled
    recorded = record(room, pack, ruled, room.now() - room.session.at)
    if recorded and recorded.step is not None:
        return recorded
    if card is not None:
        raise Refusal("Another answer came first.", 409)
    return ruled  # A miss costs nothing once the search is over, or during a lock-out.


def _moment(session: Session[Any], call: Call) -> Json:
    """Return the data of an undo back to the call.

    It keeps a rival's earlier answer, even if that was logged later.
    """
    kept = [play for play in session.recent if play.step <= call.follows or play.action.at < call.now]
    return {"keep": kept[-1].step, "now": call.now}


def _moment_to_find(room: Room, session: Session[Any], call: Call) -> Json:
    """Return the data of an undo back to the call, or to the end of the player's lock-out if that is later.

    The find is first tried on a copy of the session, so that a refusal changes nothing.
    """
    assert call.seat is not None
    moment, at = _moment(session, call), session.at
    try:
        then, _ = session.apply(Action("undo", at, data=moment))
        then, _ = then.apply(Action("resume", at))
        wait = max((then.state.race.locked_until(call.seat) or 0) - call.now, 0)
        then.apply(Action("found", at + wait, call.seat, {"card": call.card}))
    except IllegalAction:
        name = room.setup.seats[call.seat].name
        raise Refusal(f"The search was over before {name} could answer.", 409) from None
    return moment | {"now": call.now + wait}
