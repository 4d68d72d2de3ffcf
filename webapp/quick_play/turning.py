"""Whether the page under a room's camera has been turned."""

from boards.from_picture.recognising import is_gone
from boards.from_picture.viewfinder import changed_share, fault_of, glimpse_of
from vision.camera.arrays import Array
from webapp.frames import decode_frame
from webapp.referee.station import Station

_STILL = 0.12


class Turning:
    """Asked about once a second. A page that is on its way over, or a hand that passes, is no new page."""

    def __init__(self) -> None:
        self._other: Array | None = None

    def has_turned(self, station: Station) -> bool:
        """Whether this and the last time, the camera showed one other page where the board had been."""
        before, self._other = self._other, None
        eyes = station.eyes
        if station.problem or not station.frame or eyes.last_pose is None:
            return False
        frame = decode_frame(station.frame)
        if fault_of(frame) or not is_gone(eyes.pack, frame, eyes.last_pose):
            return False
        self._other = glimpse_of(frame)
        return before is not None and changed_share(before, self._other) < _STILL
