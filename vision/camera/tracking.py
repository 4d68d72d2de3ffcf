"""Follow a board from frame to frame, and find it again when it is lost."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from common.errors import InputError
from vision.camera.arrays import Array, corners_of, scaling, size_of
from vision.camera.edges import BoardView
from vision.camera.pose import Pose
from vision.camera.registration import VIEW_PIXELS, BoardFinder, is_convincing, settle
from vision.camera.view import Reference, View

_SEARCH_EVERY = 0.5
"""Seconds between full searches for a lost board; four times that while nothing changes."""
_ENOUGH_TO_FOLLOW = 0.2
"""Less of the board must show to keep it than to find it."""


@dataclass(frozen=True)
class Tracked:
    pose: Pose
    view: View
    seen: Array
    in_frame: Array


class BoardTracker:
    """Follows one board through the frames of one camera."""

    def __init__(self, finder: BoardFinder) -> None:
        self._finder = finder
        self._reference = finder.reference
        self._pose: Pose | None = None
        self._last: Tracked | None = None
        """The frame on which the pose was last corrected; None while the board is lost."""
        self._searched: tuple[float, Array] | None = None
        self._pinned = False

    def follow(self, frame: Array, at: float) -> Tracked | None:
        """Return where the board is in a frame taken `at` seconds, or None."""
        tracked = self._track(frame, self._last) if self._last else None
        if tracked is None:
            self._last = None
            pose = self._recover(frame, at)
            tracked = self._last = self._look_through(pose, frame) if pose else None
        if tracked:
            self._pose = tracked.pose
        return tracked

    def pin(self, frame: Array, corners: Array) -> None:
        """Take the board to lie between four corners that the user placed: its TL, TR, BR and BL.

        If the board is recognised there after all, the corners are corrected. If not, what the camera
        sees between them stands in for the board's picture, so the board should be clear of hands.
        """
        size = self._finder.reference.size
        quad = np.asarray(corners, np.float32)
        if not np.isfinite(quad).all() or not cv2.isContourConvex(quad):
            raise InputError("Those corners cross or fold in. Put one on each corner of the board.")
        outline = corners_of(size).astype(np.float32)
        orders = [np.roll(way, turn, axis=0) for way in (quad, quad[::-1]) for turn in range(4)]
        poses = [Pose(size, cv2.getPerspectiveTransform(outline, order)) for order in orders]
        if not poses[0].is_plausible() or poses[0].visible_area(size_of(frame)) < 0.02 * frame[..., 0].size:
            raise InputError("Those corners leave too little of the board in view. Move them or the camera.")
        self.unpin()
        for pose in poses:
            alignment = settle(self._reference, frame, pose)
            if alignment and is_convincing(alignment):
                self._pose = alignment.pose
                return
        share = min(1.0, 1200 / max(size))
        small = round(size[0] * share), round(size[1] * share)
        to_small = scaling(size, small) @ np.linalg.inv(poses[0].homography)
        self._reference = Reference(cv2.warpPerspective(frame, to_small, small), size)
        self._pose, self._pinned = poses[0], True

    def unpin(self) -> None:
        self._reference, self._pinned = self._finder.reference, False
        self._pose = self._last = self._searched = None

    def _track(self, frame: Array, last: Tracked) -> Tracked | None:
        view, pose = last.view, last.pose
        if size_of(frame) != view.frame_size:
            return None
        seen, in_frame = view.sample(frame, pose)
        if not view.has_moved(seen, last.seen):
            return Tracked(pose, view, seen, in_frame)
        for _ in range(3):
            alignment = view.align(seen, pose, levels=2)
            if alignment is None or alignment.agreement < _ENOUGH_TO_FOLLOW or alignment.patches < 12:
                return None
            if alignment.movement > 0.25:
                pose = alignment.pose
                seen, in_frame = view.sample(frame, pose)
            if alignment.movement < 4:
                break
        suits = view.suits(pose, size_of(frame))
        self._last = Tracked(pose, view, seen, in_frame) if suits else self._look_through(pose, frame)
        return self._last

    def _recover(self, frame: Array, at: float) -> Pose | None:
        if self._pose:
            alignment = settle(self._reference, frame, self._pose)
            if alignment and is_convincing(alignment):
                return alignment.pose
            if self._pinned:
                return self._pose
        glance = cv2.resize(frame[::8, ::8, 1], (32, 18), interpolation=cv2.INTER_AREA)
        then, before = self._searched or (-math.inf, glance)
        unchanged = cv2.absdiff(glance, before).max() < 12
        if 0 <= at - then < _SEARCH_EVERY * (4 if unchanged else 1):
            return None
        pose = self._finder.find(frame)
        self._searched = None if pose else (at, glance)
        return pose

    def _look_through(self, pose: Pose, frame: Array) -> Tracked | None:
        if pose.visible_area(size_of(frame)) < 1500:
            return None
        view = BoardView(self._reference, pose, size_of(frame), VIEW_PIXELS)
        return Tracked(pose, view, *view.sample(frame, pose))
