"""Detects that the page under a room's camera has been turned."""

from boards.from_picture.recognising import is_gone
from boards.from_picture.viewfinder import changed_share, fault_of, glimpse_of
from vision.camera.arrays import Array
from webapp.frames import decode_frame
from webapp.referee.camera_session import CameraSession

_STILL = 0.12


class PageTurnDetector:
    """Compares frames about a second apart, so that a moving page or a passing hand is not taken for a new
    page.
    """

    def __init__(self) -> None:
        self._other: Array | None = None

    def has_turned(self, camera: CameraSession) -> bool:
        """Return whether this frame and the last both show the same other page in place of the board."""
        before, self._other = self._other, None
        trackers = camera.trackers
        if camera.problem or not camera.frame or trackers.last_pose is None:
            return False
        frame = decode_frame(camera.frame)
        if fault_of(frame) or not is_gone(trackers.pack, frame, trackers.last_pose):
            return False
        self._other = glimpse_of(frame)
        return before is not None and changed_share(before, self._other) < _STILL
