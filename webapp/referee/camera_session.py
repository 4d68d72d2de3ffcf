"""One room's camera session: it judges each frame, and pauses the game whenever it cannot see the board."""

import secrets
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from boards.pack import Pack
from boards.referee.framing import Framing
from boards.referee.judge import Verdict
from common.errors import InputError
from vision.camera.arrays import Array, Size, size_of
from vision.camera.holds import HoldDetector
from vision.camera.pose import Pose
from vision.camera.registration import BoardFinder
from vision.camera.watcher import BoardWatcher, Observation
from webapp.errors import Refusal
from webapp.frames import decode_frame
from webapp.inputs import Json
from webapp.referee import overlay
from webapp.referee.answer_router import AnswerRouter
from webapp.referee.calls import Call
from webapp.referee.clips import FrameBuffer, TimedFrame
from webapp.referee.dealer import Dealer
from webapp.referee.overruling import is_open
from webapp.referee.pauses import PauseReason
from webapp.referee.settings import camera_settings
from webapp.referee.table import DELAY_MS, SOURCE, race_of
from webapp.rooms.room import Room

LOST_SECONDS = 1.5
SILENT_SECONDS = 4
_NOTICE_SECONDS = 0.1
SILENT = "The camera has stopped sending pictures."
BROKEN = "The camera sent a broken picture."


