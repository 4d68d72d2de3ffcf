"""Judges a held fingertip, works out whose answer it is, and sends it to the game."""

import threading
from dataclasses import replace

from boards.pack import Pack
from boards.referee.judge import Verdict, judge
from vision.camera.watcher import Fingertip
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.referee.calls import Call, record
from webapp.referee.clips import Clip
from webapp.referee.overruling import MOVED_ON, overrule
from webapp.referee.pauses import PauseReason, Pauses
from webapp.referee.settings import ELSEWHERE, camera_settings
from webapp.referee.table import is_running, race_of, table_of
from webapp.rooms.room import Room


class AnswerRouter:
    """Routes one room's camera answers to seats, and keeps the latest call. Hold `lock` to change it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.pauses = Pauses()
        self.call: Call | None = None
        self.clip: Clip | None = None
        """The frames round that call, if the host keeps clips."""
        self._calls = 0

    def route(self, room: Room, pack: Pack, fingertip: Fingertip, ago_ms: int, frame: bytes) -> None:
        """Judge a fingertip that settled `ago_ms` ago."""
        session, table, settled = room.session, table_of(room), room.now() - ago_ms
        candidates = _at_the_table(room, table)
        known = {card.id for card in pack.cards}
        answerable = tuple(card for card in table.get("answerable", ()) if card in known)
        if session is None or not is_running(room) or not candidates or not answerable:
            return
        if (deadline := session.next_deadline()) is not None and settled >= deadline:
            return
        judged = judge(pack, fingertip, answerable)
        self._calls += 1
        call = Call(
            self._calls,
            fingertip,
            frame,
            judged,
            answerable,
            candidates,
            race_of(room),
            follows=session.recent[-1].step if session.recent else -1,
            now=session.view(None, settled)["now"],
            verdict=judged.verdict,
            seat=_seat_that_pointed(room, table, candidates, fingertip),
            card=judged.card.id if judged.card else None,
        )
        if call.seat is not None and judged.verdict is not Verdict.UNSURE:
            self.call = record(room, pack, call, ago_ms) or self.call
            return
        self.call = call
        if judged.verdict is Verdict.RIGHT:
            self.pauses.begin(room, PauseReason.QUESTION, ago_ms)

    def overrule(self, room: Room, pack: Pack, number: int, seat: int | None, card: int | None) -> Call:
        """Overrule the latest call. The game stays paused if a dialog is open."""
        if self.call is None or self.call.number != number:
            raise Refusal(MOVED_ON, 409)
        behind_sheet = self.pauses.reason(room) is PauseReason.SHEET
        try:
            ruled = overrule(room, pack, self.call, seat, card)
        finally:
            if behind_sheet:
                self.pauses.begin(room, PauseReason.SHEET)
        self._calls += 1
        self.call = replace(ruled, number=self._calls)
        return self.call


def _at_the_table(room: Room, table: Json) -> tuple[int, ...]:
    """Return the seats of the people who may answer now and are at the table."""
    settings, seats = camera_settings(room), room.setup.seats
    searchers = table.get("searchers", range(len(seats)))
    return tuple(s for s in searchers if not seats[s].bot and settings.place_of(room, s) != ELSEWHERE)


def _seat_that_pointed(
    room: Room, table: Json, candidates: tuple[int, ...], fingertip: Fingertip
) -> int | None:
    """Return the seat that pointed, or None if that is unclear.

    It is the seat at the edge that the arm comes over. If the possible seats are all on one team, it is the
    first.
    """
    settings = camera_settings(room)
    sitting_there = [seat for seat in candidates if settings.place_of(room, seat) == fingertip.side]
    for seats in (sitting_there, candidates):
        if len(seats) == 1 or len({table["seats"][seat]["side"] for seat in seats}) == 1:
            return seats[0]
    return None
