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
class Looker:
    """Identifies a capture.

    `place` is the owner's browser or a guest's address, and has one capture at a time. `look` is the id that
    the page gave it.
    """

    place: str
    look: str
    is_owner: bool


@dataclass
class _Look:
    """One attempt to take a picture, on one device."""

    looker: Looker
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


class Looks:
    """All captures under way, held in memory. Guests and the owner may each have `MAX_CAMERAS` at once."""

    def __init__(self) -> None:
        self._by_place: dict[str, _Look] = {}
        self._lock = threading.Lock()

    def glance(self, looker: Looker, frame: Pixels, now: float, *, is_page: bool) -> tuple[Wait | None, int]:
        """Add a frame, and return advice for the player, or None, and the countdown. At 0, call `take`."""
        look = self._look_of(looker, now)
        if look.lock.acquire(blocking=False):  # A late frame is dropped, never queued.
            try:
                look.see(frame, now, is_page)
            finally:
                look.lock.release()
        return look.wait, math.ceil(look.seconds_left)

    def take(self, looker: Looker) -> Pixels:
        """End the capture, and return its best frame."""
        with self._lock:
            look = self._by_place.pop(looker.place, None)
        if look and look.looker == looker:
            with look.lock:
                if not look.seconds_left:
                    return look.finder.best
        raise Refusal("The camera has not had a good look at the page yet.", 409)

    def _look_of(self, looker: Looker, now: float) -> _Look:
        with self._lock:
            looks = {at: each for at, each in self._by_place.items() if now - each.heard < _STALE_SECONDS}
            look = looks.pop(looker.place, None)
            if sum(each.looker.is_owner == looker.is_owner for each in looks.values()) >= MAX_CAMERAS:
                raise Refusal(f"Sorry, zoomin is already watching {MAX_CAMERAS} cameras.", 503)
            if look is None or look.looker != looker:
                look = _Look(looker, now)
            self._by_place = looks | {looker.place: look}
            return look