class _Trackers:
    """The trackers for one pack. They are rebuilt if the room changes its board."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.watcher = BoardWatcher(BoardFinder(pack.board.pixels))
        self.holds = HoldDetector(max(pack.width, pack.height))
        self.framing = Framing(pack)
        self.dealer = Dealer(pack)
        self.last_pose: Pose | None = None


class CameraSession:
    """A camera that is watching one room.

    Unless the host keeps clips, it holds only the newest frame and the last verdict's.
    """

    def __init__(
        self, room: Room, pack: Pack, router: AnswerRouter, remote: bool, clock: Callable[[], float]
    ) -> None:
        """Start a session. `remote` says that the camera is on a device other than the host's."""
        self.lease = secrets.token_urlsafe(8)
        self.router, self.lock = router, router.lock
        self.trackers = _Trackers(pack)
        self.frame = b""
        self._frames = FrameBuffer()
        self.problem: str | None = None
        self._remote, self._clock = remote, clock
        self.heard = self._saw_board = self._noticed = clock()
        self._moment = race_of(room), clock()
        self._overlay: Json = overlay.describe(pack, Observation(None), [], (1, 1)) | {"advice": None}
        self._size: Size = (1280, 720)
        room.expect_delay(SOURCE, DELAY_MS)

    @property
    def board_lost(self) -> bool:
        return bool(self.problem or (self.frame and self._clock() - self._saw_board > LOST_SECONDS))

    def see(self, room: Room, pack: Pack, data: bytes) -> None:
        """Judge a frame, unless one is still being judged: a late frame is dropped, never queued."""
        if not self.lock.acquire(blocking=False):
            return
        try:
            at, before = self._clock(), (self.router.call, self.problem)
            frame = self._decode(room, data)
            if pack is not self.trackers.pack:
                self.trackers = _Trackers(pack)
                self._frames.clear()
            if self.problem:
                room.expect_delay(SOURCE, DELAY_MS)
            self.frame, self._size, self.problem = data, size_of(frame), None
            self._buffer_frame(room, TimedFrame(at, data, self._size))
            self._look(room, frame, at)
            changed = before != (self.router.call, self.problem)
            if self._remote and (changed or at - self._noticed >= _NOTICE_SECONDS):
                self.publish_state(room)
        finally:
            self.heard = self._clock()
            self.lock.release()

    def fail(self, room: Room, problem: str) -> None:
        """Record a camera failure, and pause the game as of when the board was last seen."""
        with self.lock:
            self.problem = problem
            self.trackers.holds.interrupt(self._clock())
            self._stop_clock(room)
            room.expect_delay(SOURCE, 0)
            self.publish_state(room)

    def check_silence(self, room: Room) -> None:
        if self.lock.acquire(blocking=False):
            try:
                # A page that has sent nothing yet may still be asking for permission.
                if not self.problem and self.frame and self._clock() - self.heard > SILENT_SECONDS:
                    self.fail(room, SILENT)
            finally:
                self.lock.release()

    def pin(self, corners: Array | None) -> None:
        """Set the board's corners by hand, in fractions of the frame. None goes back to finding them."""
        with self.lock:
            if corners is None:
                self.trackers.watcher.tracker.unpin()
            elif not self.frame:
                raise Refusal("The camera has not sent a picture yet.", 409)
            else:
                self.trackers.watcher.tracker.pin(decode_frame(self.frame), np.multiply(corners, self._size))

    def overrule(self, room: Room, pack: Pack, number: int, seat: int | None, card: int | None) -> Call:
        with self.lock:
            call = self.router.overrule(room, pack, number, seat, card)
            if self.board_lost:
                self.router.pauses.begin(room, PauseReason.BOARD_LOST)
            if self._remote:
                self.publish_state(room)
            return call

    def forget_clips(self) -> None:
        with self.lock:
            self._frames.clear()
            self.router.clip = None

    def state(self, room: Room) -> Json:
        """Return the camera's state as JSON. Points are fractions of the frame's width and height.

        In `call`, `overruled` is the camera's own verdict if the players changed it, `asking` means that they
        must say whose finger it was, and `open` means that it can still be overruled. Its `advice` is
        what to say in place of the camera's "unsure".
        """
        call, why = self.router.call, self.router.pauses.reason(room)
        return self._overlay | {
            "on": True,
            "remote": self._remote,
            "problem": self.problem,
            "waiting": why is PauseReason.BOARD_LOST,
            "turns_in": self.trackers.dealer.turns_in,
            "wants_card": self.trackers.dealer.wants_card,
            "call": call
            and {
                "number": call.number,
                "verdict": call.verdict,
                "advice": call.judged.advice,
                "overruled": call.overruled,
                "seat": call.seat,
                "card": call.card,
                "at": overlay.as_fractions(call.fingertip.in_frame, self._size),
                "candidates": call.candidates,
                "answerable": call.answerable,
                "asking": why is PauseReason.QUESTION,
                "open": is_open(room, call),
            },
        }

    def publish_state(self, room: Room) -> None:
        self._noticed = self._clock()
        room.notify({"type": "camera", **self.state(room)})

    def _decode(self, room: Room, data: bytes) -> Array:
        try:
            return decode_frame(data)
        except InputError:
            self.fail(room, BROKEN)
            raise

    def _buffer_frame(self, room: Room, shot: TimedFrame) -> None:
        if camera_settings(room).clips and room.game.answers_are_pictures(room):
            self._frames.add(shot)
            if self.router.clip:
                self.router.clip.extend(shot)

    def _look(self, room: Room, frame: Array, at: float) -> None:
        trackers = self.trackers
        if trackers.last_pose is None:
            self._stop_clock(room)  # Finding the board the first time is slow, so the clock waits.
        seen = trackers.watcher.look(frame, at)
        seen = replace(seen, advice=trackers.framing.advice(seen, self._size))
        if seen.pose:
            trackers.last_pose, self._saw_board = seen.pose, self._clock()
            self.router.pauses.end(room, PauseReason.BOARD_LOST)
        elif (
            at - self._saw_board > LOST_SECONDS and not trackers.dealer.wants_card
        ):  # a card may be in the way
            self._stop_clock(room)
        if self._moment[0] != race_of(room):
            self._moment = race_of(room), at
        for hold in trackers.holds.update(seen, at):
            # A finger that was there before the card is no answer to it.
            if hold.settled_at >= self._moment[1] and self._moment[0] == race_of(room):
                ago_ms = round((self._clock() - hold.settled_at) * 1000)
                last = self.router.call
                self.router.route(room, trackers.pack, hold.fingertip, ago_ms, self.frame)
                if (call := self.router.call) and call is not last:
                    self.router.clip = self._frames.cut(trackers.pack, hold.fingertip.width_in_frame)
                    if call.verdict == Verdict.UNSURE:
                        trackers.holds.ask_again(hold)
                    elif call.verdict == Verdict.RIGHT:
                        trackers.holds.let_rest(hold)
            else:
                trackers.holds.let_rest(hold)
        trackers.dealer.deal(room, frame, trackers.last_pose, seen.pose is not None, at)
        self._overlay = overlay.describe(trackers.pack, seen, trackers.holds.under_way(), self._size)

    def _stop_clock(self, room: Room) -> None:
        if room.session and not room.session.recent:
            return  # No clock runs yet, and the dealer waits for the board.
        lost_for = min(self._clock() - self._saw_board, SILENT_SECONDS + 2)
        self.router.pauses.begin(room, PauseReason.BOARD_LOST, round(lost_for * 1000))
