"""Which of these pictures is in this frame, and where.

Outlines and keypoints propose places. Each place is straightened, compared with every picture, and named
only if it shows what sets one picture apart from those most like it.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.camera.arrays import Array, corners_of, limit_area, project, scaling, size_of
from vision.camera.keypoints import KeypointIndex, Keypoints, detect, joined
from vision.camera.outlines import find_quadrilaterals
from vision.camera.pose import Pose
from vision.cards.straightening import lies_on, lined_up, straightened
from vision.loading import flatten

_SIDE = 64
_SQUARE = (_SIDE, _SIDE)
_RIM = 3
"""Pixels at a picture's edge that are not compared: rounded corners and the table blur into them."""
_EDGES = (corners_of((_SIDE + 1, _SIDE + 1)) - 0.5).astype(np.float32)
_FRAME_PIXELS = 1_000_000
_WASHED_OUT = 247


@dataclass(frozen=True, eq=False)
class Sighting:
    index: int
    """Which picture, by its place in the list given."""
    corners: Array
    """The picture's top-left, top-right, bottom-right and bottom-left, in frame pixels."""
    score: float

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))


class PictureRecogniser:
    """Knows flat pictures, such as the faces of a deck, at any angle, in perspective and in a mirror.

    Safe to share between threads.
    """

    def __init__(self, pictures: Sequence[Array]) -> None:
        self._pictures = [limit_area(flatten(picture), 45_000)[0] for picture in pictures]
        self._squares = np.array(
            [_softened(cv2.resize(p, _SQUARE, interpolation=cv2.INTER_AREA)) for p in self._pictures]
        )
        self._rough = np.array([_rough_look(square) for square in self._squares])
        self._details = np.array([_detail(square) for square in self._squares])

    def find(self, frame: Array) -> list[Sighting]:
        """Every known picture that an RGB frame surely shows, best first. In doubt, a picture is left out."""
        small, to_small = limit_area(frame, _FRAME_PIXELS)
        found: list[Sighting] = []
        for quad in self._proposals(small):
            if not lies_on(quad, (s.corners for s in found)) and (sighting := self._identify(small, quad)):
                found.append(sighting)
        back = np.linalg.inv(to_small)
        return [
            Sighting(s.index, project(back, s.corners), s.score)
            for s in sorted(found, key=lambda s: -s.score)
        ]

    def _proposals(self, frame: Array) -> Iterator[Array]:
        quads = sorted(find_quadrilaterals(frame), key=cv2.contourArea, reverse=True)
        # An outline may be the card's edge, or the inner edge of its border.
        for growth in (0, 0.09):
            for quad in quads:
                grown = _EDGES + (_EDGES - _EDGES.mean(axis=0)) * 2 * growth
                yield project(cv2.getPerspectiveTransform(_EDGES, quad), grown)
        seen = detect(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), np.eye(3), 3500)
        for keypoints in (seen, seen.mirrored()):
            yield from self._from_keypoints(keypoints)

    @cached_property
    def _keypoints(self) -> tuple[KeypointIndex, Array]:
        """Every picture's keypoints, placed on the common square; and whose each one is."""
        parts = []
        for picture in self._pictures:
            grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
            parts.append(detect(grey, scaling(_SQUARE, size_of(grey)), 200))
        owners = np.repeat(np.arange(len(parts)), [len(part.points) for part in parts])
        return KeypointIndex(joined(parts)), owners

    def _from_keypoints(self, seen: Keypoints) -> Iterator[Array]:
        """Cards of a deck share a layout, so even a match with the wrong card may give the right place."""
        index, owners = self._keypoints
        ours, theirs = index.match(seen, same_place=2, ratio=0.8)
        votes = np.bincount(owners[theirs])
        for picture in np.argsort(-votes)[:16]:
            if votes[picture] < 4:
                return
            known, shown = index.points[theirs], seen.points[ours]
            own = owners[theirs] == picture
            affine, agree = cv2.estimateAffine2D(
                known[own], shown[own], ransacReprojThreshold=4, maxIters=500
            )
            if (
                affine is None
                or agree.sum() < 4
                or not Pose(_SQUARE, rough := np.vstack([affine, [0, 0, 1]])).is_plausible()
            ):
                continue
            slack = 3 * math.sqrt(abs(np.linalg.det(rough)))
            near = np.linalg.norm(project(rough, known) - shown, axis=1) < slack
            exact = (
                cv2.findHomography(known[near], shown[near], cv2.RANSAC, 3)[0] if near.sum() >= 12 else None
            )
            yield project(
                exact if exact is not None and Pose(_SQUARE, exact).is_plausible() else rough, _EDGES
            )

    def _identify(self, frame: Array, quad: Array) -> Sighting | None:
        quad = quad.astype(np.float32)
        if not cv2.isContourConvex(quad) or not 900 < cv2.contourArea(quad) < 2 * frame[..., 0].size:
            return None
        square = _straighten(frame, cv2.getPerspectiveTransform(_EDGES, quad))
        # Transposing a square reverses the order of its corners but for the first.
        ways = [(square, quad), (square.transpose(1, 0, 2), quad[[0, 3, 2, 1]])]
        turns = [
            (np.rot90(way, turn), np.roll(order, -turn, axis=0)) for way, order in ways for turn in range(4)
        ]
        likeness = (
            np.array([_rough_look(np.ascontiguousarray(turned)) for turned, _ in turns]) @ self._rough.T
        )
        for way in np.argsort(-likeness.max(axis=1))[:3]:
            if likeness[way].max() < max(0.42, likeness.max() - 0.1):
                break
            placed = cv2.getPerspectiveTransform(_EDGES, turns[way][1])
            if sighting := self._confirm(frame, placed, int(likeness[way].argmax())):
                return sighting
        return None

    def _confirm(self, frame: Array, placed: Array, best: int) -> Sighting | None:
        for _ in range(3):
            aligned = _align(frame, placed, self._squares[best])
            if aligned is None:
                return None
            placed, tried = aligned, best
            square = _straighten(frame, placed)
            likeness = self._details @ _detail(square)
            best = int(likeness.argmax())
            if best == tried:
                break
        # An illustration without its card's frame, as on a board, is like it only in the middle.
        # Glare spoils the rough look too, but not the detail.
        alike = self._rough[best] @ _rough_look(square) > 0.68
        whole = likeness[best] > (0.8 if alike else 0.93)
        corners = project(placed, _EDGES)
        side = math.sqrt(cv2.contourArea(corners.astype(np.float32)))
        score = self._distinctness(square, best, side) if whole else 0
        return Sighting(best, corners, score) if score > 0.8 else None

    def _distinctness(self, square: Array, best: int, side: float) -> float:
        """How well the square, `side` pixels across in the frame, shows what is the best picture's own."""
        inner = np.s_[..., _RIM:-_RIM, _RIM:-_RIM, :]
        picture = self._squares[best][inner]
        seen, trust = _relit(square[inner], picture)
        if _differs_in_a_part(seen, picture, side):
            return 0
        error = _beyond_local_light(seen, picture)
        nearest = [int(i) for i in np.argsort(-(self._details @ self._details[best]))[:9] if i != best]
        rivals = self._squares[nearest][inner]
        common = np.median(rivals, axis=0) if len(rivals) >= 4 else cv2.GaussianBlur(picture, (0, 0), 8)
        own = picture - common
        for rival in rivals:
            gap = picture - rival
            # Copies of one picture are no rivals; any other must lose where the two differ.
            if np.abs(gap).max() > 20 and ((seen - rival) * gap).sum() < 0.68 * (gap * gap).sum():
                return 0
        telling = cv2.dilate((np.abs(own).max(axis=2) > 25).astype(np.uint8), np.ones((5, 5), np.uint8))
        weight = (telling * (0.3 + 0.7 * trust))[..., None]
        misfit = (weight * error**2).sum() / ((weight * own**2).sum() + 1)
        return float(1 - misfit) if trust.mean() > 0.6 else 0


