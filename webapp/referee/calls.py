"""A call is the camera's verdict on one held fingertip. This module defines it and sends it to the game."""

from dataclasses import dataclass, replace

from boards.pack import Pack
from boards.referee.judge import Ruling, Verdict
from vision.camera.watcher import Fingertip
from webapp.referee.table import send
from webapp.rooms.room import Room

LOCKED = "locked"
"""The verdict when the player is still locked out."""
NOBODY = "nobody"
"""The verdict when the players rule that nobody pointed."""


@dataclass(frozen=True)
class Call:
    number: int
    fingertip: Fingertip
    frame: bytes
    judged: Ruling
    answerable: tuple[int, ...]
    candidates: tuple[int, ...]
    moment: tuple[int, int]
    follows: int
    """The log position of the game's last play before the call."""
    now: int
    """The game time at which the finger settled."""
    verdict: str
    """The current verdict, after any overrule: a `Verdict`, `LOCKED` or `NOBODY`."""
    seat: int | None
    """None where the camera could not tell whose finger it was."""
    card: int | None
    step: int | None = None
    """The verdict's position in the game's log, if it reached the rules."""
    overruled: str | None = None
    """The camera's own verdict, if the players have overruled it."""


def record(room: Room, pack: Pack, call: Call, ago_ms: int) -> Call | None:
    """Send a call to the game, and return it with the game's verdict, or None if it came too late."""
    assert room.session is not None
    (x, y), first_step = call.fingertip.on_board, len(room.session.log)
    if call.card is not None:
        place = min(pack.card(call.card).places, key=lambda each: each.distance_to(x, y))
        x, y = place.x, place.y
    kind, data = ("miss", {}) if call.overruled and call.card is None else ("point", {"x": x, "y": y})
    outcome = send(room, kind, data, call.seat, ago_ms, call.moment[1])
    if not outcome["accepted"] or room.session is None:
        return replace(call, verdict=LOCKED) if outcome.get("code") == "locked-out" else None
    card = next((event["card"] for event in outcome["events"] if event["type"] == "found"), None)
    own = (p for p in room.session.undo_points if p.step >= first_step and p.action.seat == call.seat)
    if (play := next(own, None)) is None:  # The host has already undone it.
        return None
    verdict = Verdict.WRONG if card is None else Verdict.RIGHT
    # The room may have accepted a later time than the camera gave.
    now = call.now if call.overruled else play.action.at
    return replace(call, verdict=verdict, card=card, step=play.step, now=now)
