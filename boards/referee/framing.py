"""Says whether a camera's view is good enough for a pack's cards."""

import numpy as np

from boards.pack import Pack
from boards.referee.judge import HALF_A_FINGER
from vision.camera.arrays import Array, Size, inside
from vision.camera.pose import Pose
from vision.camera.watcher import Advice, Observation

_LEAST_PIXELS = 12
"""How wide the area in which a tip is right must look. In a narrower one, the camera's error decides."""


class Framing:
    """Checks a view against every place of a pack's cards."""

    def __init__(self, pack: Pack) -> None:
        places = [place for card in pack.cards for place in card.places]
        corners = np.array([place.corners for place in places], float).reshape(-1, 4, 2)
        self._centres = corners.mean(axis=1, keepdims=True)
        sides = corners[:, [1, 3]] - corners[:, :1]
        margin = 2 * HALF_A_FINGER * max(pack.width, pack.height)
        self._sides = sides * (1 + margin / np.linalg.norm(sides, axis=2, keepdims=True).clip(min=1e-6))

    def advice(self, seen: Observation, frame: Size) -> Advice | None:
        """Return what would most improve the view, or None if it is good enough."""
        if seen.advice or seen.pose is None:
            return seen.advice
        if not inside(seen.pose.to_frame(self._centres), frame).all():
            return Advice.CUT_OFF
        return Advice.SMALL_CARDS if (self.widths(seen.pose) < _LEAST_PIXELS).any() else None

    def widths(self, pose: Pose) -> Array:
        """Return for each place how many frame pixels wide, at its narrowest, a right answer's area looks."""
        sides = pose.to_frame(self._centres + self._sides / 2) - pose.to_frame(
            self._centres - self._sides / 2
        )
        return np.asarray(np.linalg.svd(sides, compute_uv=False)[:, -1])