def _softened(square: Array) -> Array:
    return cv2.GaussianBlur(square.astype(np.float32), (0, 0), 1)


def _straighten(frame: Array, placed: Array) -> Array:
    return cv2.GaussianBlur(straightened(frame, placed, _SQUARE), (0, 0), 0.8)


def _unit(values: Array) -> Array:
    centred = (values - values.mean(axis=(0, 1))).ravel()
    return np.asarray(centred / (np.linalg.norm(centred) + 1e-3))


def _rough_look(square: Array) -> Array:
    return _unit(cv2.resize(square, (16, 16), interpolation=cv2.INTER_AREA))


def _detail(square: Array) -> Array:
    return _unit((square - cv2.blur(square, (17, 17)))[_RIM:-_RIM, _RIM:-_RIM])


def _ink(square: Array) -> Array:
    """The weakest channel shows coloured ink on white paper better than grey does."""
    grey = square.min(axis=2) + square.mean(axis=2)
    # Glare and shadow would otherwise pull a fit towards them.
    return np.asarray(grey - cv2.blur(grey, (25, 25)))


def _align(frame: Array, placed: Array, picture: Array) -> Array | None:
    """Refine a placement first blurred and then sharp."""
    inner = np.ascontiguousarray(_ink(picture)[_RIM:-_RIM, _RIM:-_RIM])
    inset = np.array([[1, 0, _RIM], [0, 1, _RIM], [0, 0, 1]], np.float32)
    for blur in (9, 1):
        seen = _ink(_straighten(frame, placed))
        if (found := lined_up(inner, seen, inset, 15, blur)) is None:
            return None
        fit, step = found
        placed = placed @ step @ np.linalg.inv(inset)
        if fit < 0.6 or not Pose(_SQUARE, placed).is_plausible():
            return None
    return placed


