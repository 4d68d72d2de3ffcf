"""Find a known board in one frame: keypoints or outlines propose a pose, and detail confirms it."""

import threading
from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from vision.camera.arrays import Array, limit_area, size_of
from vision.camera.edges import BoardView
from vision.camera.keypoints import KeypointIndex, detect, detect_slanted, fit_homography, joined
from vision.camera.pose import Pose
from vision.camera.sheets import sheet_homographies
from vision.camera.view import Alignment, Reference

VIEW_PIXELS = 130_000
"""The size at which a board is compared with frames: an index finger is about 10 pixels wide."""
_FRAME_PIXELS = (240_000, 930_000)
"""A quick look, then a full one."""


def is_convincing(alignment: Alignment) -> bool:
    """Return whether enough of the board lines up. Arms may hide much, but boards share scenery."""
    return alignment.agreement >= 0.36 and alignment.patches >= 16


def settle(reference: Reference, frame: Array, pose: Pose, pixels: float = VIEW_PIXELS) -> Alignment | None:
    """Turn a rough pose into an exact one. Each round draws the picture anew where the last left it."""
    alignment = None
    for levels in (3, 2, 1, 1):
        if not pose.is_plausible() or pose.visible_area(size_of(frame)) < 1500:
            return None
        view = BoardView(reference, pose, size_of(frame), pixels)
        alignment = view.align(view.sample(frame, pose)[0], pose, levels)
        if alignment is None:
            return None
        pose = alignment.pose
        if alignment.movement < 0.5:
            break
    return alignment


class BoardFinder:
    """One board, prepared to be found in frames. Safe to share between threads."""

    def __init__(self, board: Array) -> None:
        self.reference = Reference(board)
        self._indexes: dict[bool, KeypointIndex] = {}
        self._lock = threading.Lock()

    def find(self, frame: Array) -> Pose | None:
        """Return the board's pose, or None if this board is not in the frame."""
        for rough in self._proposals(frame):
            alignment = settle(self.reference, frame, Pose(self.reference.size, rough))
            if alignment and is_convincing(alignment):
                return alignment.pose
        return None

    @cached_property
    def _is_plain(self) -> bool:
        size = self.reference.size
        return BoardView(self.reference, Pose(size, np.eye(3)), size, VIEW_PIXELS).is_plain

    def _proposals(self, frame: Array) -> Iterator[Array]:
        """Yield rough homographies, the cheapest first."""
        grey = cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY)
        same_place = max(self.reference.size) / 100
        if self._is_plain:  # Its few keypoints may lie in a row, and leave its far side anywhere.
            yield from sheet_homographies(self.reference, frame)
        for pixels in _FRAME_PIXELS:
            small, to_small = limit_area(grey, pixels)
            seen = detect(small, to_small, 3000)
            for slanted in (False, True):
                index = self._index(slanted)
                for keypoints in (seen, seen.mirrored()):
                    ours, theirs = index.match(keypoints, same_place)
                    rough, _ = fit_homography(index.points[theirs], seen.points[ours], max(grey.shape) / 200)
                    if rough is not None:
                        yield rough
            if pixels == _FRAME_PIXELS[0] and not self._is_plain:
                yield from sheet_homographies(self.reference, frame)
            if small.shape == grey.shape:
                return

    def _index(self, slanted: bool) -> KeypointIndex:
        """Return the index of the board's keypoints. Slanted views are slow, so are made on demand."""
        with self._lock:
            if slanted not in self._indexes:
                if slanted:
                    known = detect_slanted(*self.reference.grey(200_000), 1500, squeeze=1.9, directions=6)
                else:
                    known = joined([detect(*self.reference.grey(size), 2500) for size in (100_000, 450_000)])
                self._indexes[slanted] = KeypointIndex(known)
            return self._indexes[slanted]
