"""The game's side of the camera: whose answer a hold is, when to stop the clock, and overruling."""

from dataclasses import dataclass, replace

from boards.pack import Pack
from boards.referee.judge import Verdict, judge
from rules import Sender
from vision.camera.watcher import Fingertip
from webapp.errors import Refusal
from webapp.inputs import Json
from webapp.referee.choices import ELSEWHERE, choices_of
from webapp.room_routes import outcome_of
from webapp.rooms.room import Room
from webapp.rooms.webgame import Input

SOURCE = "camera"
DELAY_MS = 800
"""A hold is known this long after it began, at most. Clocks and rivals wait for it."""


@dataclass(frozen=True)
class Call:
    """The camera's latest verdict, with what the table needs to check it."""

    number: int
    verdict: str
    """A `Verdict`, or "locked" for a player who must still wait."""
    fingertip: Fingertip
    frame: bytes
    card: int | None
    answerable: tuple[int, ...]
    candidates: tuple[int, ...]
    seat: int | None
    """None where the camera could not tell whose finger it was."""
    moment: tuple[int, int]
    recorded: Json | None = None
    """The rules' note of the verdict, if it reached them."""


def table_of(room: Room) -> Json:
    return room.session.view(None)["table"] if room.session else {}


def is_running(room: Room) -> bool:
    return room.phase == "playing" and room.session is not None and not room.session.paused


def moment_of(room: Room) -> tuple[int, int]:
    """Changes whenever the cards in play do."""
    return room.setup.round, room.session.view(None)["race"] if room.session else 0


def send(room: Room, kind: str, data: Json | None = None, seat: int | None = None, ago_ms: int = 0) -> Json:
    by = Sender.HOST if seat is None else Sender.REFEREE
    return outcome_of(room, Input(kind, seat, data or {}, by, at=room.now() - ago_ms, source=SOURCE))


class Umpire:
    def __init__(self) -> None:
        self.call: Call | None = None
        self._calls = 0
        self._stopped: tuple[str, int] | None = None
        """Why the umpire paused the game, and how long the game's log then was."""

    def stopped_for(self, room: Room) -> str | None:
        """Why the umpire has paused the game: "camera" or "question". None once anybody has resumed it."""
        if (
            self._stopped
            and room.session
            and room.session.paused
            and len(room.session.log) == self._stopped[1]
        ):
            return self._stopped[0]
        return None

    def stop_clock(self, room: Room, why: str, ago_ms: int = 0) -> None:
        """Pause as from `ago_ms` ago, so that the time in between is given back."""
        if not is_running(room):
            return
        room.expect_delay(SOURCE, max(ago_ms, DELAY_MS))
        paused = send(room, "pause", ago_ms=ago_ms)["accepted"]
        room.expect_delay(SOURCE, DELAY_MS)
        if paused and room.session:
            self._stopped = why, len(room.session.log)

    def restart_clock(self, room: Room, why: str) -> None:
        if self.stopped_for(room) == why:
            send(room, "resume")

    def rule(self, room: Room, pack: Pack, fingertip: Fingertip, ago_ms: int, frame: bytes) -> None:
        """Judge a fingertip that settled `ago_ms` ago."""
        table = table_of(room)
        candidates = _at_the_table(room, table)
        known = {card.id for card in pack.cards}
        answerable = tuple(card for card in table.get("answerable", ()) if card in known)
        if not is_running(room) or not candidates or not answerable:
            return
        ruling = judge(pack, fingertip, answerable)
        seat = _whose(room, table, candidates, fingertip)
        self._calls += 1
        card = ruling.card.id if ruling.card else None
        call = Call(
            self._calls, ruling.verdict, fingertip, frame, card, answerable, candidates, seat, moment_of(room)
        )
        if seat is not None and ruling.verdict is not Verdict.UNSURE:
            self.call = _record(room, pack, call, ago_ms) or self.call
            return
        self.call = call
        if ruling.verdict is Verdict.RIGHT:
            self.stop_clock(room, "question", ago_ms)

    def may_overrule(self, room: Room) -> bool:
        if self.call is None or room.session is None or self.call.moment[0] != room.setup.round:
            return False
        if self.call.recorded:
            return bool(room.session.view(None)["last_verdict"] == self.call.recorded)
        return self.call.moment == moment_of(room)

    def overrule(self, room: Room, pack: Pack, number: int, seat: int | None, card: int | None) -> None:
        """The table's own word on a call: `seat` found `card`, or missed; with no seat, nobody pointed."""
        call = self.call
        if call is None or call.number != number or not self.may_overrule(room):
            raise Refusal("The game has moved on since that verdict.", 409)
        if seat not in (None, *call.candidates) or card not in (None, *call.answerable):
            raise Refusal("That player or card was not in play then.", 409)
        if call.recorded:
            send(room, "undo")
        send(room, "resume")
        self._calls += 1
        verdict = Verdict.WRONG if card is None else Verdict.RIGHT
        call = replace(call, number=self._calls, verdict=verdict, seat=seat, card=card, recorded=None)
        self.call = None if seat is None else _record(room, pack, call, 0)


def _at_the_table(room: Room, table: Json) -> tuple[int, ...]:
    """The people who may answer now, and are near enough to the board."""
    choices, seats = choices_of(room), room.setup.seats
    searchers = table.get("searchers", range(len(seats)))
    return tuple(s for s in searchers if not seats[s].bot and choices.place_of(room, s) != ELSEWHERE)


def _whose(room: Room, table: Json, candidates: tuple[int, ...], fingertip: Fingertip) -> int | None:
    """The seat at the edge that the arm comes over; or any seat, where all who may answer are one team."""
    choices = choices_of(room)
    sitting_there = [seat for seat in candidates if choices.place_of(room, seat) == fingertip.side]
    for seats in (sitting_there, candidates):
        if len(seats) == 1 or len({table["seats"][seat]["side"] for seat in seats}) == 1:
            return seats[0]
    return None


def _record(room: Room, pack: Pack, call: Call, ago_ms: int) -> Call | None:
    """Put a call to the game, whose word is final. None if it came too late to count."""
    x, y = call.fingertip.on_board
    if call.card is not None:
        card = pack.card(call.card)
        place = min(card.places, key=lambda each: each.distance_to(x, y))
        x, y = place.x, place.y
    elif pack.card_at(x, y, call.answerable):  # overruled, though the camera saw it on the card
        x = y = -pack.width
    outcome = send(room, "point", {"x": x, "y": y}, call.seat, ago_ms)
    if not outcome["accepted"] or room.session is None:
        return replace(call, verdict="locked") if outcome.get("code") == "locked-out" else None
    found = any(event["type"] == "found" for event in outcome["events"])
    verdict = Verdict.RIGHT if found else Verdict.WRONG
    return replace(call, verdict=verdict, recorded=room.session.view(None)["last_verdict"])