def _relit(seen: Array, picture: Array) -> tuple[Array, Array]:
    """`seen` in the picture's own light, with lamp, glare and colour cast undone; and where they agree."""
    x, y = (axis[..., None] for axis in np.meshgrid(*(np.linspace(-1, 1, side) for side in size_of(seen))))
    one, grey = np.ones_like(seen), picture / 255
    shared = [
        grey,
        grey * grey,
        grey * x,
        grey * y,
        one * x,
        one * y,
        one,
        grey.mean(axis=2, keepdims=True) * one,
    ]
    casts = [grey * np.eye(3)[channel] for channel in (0, 2)]
    design = np.stack(shared + casts, axis=-1).reshape(-1, 10)
    trust = np.ones(seen.shape[:2])
    for _ in range(3):
        weighted = design.T * (trust[..., None] * np.where(seen > _WASHED_OUT, 0.03, 1)).ravel()
        # The ridge on the mix with grey lets ink fade, but keeps a red picture from passing for a green one.
        ridge = np.diag([0, 1, 0.5, 0.5, 0.5, 0.5, 0, 30, 30, 30]) + 1e-3 * np.eye(10)
        lit = (design @ np.linalg.solve(weighted @ design + ridge, weighted @ seen.ravel())).reshape(
            seen.shape
        )
        contrast = max(float(lit.std() / (picture.std() + 1e-3)), 0.05)
        error = (np.where(seen > _WASHED_OUT, np.maximum(seen, lit), seen) - lit) / contrast
        trust = 1 / (1 + ((error**2).mean(axis=2) / 35**2) ** 2)
    return picture + error, trust


def _beyond_local_light(seen: Array, picture: Array) -> Array:
    """The difference that no change in a part's brightness and contrast explains, as a shadow would."""

    def near(values: Array) -> Array:
        return np.expand_dims(cv2.GaussianBlur(values.mean(axis=2), (0, 0), 2), 2)

    seen_level, level = near(seen), near(picture)
    gain = (near(seen * picture) - seen_level * level + 300) / (near(picture**2) - level**2 + 300)
    return np.asarray(seen - seen_level - np.clip(gain, 0.5, 1.3) * (picture - level))


def _differs_in_a_part(seen: Array, picture: Array, side: float) -> bool:
    """An unknown look-alike differs in one small part, such as a hat. The rim is spared for thumbs."""
    in_light = cv2.blur(np.abs(_beyond_local_light(seen, picture).mean(axis=2)), (5, 5))
    # Video keeps colour more coarsely than brightness, so a far card's colours run.
    grey = picture.mean(axis=2, keepdims=True)
    error = _beyond_local_light(seen, grey + cv2.GaussianBlur(picture - grey, (0, 0), 1.25 * _SIDE / side))
    in_hue = np.linalg.norm(cv2.blur(error - error.mean(axis=2, keepdims=True), (5, 5)), axis=2)
    allowed = np.where(_shaded_from_the_edge(seen, picture), 33, 20)
    return bool(((in_light > allowed) | (in_hue > 32))[10:-14, 8:-8].any())


def _shaded_from_the_edge(seen: Array, picture: Array) -> Array:
    """Where a thumb's shadow may lie, with its crisp outline: unlike a hat, it comes in from outside."""
    dark = seen.mean(axis=2) + 20 < 0.7 * (picture.mean(axis=2) + 20)
    parts = cv2.connectedComponents(dark.astype(np.uint8))[1]
    rim = dark.copy()
    rim[4:-9, 3:-3] = False
    return cv2.dilate(np.isin(parts, parts[rim]).astype(np.uint8), np.ones((7, 7), np.uint8))
