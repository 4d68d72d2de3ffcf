"""Fingertips from the shape of what covers the board: the slim end that reaches farthest from the arm."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.camera.arrays import Array, disc
from vision.camera.foreground import Foreground
from vision.matching.compute import kernel

_WIDEST_FINGER = 0.09
"""As a share of the board's width: an adult's finger, close to the camera, over an A4 sheet."""


@dataclass(frozen=True)
class Finger:
    """In the view's pixels."""

    tip: Array
    direction: Array
    """Which way it points, as a unit vector."""
    width: float
    entry: Array
    """Where its arm comes into sight."""
    strength: float
    """How plainly it points, for choosing between hands."""
    sure: bool


@dataclass(frozen=True)
class _End:
    tip: Array
    direction: Array
    width: float
    length: float
    reach: float
    """How far the end lies from the arm's entry, walking inside the shape."""


def find_fingers(foreground: Foreground, board_width: float) -> list[Finger]:
    """The pointing finger of each hand that has one, the plainest first."""
    joined = cv2.morphologyEx(foreground.mask, cv2.MORPH_CLOSE, disc(5))
    rim = cv2.dilate(~foreground.known, np.ones((7, 7), np.uint8), borderValue=(255,))
    fingers = []
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(outline) > (0.012 * board_width) ** 2:
            finger = _Shape(outline, rim, foreground, board_width).pointing_finger()
            fingers += [finger] if finger else []
    return _one_for_each_hand(sorted(fingers, key=lambda finger: -finger.strength), board_width)


def _one_for_each_hand(fingers: list[Finger], board_width: float) -> list[Finger]:
    """With the palm out of sight, one hand's fingers are separate shapes. Three in a row are resting."""

    def gap(first: Finger, second: Finger) -> float:
        return float(np.linalg.norm(first.entry - second.entry))

    in_a_row = [f for f in fingers if sum(gap(f, other) < 3 * f.width for other in fingers) >= 3]
    kept: list[Finger] = []
    for finger in fingers:
        resting = any(gap(finger, other) < 5 * other.width for other in in_a_row)
        if not resting and all(gap(finger, other) > 0.15 * board_width for other in kept):
            kept.append(finger)
    return kept


