"""Choosing the frame to make a board from: the sharpest that has no hand in it."""

from enum import StrEnum
from functools import cached_property

import cv2
import numpy as np

from boards.from_picture.hands import finger_mask, skin_mask
from boards.from_picture.page_likeness import looks_like_a_page
from vision.camera.arrays import Array, limit_side

STEADY_SECONDS = 1.0
RESTING_SECONDS, MOVING_SECONDS = 4.0, 20.0
"""How long a hand is waited for. One that never moves may be holding the book open, or be in the picture."""
# Shares of the frame.
_SOME_SKIN, _A_FINGER, _ANOTHER_SCENE = 0.01, 0.018, 0.4
_CHANGED = 28
_GLIMPSE = (48, 32)


class Wait(StrEnum):
    DARK = "Too dark. Put a light on."
    PLAIN = "Lay a page under the camera."
    NO_PAGE = "That does not look like a page. Point the camera at one."
    MOVING = "Hold still…"
    HAND = "Take your hand off the page."


class _View:
    def __init__(self, frame: Array) -> None:
        self.frame, self.glimpse = frame, glimpse_of(frame)
        self.skin, self.fingers = (
            cv2.resize(mask, _GLIMPSE, interpolation=cv2.INTER_AREA) / 255
            for mask in (skin_mask(frame), finger_mask(frame))
        )
        self.has_finger = bool(self.fingers.mean() > _A_FINGER)
        grey = cv2.GaussianBlur(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), (3, 3), 0)
        self.sharpness = float(cv2.meanStdDev(cv2.Laplacian(grey, cv2.CV_16S))[1][0, 0])

    @cached_property
    def looks_like_a_page(self) -> bool:
        return looks_like_a_page(self.frame)

    def beats(self, other: "_View") -> bool:
        if abs(more_skin := float((self.skin - other.skin).mean())) > _SOME_SKIN:
            return more_skin < 0
        return (not self.has_finger, self.sharpness) > (not other.has_finger, other.sharpness)

    def is_another_scene(self, other: "_View") -> bool:
        """Return whether most of the view has changed, not counting a hand that comes or goes."""
        changed = _changed(self.glimpse, other.glimpse) & (np.abs(self.skin - other.skin) < 0.3)
        return bool(changed.mean() > _ANOTHER_SCENE)


class Viewfinder:
    """Keeps the best frame of the scene that the camera shows now."""

    def __init__(self) -> None:
        self._first: _View | None = None
        self._best: _View | None = None
        self._since, self._patience = 0.0, RESTING_SECONDS

    @property
    def best(self) -> Array:
        assert self._best is not None
        return self._best.frame

    def see(self, frame: Array, at: float, *, is_page: bool = False) -> Wait | None:
        """Return what the player is to do, or None once `best` is good enough.

        With `is_page`, a person has said that it is a page, so it need not look like one.
        """
        if fault := fault_of(frame):
            self._best = None
            return fault
        view = _View(frame)
        if self._first is None or self._best is None or view.is_another_scene(self._best):
            self._first = self._best = view
            self._since, self._patience = at, RESTING_SECONDS
        if view.beats(self._best) and (is_page or view.looks_like_a_page):
            self._best = view
        if not (is_page or self._best.looks_like_a_page):
            # The next frame starts afresh, or a sharp view of the room would beat the page that enters it.
            self._best = None
            return Wait.NO_PAGE
        if (self._first.fingers * view.skin).sum() < 0.5 * self._first.fingers.sum():
            self._patience = MOVING_SECONDS
        if at - self._since < STEADY_SECONDS:
            return Wait.MOVING
        return Wait.HAND if self._best.has_finger and at - self._since < self._patience else None


def fault_of(frame: Array) -> Wait | None:
    grey = cv2.cvtColor(limit_side(frame, 320), cv2.COLOR_RGB2GRAY)
    if np.percentile(grey, 98) < 45:
        return Wait.DARK
    return Wait.PLAIN if cv2.Canny(cv2.GaussianBlur(grey, (0, 0), 1), 30, 70).mean() < 0.004 * 255 else None


def glimpse_of(frame: Array) -> Array:
    """Return a thumbnail so small and soft that a shaking camera changes it little."""
    return cv2.GaussianBlur(cv2.resize(frame, _GLIMPSE, interpolation=cv2.INTER_AREA), (0, 0), 1)


def changed_share(glimpse: Array, other: Array) -> float:
    return float(_changed(glimpse, other).mean())


def _changed(glimpse: Array, other: Array) -> Array:
    return np.asarray(cv2.absdiff(glimpse, other).max(axis=2) > _CHANGED)
