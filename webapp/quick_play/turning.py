"""Detects that the page under a room's camera has been turned."""

from boards.from_picture.recognising import is_gone
from boards.from_picture.viewfinder import changed_share, fault_of, glimpse_of
from vision.camera.arrays import Array
from webapp.frames import decode_frame
from webapp.referee.station import Station

_STILL = 0.12


class Turning:
    """Compares frames about a second apart, so that a moving page or a passing hand is not taken for a new
    page.
    """

    def __init__(self) -> None:
        self._other: Array | None = None

    def has_turned(self, station: Station) -> bool:
        """Return whether this frame and the last both show the same other page in place of the board."""
        before, self._other = self._other, None
        eyes = station.eyes
        if station.problem or not station.frame or eyes.last_pose is None:
            return False
        frame = decode_frame(station.frame)
        if fault_of(frame) or not is_gone(eyes.pack, frame, eyes.last_pose):
            return False
        self._other = glimpse_of(frame)
        return before is not None and changed_share(before, self._other) < _STILL
