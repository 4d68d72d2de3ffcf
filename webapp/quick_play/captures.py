"""Watches a camera until it shows a steady page, and counts down to taking the picture."""

import math
import threading
from dataclasses import dataclass, field

from boards.from_picture.viewfinder import Viewfinder, Wait
from vision.loading import Pixels
from webapp.errors import Refusal

COUNT_SECONDS = 3
MAX_CAMERAS = 8
_STALE_SECONDS = 20


@dataclass(frozen=True)
class CaptureId:
    """Identifies a capture.

    `place` is the owner's browser or a guest's address, and has one capture at a time. `capture` is the id
    that the page gave it.
    """

    place: str
    capture: str
    is_owner: bool


@dataclass
class _Capture:
    """One attempt to take a picture, on one device."""

    capture_id: CaptureId
    heard: float
    finder: Viewfinder = field(default_factory=Viewfinder)
    wait: Wait | None = Wait.MOVING
    seconds_left: float = COUNT_SECONDS
    lock: threading.Lock = field(default_factory=threading.Lock)

    def see(self, frame: Pixels, now: float, is_page: bool) -> None:
        was_counting, self.wait = self.wait is None, self.finder.see(frame, now, is_page=is_page)
        # A frame counts for a second at most, so a slow or hidden page still shows every number.
        passed, self.heard = min(now - self.heard, 1), now
        is_counting = was_counting and self.wait is None
        self.seconds_left = max(0, self.seconds_left - passed) if is_counting else COUNT_SECONDS


class Captures:
    """All captures under way, held in memory. Guests and the owner may each have `MAX_CAMERAS` at once."""

    def __init__(self) -> None:
        self._by_place: dict[str, _Capture] = {}
        self._lock = threading.Lock()

    def add_frame(
        self, capture_id: CaptureId, frame: Pixels, now: float, *, is_page: bool
    ) -> tuple[Wait | None, int]:
        """Add a frame, and return advice for the player, or None, and the countdown. At 0, call `take`."""
        capture = self._capture_of(capture_id, now)
        if capture.lock.acquire(blocking=False):  # A late frame is dropped, never queued.
            try:
                capture.see(frame, now, is_page)
            finally:
                capture.lock.release()
        return capture.wait, math.ceil(capture.seconds_left)

    def take(self, capture_id: CaptureId) -> Pixels:
        """End the capture, and return its best frame."""
        with self._lock:
            capture = self._by_place.pop(capture_id.place, None)
        if capture and capture.capture_id == capture_id:
            with capture.lock:
                if not capture.seconds_left:
                    return capture.finder.best
        raise Refusal("The camera has not had a good look at the page yet.", 409)

    def _capture_of(self, capture_id: CaptureId, now: float) -> _Capture:
        with self._lock:
            captures = {at: each for at, each in self._by_place.items() if now - each.heard < _STALE_SECONDS}
            capture = captures.pop(capture_id.place, None)
            if (
                sum(each.capture_id.is_owner == capture_id.is_owner for each in captures.values())
                >= MAX_CAMERAS
            ):
                raise Refusal(f"Sorry, zoomin is already watching {MAX_CAMERAS} cameras.", 503)
            if capture is None or capture.capture_id != capture_id:
                capture = _Capture(capture_id, now)
            self._by_place = captures | {capture_id.place: capture}
            return capture
