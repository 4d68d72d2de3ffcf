"""Finding where a picture repeats a thing: mirrored, tilted, resized, on another ground or partly hidden.

The matcher refuses many such places, since it must never mistake one card for another. A player accepts them.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np
from scipy import ndimage

from boards.from_picture.framing import own_pixels
from vision.camera.arrays import Array, disc, resized
from vision.loading import Pixels

# The root of a thing's area, in pixels, when places are proposed and when they are compared.
_COARSE, _FINE = 8, 28
_ZOOMS = (0.78, 1.0, 1.28)
_MOST_ZOOM, _SAME_SIZE = 1.6, 0.15
_PROPOSALS, _PATIENCE, _SLACK = 90, 7, 4
"""The search ends when `_PATIENCE` proposals in a row have failed."""
_LAB = np.array([0.6, 1, 1], np.float32)
_SAME_COLOUR = (9, 20)
"""Over these distances in Lab, two pixels go from agreeing to not."""
_CLEAR, _ENOUGH = 0.5, 0.24
"""The agreement of a copy that shows what the whole thing is like, and of one that a player would accept."""
_EXACT, _MOST_VIEWS = 0.7, 8
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_MIRROR = np.diag([-1.0, 1, 1])


class Copies(NamedTuple):
    """The corners of each copy of a thing."""

    clear: list[Array]
    """The one that makes the best card comes first."""
    hidden: list[Array]
    """These agree only in part, so each may also be a thing of a similar kind."""
    are_exact: bool
    """Whether the clear ones agree as only prints of one drawing do."""


class Reprint(NamedTuple):
    pose: Array
    """The 2 x 3 matrix to the picture from the pattern's pixels, counted from its middle."""
    agreement: float
    """Up to 1: the share of the thing's colours that agree, times that of its edges."""


class _Pattern(NamedTuple):
    lab: Array
    weights: Array
    step: float
    """The width of its pixels in the picture."""

    @property
    def size(self) -> Array:
        return np.array(self.weights.shape[::-1])


