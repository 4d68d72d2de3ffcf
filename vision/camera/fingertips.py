"""Finding pointing fingertips. A pass over the whole view proposes tips, and a close-up decides each."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.special import softmax

from vision.camera.arrays import Array, disc, scaling
from vision.camera.hand_net import CLOSE_LOOK, STEP, Finger, HandNet, as_planes
from vision.camera.tracking import Tracked
from vision.camera.view import View

_GLANCES = (40_000, 9_000)
"""Pixels of board. Fingers from 1.3% to 15% of its width are of a size that the network knows in one."""
_STILL_FRESH = 0.05
"""Seconds for which a glance serves the next frame too."""
_LOOKS = ((7.2, False), (7.8, True))
"""For each close-up, the finger's width in pixels, and whether it is mirrored."""
_SOFTNESS = 2.0
"""A close-up whose log odds are this much lower counts about a third as much."""
_GLANCE_SHARE = 0.4
"""How much the pass over the whole view counts in a tip's odds. The close-ups give the rest."""
_MOST_TIPS = 3
# Log odds that a tip points.
_WORTH_A_LOOK = -3.0
_HOPELESS = -3.5
_POSSIBLE = -1.0
_SURE = 1.5
_CLEAR_LEAD = 1.5
# In fingers' widths.
_SAME_TIP = 1.2
_ONE_HAND = 9
"""Tips this close together may be a thumb and a finger."""
_OVERHANG = 0.5
"""How far off the board a tip may lie."""
_RING = 1.5 * np.array([(math.cos(way), math.sin(way)) for way in np.arange(48) * math.pi / 24])
"""Round a tip."""
_ONE_FINGER = 0.18
"""The most of the ring that a pointing hand covers. One finger covers 0.11, and two that pinch 0.23."""
_WITH_SHADOW = 0.27
"""The same for a tip with twice the odds of `_SURE`, since the mask of a hand can include its shadow."""
_HAND = 1.7
"""The least width of a hand, in fingers' widths."""
_LONGEST_FINGER = 3.5
"""In fingers' widths. If the view ends nearer to the tip than this, the hand may be out of sight."""
_UNCHANGED = 0.25
"""A pixel shows the bare board if its logarithm differs by less than this from the expected one's."""
_UNBROKEN = 0.8
"""A held pen hides this share of the line from its tip to the hand or the board's edge."""
_THICKEST_PEN = 0.06
"""As a share of the view's longer side."""

_WINDOW = np.dstack(np.meshgrid(*[np.arange(CLOSE_LOOK, dtype=np.float32)] * 2))