class _Shape:
    """One connected piece of the foreground, cropped, with an empty border."""

    def __init__(self, outline: Array, rim: Array, foreground: Foreground, board_width: float) -> None:
        left, top, width, height = cv2.boundingRect(outline)
        self.offset = np.array([left - 1, top - 1])
        self.board_width = board_width
        blank = np.zeros((height + 2, width + 2), np.uint8)
        self.mask: Array = cv2.drawContours(blank, [outline], 0, (1,), -1, offset=(1 - left, 1 - top))
        layers: list[Array] = [
            cv2.copyMakeBorder(
                layer[top : top + height, left : left + width], 1, 1, 1, 1, cv2.BORDER_REPLICATE
            )
            for layer in (rim, foreground.on_board, foreground.odds)
        ]
        self.rim, self.on_board, self.odds = layers
        self.depth = cv2.distanceTransform(self.mask, cv2.DIST_L2, 3)
        _, radius, _, palm = cv2.minMaxLoc(self.depth)
        self.thickness, self.palm = 2 * radius, np.array(palm)

    def pointing_finger(self) -> Finger | None:
        covering = cv2.bitwise_and(self.mask, self.on_board)
        if (
            cv2.countNonZero(covering) < (0.01 * self.board_width) ** 2
            or cv2.mean(self.odds, covering)[0] < 1.3
        ):
            return None
        entry = self._entry()
        # A sleeve may be lost against the board; a lone shape of a hand's size is still a hand.
        floating = entry is None
        if floating and cv2.countNonZero(self.mask) < (0.07 * self.board_width) ** 2:
            return None
        entry = self.palm if entry is None else entry
        reach = _walk(self.mask, entry)
        ends: list[_End] = []
        for peak in self._peaks(reach):
            if all(np.linalg.norm(peak - end.tip) > min(end.width, 0.05 * self.board_width) for end in ends):
                ends.append(self._measure(peak, float(reach[peak[1], peak[0]])))
        slim = [end for end in ends if self._is_finger(end) and self._near(self.on_board, end.tip, 3).any()]
        if not slim:
            return None
        # The index carries on the line of the forearm; the thumb sticks out of it.
        arm = np.argwhere(self.mask[::2, ::2]).mean(axis=0)[::-1] * 2 - entry
        arm /= np.linalg.norm(arm) + 0.02 * self.board_width

        def merit(end: _End) -> float:
            along, aside = np.array([arm, (arm[1], -arm[0])]) @ (end.tip - entry)
            return float(0.7 * end.reach + 0.3 * along - 0.12 * abs(aside))

        best = max(slim, key=merit)
        if self._is_spread(best, [end for end in ends if self._is_finger(end)]):
            return None
        rival = max((merit(end) for end in ends if end is not best), default=-np.inf)
        lead = min((merit(best) - rival) / best.width, 3)
        if lead < -3:
            return None
        clarity = float(self._near(self.odds, best.tip, 1).mean())
        strength = min(best.length / best.width, 4) + lead + clarity / 2 - 3 * floating
        strength -= 1.5 * max(len(slim) - 2, 0)  # more than index and thumb: perhaps an open hand
        strength += 8 * min(best.reach / self.board_width, 0.3)
        sure = lead > 0.3 and clarity > 0.8
        return Finger(best.tip + self.offset, best.direction, best.width, entry + self.offset, strength, sure)

    def _entry(self) -> Array | None:
        """The middle of the widest stretch along which the shape leaves sight, or else leaves the board."""
        off_board = cv2.distanceTransform(~self.on_board, cv2.DIST_L2, 3)
        _, outside, _, farthest = cv2.minMaxLoc(off_board, self.mask)
        leaving = cv2.bitwise_and(self.mask, self.rim)
        stretches = cv2.findContours(leaving, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        if stretches:
            points = max(stretches, key=len).reshape(-1, 2).astype(int)
            # A hand's flank may graze the frame's edge while its sleeve is lost against the table.
            if (
                outside < 0.04 * self.board_width
                or off_board[points[:, 1], points[:, 0]].max() > 0.5 * outside
            ):
                return np.asarray(points[np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()])
        return np.array(farthest) if outside > 0 else None

    def _peaks(self, reach: Array) -> list[Array]:
        """The dead ends, farthest first. An end that leaves sight is an arm, not a tip."""
        span = 2 * round(0.01 * self.board_width) + 1
        is_peak = (
            (reach == cv2.dilate(reach, np.ones((span, span), np.uint8))) & (reach > 0) & (self.rim == 0)
        )
        rows, columns = np.divmod(np.flatnonzero(is_peak), reach.shape[1])
        return list(np.c_[columns, rows][np.argsort(-reach[rows, columns])][:8])

    def _measure(self, peak: Array, reach: float) -> _End:
        """Walk back from a dead end, and see how wide it is and how long it stays so."""
        limit = int(0.16 * self.board_width) + 1
        left, top = np.maximum(peak - limit, 0)
        near = np.s_[top : peak[1] + limit + 1, left : peak[0] + limit + 1]
        back = _walk(self.mask[near], peak - (left, top))
        steps = back[walked := (back >= 0) & (back < limit)].astype(int)
        radii = np.zeros(steps.max() + 1, np.float32)
        np.maximum.at(radii, steps, self.depth[near][walked])
        radii = np.maximum.accumulate(radii)
        # A finger stops widening once its round end is passed; a knuckle or a fist goes on.
        slender = np.flatnonzero(np.arange(len(radii)) >= np.maximum(2.6 * radii, 0.025 * self.board_width))
        radius = float(radii[slender[0] if len(slender) else -1])
        length = int(np.searchsorted(radii, 1.6 * radius + 1.5))
        pad = np.argwhere(walked & (back <= max(1.3 * radius, 2))).mean(axis=0)[::-1]
        direction = pad - np.argwhere(walked & (back <= 4 * radius + 2)).mean(axis=0)[::-1]
        direction /= np.linalg.norm(direction) + 1e-6
        return _End(pad + np.array([left, top]), direction, max(2 * radius, 3), length, reach)

    def _is_finger(self, end: _End) -> bool:
        if end.width > _WIDEST_FINGER * self.board_width or end.reach < 0.4 * end.width:
            return False
        no_palm = end.width < 0.06 * self.board_width or end.reach < 0.25 * self.board_width
        return end.length > 1.7 * end.width if end.width < 0.6 * self.thickness else no_palm

    @staticmethod
    def _is_spread(best: _End, slim: list[_End]) -> bool:
        """An open hand has a finger on each side of its longest, and nearly as long."""
        beside = [end for end in slim if np.linalg.norm(end.tip - best.tip) < 5 * best.width]
        return sum(end.reach > best.reach - 2.2 * best.width for end in beside) >= 3

    @staticmethod
    def _near(layer: Array, point: Array, radius: int) -> Array:
        x, y = np.round(point).astype(int)
        return layer[max(y - radius, 0) : y + radius + 1, max(x - radius, 0) : x + radius + 1]


def _walk(shape: Array, start: Array) -> Array:
    """The length of the shortest path inside `shape` (which has an empty border) to each pixel; else -1."""
    distance = np.full(shape.shape, 1e9, np.float32)
    distance[start[1], start[0]] = 0
    _sweep(np.ascontiguousarray(shape), distance)
    distance[distance == 1e9] = -1
    return distance


@kernel
def _sweep(shape: Array, distance: Array) -> None:
    """Chamfer passes, down and up in turn, until nothing gets shorter."""
    height, width = shape.shape
    changed, step = 2, 1
    while changed:
        changed -= 1
        for row in range(1, height - 1):
            y = row if step > 0 else height - 1 - row
            for column in range(1, width - 1):
                x = column if step > 0 else width - 1 - column
                if shape[y, x]:
                    straight = min(distance[y, x - step], distance[y - step, x]) + np.float32(0.96)
                    slanted = min(distance[y - step, x - 1], distance[y - step, x + 1]) + np.float32(1.36)
                    shortest = min(straight, slanted)
                    if shortest < distance[y, x] - 0.05:
                        distance[y, x] = shortest
                        changed = max(changed, 1)
        step = -step
