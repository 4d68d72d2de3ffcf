"""Detects that a game's only screen has lost its connection, and gives back the time since."""

from typing import Any

from rules import Action, Events, Session
from webapp.rooms.state import RoomState


class Presence:
    """Tracks when a room last heard from its host, by the app's clock."""

    def __init__(self, room: RoomState) -> None:
        self._room = room
        self._answering: set[str] = set()  # A script that never answers probes is never counted as lost.
        self.heard = room.resources.clock()

    def record_input(self) -> None:
        """Note an input from any device. The game is never rewound past one."""
        self.heard = self._room.resources.clock()

    def record_echo(self, device: str) -> None:
        self._answering.add(device)
        if device == self._room.setup.host:
            self.heard = self._room.resources.clock()

    def is_page(self, device: str) -> bool:
        return device in self._answering

    def is_only_screen(self, device: str) -> bool:
        """Return whether this device is a page that hosts the game and holds every person's seat."""
        setup = self._room.setup
        holds_all = all(seat.bot or seat.device == device for seat in setup.seats)
        return device == setup.host and holds_all and self.is_page(device)


def paused_as_of(session: Session[Any], moment: int) -> tuple[Session[Any], Events]:
    """Return the session paused at an earlier room time, without what clocks and bots have done since."""
    kept = [play for play in session.recent if session.log[play.step].at <= moment]
    if 0 < len(kept) < len(session.recent):
        back = {"keep": kept[-1].step, "now": session.now - (session.at - moment)}
        session, events = session.apply(Action("undo", session.at, data=back))
        session, _ = session.apply(Action("resume", session.at))  # Resuming makes the undo final.
    else:
        session, events = session.tick(moment)
    if not session.running:
        return session, events
    session, paused = session.apply(Action("pause", max(session.at, moment)))
    return session, events + paused