class _Pyramid:
    """A picture, halved as often as is needed to sample it without aliasing."""

    def __init__(self, picture: Array) -> None:
        self._levels = [picture]

    def level(self, step: float) -> tuple[Array, int]:
        """Return the level that suits samples `step` pixels apart, and how many times smaller it is."""
        level = max(math.floor(math.log2(step) + 0.1), 0)
        while len(self._levels) <= level:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        return self._levels[level], 2**level

    def sample(self, places: Array, step: float) -> Array:
        picture, smaller = self.level(step)
        return cv2.remap(picture, places / smaller, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


class _NetworkInput:
    """Prepares one frame as input for the network."""

    def __init__(self, frame: Array, tracked: Tracked, expected: Array) -> None:
        self._tracked, self._view = tracked, tracked.view
        self._frame, self._seen, self._expected = _Pyramid(frame), _Pyramid(tracked.seen), _Pyramid(expected)

    def whole(self, pixels: float) -> tuple[Array, Array]:
        """Return the input with the board at about so many pixels, and its homography to the view."""
        masks = self._view.on_picture, self._tracked.in_frame
        step = max(math.sqrt(cv2.countNonZero(masks[0] & masks[1]) / pixels), 1)
        columns, rows = (math.ceil(side / step) for side in self._view.size)
        seen, lit = (
            cv2.resize(each.level(step)[0], (columns, rows)) for each in (self._seen, self._expected)
        )
        planes = as_planes(seen, lit, *(cv2.resize(mask, (columns, rows)) for mask in masks))
        spare = (0, -rows % STEP), (0, -columns % STEP), (0, 0)
        return np.pad(planes, spare, constant_values=128), scaling((columns, rows), self._view.size)

    def close(self, finger: Finger, width: float, mirrored: bool) -> tuple[Array, Array]:
        """Return a close-up with the finger `width` pixels wide and its arm below, and its homography."""
        step = max(finger.width / width, 0.7)
        down = step * finger.to_arm / (np.linalg.norm(finger.to_arm) + 1e-6)
        across = down[::-1] * ((-1, 1) if mirrored else (1, -1))
        corner = finger.tip - CLOSE_LOOK * (0.5 * across + 0.25 * down)
        to_view = np.vstack([np.c_[across, down, corner], (0, 0, 1)])
        in_view = cv2.transform(_WINDOW, to_view[:2])
        places, in_frame = self._view.window(self._tracked.pose, to_view, CLOSE_LOOK)
        seen, lit = self._frame.sample(places, step / self._view.zoom), self._expected.sample(in_view, step)
        on_board = cv2.remap(self._view.on_picture, in_view, None, cv2.INTER_LINEAR)
        return as_planes(seen, lit, on_board, in_frame), to_view

    def is_on_board(self, finger: Finger) -> bool:
        reach = max(round(_OVERHANG * finger.width), 1)
        (left, top), (right, bottom) = np.maximum(finger.tip.round().astype(int) + np.c_[[-reach, reach]], 0)
        return bool(self._view.on_picture[top:bottom, left:right].any())

    def is_plain(self, finger: Finger, covered: Array) -> bool:
        """Return whether just one finger leads to the tip, over bare board, unlike a pinch or a pencil."""
        places = np.clip(finger.tip + finger.width * _RING, 0, np.subtract(self._view.size, 1))
        ring = tuple(places.round().astype(int).T[::-1])
        bare = self._is_bare(ring)[self._view.on_picture[ring] > 0]
        most = _WITH_SHADOW if finger.odds > 2 * _SURE else _ONE_FINGER
        return bool(0 < (covered[ring] > 0).mean() < most and bare.sum() > 0.15 * len(bare))

    def lacks_a_hand(self, finger: Finger, thickness: Array) -> bool:
        """Return whether nothing behind a tip is as thick as a hand, unless that may be out of sight."""
        steps = np.arange(1, 2 * _LONGEST_FINGER, 0.5)
        rays, in_view = self._rays(finger, steps)
        is_shown = (in_view & (self._tracked.in_frame[rays] > 0))[len(in_view) // 2]
        least = _HAND if is_shown[steps <= _LONGEST_FINGER].all() else 0
        return bool(thickness[rays].max() <= least * finger.width)

    def reaches_in(self, finger: Finger, thickness: Array) -> bool:
        """Return whether the tip is joined to a hand or the board's edge, unlike a pencil lying there."""
        rays, in_view = self._rays(finger, np.arange(1, max(self._view.size) / finger.width, 0.5))
        on_board = in_view & (self._view.on_picture[rays] > 0) & (self._tracked.in_frame[rays] > 0)
        on_board &= np.maximum.accumulate(thickness[rays], axis=1) < 2 * _HAND * finger.width
        hidden = ~self._is_bare(rays) | (thickness[rays] > 0)  # Skin can be of the board's own colour.
        return bool(((on_board & hidden).sum(axis=1) >= _UNBROKEN * on_board.sum(axis=1)).any())

    def _rays(self, finger: Finger, steps: Array) -> tuple[tuple[Array, ...], Array]:
        """Return a fan of pixels from the tip towards its arm, and which of them lie within the view."""
        ways = math.atan2(*finger.to_arm[::-1]) + np.radians(np.arange(-30, 31, 2))
        places = finger.tip + finger.width * steps[:, None] * np.c_[np.cos(ways), np.sin(ways)][:, None]
        within = np.clip(places, 0, np.subtract(self._view.size, 1))
        return tuple(np.moveaxis(within.round().astype(int), 2, 0)[::-1]), (within == places).all(axis=2)

    def _is_bare(self, pixels: tuple[Array, ...]) -> Array:
        seen, lit = (each.level(1)[0][pixels] + 20.0 for each in (self._seen, self._expected))
        return np.asarray(np.abs(np.log(seen / lit)).max(axis=-1) < _UNCHANGED)


@dataclass(frozen=True)
class _Glance:
    at: float
    view: View
    fingers: list[Finger]
    hands: Array


class FingerFinder:
    """Finds pointing fingers in the frames of one camera. Threads may not share it."""

    def __init__(self) -> None:
        # One for each size of picture, since OpenCV plans its work anew when the size changes.
        self._nets, self._close = {pixels: HandNet() for pixels in _GLANCES}, HandNet()
        self._glances: dict[int, _Glance] = {}

    def find(self, frame: Array, tracked: Tracked, expected: Array, at: float) -> tuple[list[Finger], Array]:
        """Return the pointing fingers in the view's pixels, the clearest first, and a mask of the hands."""
        inputs = _NetworkInput(frame, tracked, expected)
        fine, coarse = self._glance(inputs, tracked.view, at)
        covered = (fine.hands + coarse.hands > 0).view(np.uint8) * np.uint8(255)
        proposed = _merged([f for f in fine.fingers + coarse.fingers if inputs.is_on_board(f)])[:_MOST_TIPS]
        # Beside a plain finger, only another hand or a real rival is worth the time.
        proposed = [finger for finger in proposed if finger.odds > min(proposed[0].odds - 3, 0)]
        looked_at = [self._look_closely(inputs, finger) for finger in proposed]
        fingers = [finger for finger in looked_at if finger.odds > _POSSIBLE and inputs.is_on_board(finger)]
        fingers = [finger for finger in fingers if not any(_is_part_of(finger, other) for other in fingers)]
        thickness = 2 * cv2.distanceTransform(covered, cv2.DIST_L2, 3) if fingers else covered
        # A tip with no hand behind it is a pen, a whole arm, or a thing on the board. Only a pen points.
        alone = [finger for finger in fingers if inputs.lacks_a_hand(finger, thickness)]
        thin = [finger for finger in alone if finger.width < _THICKEST_PEN * max(tracked.view.size)]
        pens = [finger for finger in thin if inputs.reaches_in(finger, thickness)]
        chosen = _one_for_each_hand([finger for finger in fingers if finger not in alone], covered)
        return [replace(f, sure=f.sure and inputs.is_plain(f, covered)) for f in chosen] + pens, covered

    def _glance(self, inputs: _NetworkInput, view: View, at: float) -> list[_Glance]:
        """Run the network on the whole view at both sizes. In fast video, the sizes take turns."""
        newest = max(self._glances, key=lambda pixels: self._glances[pixels].at, default=None)
        for pixels, net in self._nets.items():
            last = self._glances[pixels] if pixels == newest else None
            if last and last.view is view and 0 < at - last.at <= _STILL_FRESH:
                continue
            planes, to_view = inputs.whole(pixels)
            reading = net.read(planes)
            fingers = [finger.moved(to_view) for finger in reading.fingers(_WORTH_A_LOOK)]
            self._glances[pixels] = _Glance(at, view, fingers, reading.hands(to_view, view.size))
        return list(self._glances.values())

    def _look_closely(self, inputs: _NetworkInput, finger: Finger) -> Finger:
        """Refine a finger from several close-ups, each of which errs in its own way."""
        first = self._look(inputs, finger, *_LOOKS[0])
        if first.odds < _HOPELESS:
            return first
        first = replace(first, width=max(first.width, 0.85 * finger.width))
        looks = [first, *(self._look(inputs, first, *look) for look in _LOOKS[1:])]
        odds = np.array([look.odds for look in looks])
        # A look that doubts the finger has also placed it badly.
        weights = softmax(odds / _SOFTNESS)
        tip = weights @ np.array([look.tip for look in looks])
        width = float(weights @ [look.width for look in looks])
        scatter = weights @ [math.dist(look.tip, tip) for look in looks] / width
        belief = (
            (1 - _GLANCE_SHARE) * (weights @ odds) + _GLANCE_SHARE * finger.odds - 8 * max(scatter - 0.18, 0)
        )
        return Finger(
            tip, width, weights @ np.array([look.direction for look in looks]), first.to_arm, float(belief)
        )

    def _look(self, inputs: _NetworkInput, finger: Finger, width: float, mirrored: bool) -> Finger:
        planes, to_view = inputs.close(finger, width, mirrored)
        there = finger.moved(np.linalg.inv(to_view))
        return self._close.read(planes).finger_near(there.tip, _SAME_TIP * there.width).moved(to_view)


def _merged(fingers: list[Finger]) -> list[Finger]:
    """Merge the proposals for each tip, preferring the wider: a nail can pass for a small finger."""
    merged = []
    for best in _distinct(fingers):
        alike = [other for other in fingers if best.gap(other) < _SAME_TIP and other.odds > best.odds - 1.5]
        widest = max(alike, key=lambda other: other.width)
        merged.append(replace(widest, odds=best.odds) if widest.width > 1.3 * best.width else best)
    return _distinct(merged)


def _is_part_of(small: Finger, large: Finger) -> bool:
    """Return whether a tip is far too thin beside another, as a corner of its shadow is."""
    return 3 * small.width < large.width and math.dist(small.tip, large.tip) < 2 * large.width


def _distinct(fingers: list[Finger]) -> list[Finger]:
    """Return the likeliest finger at each tip, the likeliest first."""
    kept: list[Finger] = []
    for finger in sorted(fingers, key=lambda finger: -finger.odds):
        if all(finger.gap(other) >= _SAME_TIP for other in kept):
            kept.append(finger)
    return kept


def _one_for_each_hand(fingers: list[Finger], covered: Array) -> list[Finger]:
    """Return each hand's best finger. It is sure if it clearly leads the hand's other tips."""
    shapes = cv2.connectedComponents(cv2.dilate(covered[::2, ::2], disc(5)))[1]

    def shape_of(finger: Finger) -> int:
        return int(shapes[*np.clip(finger.tip[::-1] / 2, 0, np.subtract(shapes.shape, 1)).astype(int)])

    left, chosen = _distinct(fingers), []
    while left:
        best, *rest = left
        left, bar = [], _SURE
        for other in rest:
            if best.gap(other) < (_ONE_HAND if shape_of(other) == shape_of(best) else _ONE_HAND / 3):
                bar = max(bar, other.odds + _CLEAR_LEAD)
            else:
                left.append(other)
        chosen.append(replace(best, sure=bool(best.odds > bar)))
    return chosen