class Reprints:
    """A picture, prepared for the search. Threads may share it."""

    def __init__(self, picture: Pixels) -> None:
        self._picture = picture
        self._levels: dict[int, Array] = {}

    def of(self, box: Array) -> Copies:
        """Return the copies of the thing in a tight box, with itself, or none if it has none.

        The box may hold only a part, such as a tree's crown. What the copies have in common is the whole.
        """
        sides = box[2:] - box[:2]
        step = math.sqrt(sides.prod()) / _FINE
        size = np.maximum(np.round(sides / step), 4).astype(int)
        pose = np.column_stack([np.eye(2) * step, (box[:2] + box[2:]) / 2])
        weights = cv2.resize(own_pixels(self._picture, box), size.tolist(), interpolation=cv2.INTER_AREA)
        pattern = _Pattern(self._view(pose, size), weights, step)
        clear = [each for each in self._search(pattern, _MOST_VIEWS) if each.agreement > _CLEAR]
        if len(clear) < 2:
            return Copies([], [], False)
        are_exact = clear[1].agreement > _EXACT
        pattern = self._in_common([each.pose for each in clear], pattern)
        corners = np.column_stack([_CORNERS * pattern.size, np.ones(4)])
        found = self._search(pattern, _PROPOSALS // 3)
        clear = [each for each in found if each.agreement > _CLEAR]
        if len(clear) < 2:
            return Copies([], [], False)
        clear.sort(key=lambda each: self._clutter(pattern, each.pose) - each.agreement)
        steps = np.array([_step(each.pose) for each in clear])
        hidden = [
            each
            for each in found[len(clear) :]
            if are_exact and np.abs(np.log(steps / _step(each.pose))).min() < _SAME_SIZE
        ]
        return Copies(
            [corners @ each.pose.T for each in clear], [corners @ each.pose.T for each in hidden], are_exact
        )

    def _clutter(self, pattern: _Pattern, pose: Array) -> float:
        """Return the share of edges in all that a card of this copy would show beside the thing."""
        edges = np.linalg.norm(_edges(self._view(pose, pattern.size + 2 * _SLACK)), axis=-1)
        return float(np.average(edges, weights=1.001 - cv2.dilate(np.pad(pattern.weights, _SLACK), disc(3))))

    def _in_common(self, poses: list[Array], part: _Pattern) -> _Pattern:
        """Return the pattern of all that goes with the part in most of its copies, but for plain ground."""
        # Two copies may share their neighbours, as where a whole corner of a drawing is repeated.
        reach = 2 * _FINE if len(poses) > 2 else _FINE // 2
        size = part.size + 2 * reach
        views = np.array([self._view(pose, size) for pose in poses])
        usual = np.median(views, axis=0)
        # Two views differ from their median by half as much as from each other.
        soft = np.array([_blurred(view, 0.8) for view in views])
        gaps = np.linalg.norm(soft - np.median(soft, axis=0), axis=-1) * (2 if len(views) == 2 else 1)
        is_shared = np.mean(gaps < 15, axis=0) > 0.55
        core = np.pad(part.weights, reach) > 0.5 * part.weights.max()
        around = views[:, ~ndimage.binary_dilation(core, iterations=4)].reshape(-1, 3)[::5]
        bins = (around // 8).astype(int) @ (1024, 32, 1)
        ground = np.median(around[bins == np.bincount(bins).argmax()], axis=0)
        is_thing = is_shared & (core | (np.linalg.norm(usual - ground, axis=-1) > 13))
        edges = np.median([_edges(view) for view in soft], axis=0)
        is_drawn = cv2.dilate(np.linalg.norm(edges, axis=-1), disc(3)) > 0.5
        is_thing &= core | ndimage.binary_fill_holes(is_drawn & is_shared)
        is_thing = ndimage.binary_opening(is_thing, np.ones((2, 2)))
        near = ndimage.binary_propagation(
            core & is_thing, mask=cv2.dilate(is_thing.astype(np.uint8), disc(5)) > 0
        )
        mask = (near & is_thing) * np.where(core, 1, 1 if len(poses) > 2 else 0.4).astype(np.float32)
        if mask.sum() < core.sum() / 2:
            return part
        left, top, width, height = cv2.boundingRect(near.astype(np.uint8))
        shrink = math.sqrt(width * height) / _FINE / 1.3
        small = [max(4, round(side / shrink)) for side in (width, height)]
        lab, weights = (
            cv2.resize(each[top : top + height, left : left + width], small, interpolation=cv2.INTER_AREA)
            for each in (usual, mask)
        )
        step = np.median([_step(pose) for pose in poses])
        return _Pattern(lab, weights**2, float(step * shrink))

    def _search(self, pattern: _Pattern, most: int) -> list[Reprint]:
        """Return the copies of the pattern, the best first."""
        mirrored = _Pattern(pattern.lab[:, ::-1].copy(), pattern.weights[:, ::-1].copy(), pattern.step)
        proposals = [
            (misfit, pose @ flip)
            for shown, flip in ((pattern, np.eye(3)), (mirrored, _MIRROR))
            for zoom in _ZOOMS
            for misfit, pose in self._propose(shown, pattern.step * zoom)
        ]
        reach, fitter = 0.4 * pattern.size * pattern.step, _Fitter(pattern)
        copies: list[Reprint] = []
        tried: list[Array] = []
        failed = 0
        for _, pose in sorted(proposals, key=lambda each: each[0]):
            if any(_is_near(pose, each.pose, reach) and each.agreement > _CLEAR for each in copies):
                continue
            if any(_is_near(pose, each, reach) and each[0, 0] * pose[0, 0] > 0 for each in tried):
                continue
            tried.append(pose)
            found = self._fit(fitter, pose)
            rivals = [each for each in copies if _is_near(found.pose, each.pose, reach)]
            is_copy = found.agreement > _ENOUGH and abs(
                math.log(_step(found.pose) / pattern.step)
            ) < math.log(_MOST_ZOOM)
            if is_copy and all(found.agreement > each.agreement for each in rivals):
                copies = [each for each in copies if not _is_near(found.pose, each.pose, reach)] + [found]
            failed = 0 if is_copy and not rivals else failed + 1
            if len(copies) == most or failed > _PATIENCE + 3 * (len(copies) - 1):
                break
        return sorted(copies, key=lambda each: -each.agreement)

    def _propose(self, pattern: _Pattern, step: float) -> list[tuple[float, Array]]:
        """Return the misfits and poses of the places whose colours, much blurred, lie as the pattern's do."""
        level, pixel = self._level(step * _FINE / _COARSE)
        size = [max(2, round(side * step / pixel)) for side in pattern.size]
        lab, weights = (cv2.resize(each, size, interpolation=cv2.INTER_AREA) for each in pattern[:2])
        weights = weights / weights.sum()
        misfit = cv2.filter2D(cv2.transform(level * level, np.ones((1, 3))), -1, weights)
        for plane, wanted in zip(cv2.split(level), cv2.split(lab), strict=True):
            misfit += cv2.filter2D(plane, -1, -2 * weights * wanted) + (weights * wanted**2).sum()
        rows, columns = np.nonzero(misfit == cv2.erode(misfit, np.ones((5, 5), np.uint8)))
        spots = (np.stack([columns, rows], axis=1) + np.mod(size, 2) / 2) * pixel
        misfits = misfit[rows, columns]
        best = np.argsort(misfits)[:_PROPOSALS]
        return [(float(misfits[each]), np.column_stack([np.eye(2) * step, spots[each]])) for each in best]

    def _fit(self, fitter: "_Fitter", pose: Array) -> Reprint:
        """Return the pose near by at which the pattern fits best."""
        size = fitter.pattern.size
        pose = pose @ fitter.shift(self._view(pose, size + 2 * _SLACK))
        for number, blur in enumerate((1.6, 1.6, 1.6, 0.7, 0.7)):
            seen = self._view(pose, size)
            if number == 3 and fitter.agreement(seen) < _ENOUGH / 3:
                return Reprint(pose, 0.0)
            pose = pose @ fitter.correction(seen, blur)
        return Reprint(pose, fitter.agreement(self._view(pose, size)))

    def _view(self, pose: Array, size: Array) -> Array:
        """Return what the picture shows at a pose, in Lab."""
        level, pixel = self._level(_step(pose))
        matrix = np.column_stack([pose[:, :2] / pixel, pose @ (*(1 - size) / 2, 1) / pixel - 0.5])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level, matrix, size.tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def _level(self, step: float) -> tuple[Array, float]:
        """Return a copy whose pixels are about `step` wide, and their width."""
        number = max(0, round(2 * math.log2(step)))
        if number not in self._levels:
            small = resized(self._picture, 2 ** (-number / 2))[0]
            self._levels[number] = cv2.cvtColor(small, cv2.COLOR_RGB2Lab) * _LAB
        return self._levels[number], self._picture.shape[1] / self._levels[number].shape[1]


class _Fitter:
    """Aligns views with one pattern, by robust Lucas-Kanade steps, and says how well they agree."""

    def __init__(self, pattern: _Pattern) -> None:
        self.pattern, self._lab = pattern, _blurred(pattern.lab, 0.7)
        edges = _edges(self._lab)
        self._edges = edges * cv2.dilate(pattern.weights, disc(3))[..., None]
        self._most = float((edges * self._edges).sum()) + 1e-6
        y, x = (np.indices(pattern.weights.shape) - (pattern.size[::-1, None, None] - 1) / 2)[..., None]
        self._slopes = {}
        for blur in (1.6, 0.7):
            down, across = np.gradient(lab := _blurred(pattern.lab, blur), axis=(0, 1))
            slopes = np.stack([across * x + down * y, down * x - across * y, across, down], axis=-1)
            self._slopes[blur] = lab, slopes.reshape(-1, 4).astype(np.float32)

    def shift(self, around: Array) -> Array:
        fits = cv2.matchTemplate(_edges(_blurred(around, 0.7)), self._edges, cv2.TM_CCORR)
        x, y = np.subtract(cv2.minMaxLoc(fits)[3], _SLACK)
        return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])

    def correction(self, seen: Array, blur: float) -> Array:
        lab, slopes = self._slopes[blur]
        errors = lab - _blurred(seen, blur)
        trust = self.pattern.weights / (1 + cv2.transform(errors**2, np.ones((1, 3))) / 15**2)
        weighted = slopes.T * np.repeat(trust.ravel(), 3)
        change = np.linalg.solve(weighted @ slopes + np.eye(4), 1.3 * weighted @ errors.ravel())
        (zoom, turn), (x, y) = change[:2].clip(-0.15, 0.15), change[2:].clip(-2, 2)
        return np.array([[1 + zoom, -turn, x], [turn, 1 + zoom, y], [0, 0, 1]])

    def agreement(self, seen: Array) -> float:
        seen = _blurred(seen, 0.7)
        same = np.interp(np.linalg.norm(seen - self._lab, axis=2), _SAME_COLOUR, (1, 0))
        return float(
            np.average(same, weights=self.pattern.weights) * (_edges(seen) * self._edges).sum() / self._most
        )


def _step(pose: Array) -> float:
    return math.hypot(pose[0, 0], pose[1, 0])


def _is_near(pose: Array, other: Array, reach: Array) -> bool:
    return bool(abs(pose[0, 2] - other[0, 2]) < reach[0] and abs(pose[1, 2] - other[1, 2]) < reach[1])


def _blurred(lab: Array, blur: float) -> Array:
    return cv2.GaussianBlur(lab, (0, 0), blur)


def _edges(lab: Array) -> Array:
    """Return each pixel's edge as a vector, whichever side is darker. A faint edge gives a short one."""
    across, down = cv2.Sobel(lab, -1, 1, 0), cv2.Sobel(lab, -1, 0, 1)
    xx, yy, xy = (cv2.transform(each, np.ones((1, 3))) for each in (across**2, down**2, across * down))
    return np.asarray(cv2.merge([xx - yy, 2 * xy]) / (xx + yy + 24**2)[..., None])
