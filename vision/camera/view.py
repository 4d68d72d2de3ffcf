"""The known picture drawn as the camera sees it, to be compared with frames pixel by pixel."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.camera.arrays import Array, Size, corners_of, inside, limit_area, project, scaling, size_of
from vision.camera.pose import Pose, fit_pose
from vision.loading import flatten

_PATCH = 15
_MAP_STEP = 8
_MARGIN = 0.12
"""How much table is kept round the picture, as a share of its size: it shows where an arm comes from."""


class Reference:
    """A known picture as a pyramid of sizes, so that it can be drawn small without aliasing."""

    def __init__(self, picture: Array, size: Size | None = None) -> None:
        """Build the pyramid. If the picture is a reduced copy, `size` is the original's."""
        self.size = size or size_of(picture)
        self._levels = [limit_area(flatten(picture), 2.5e6)[0]]
        while min(size_of(last := self._levels[-1])) > 48:
            self._levels.append(limit_area(last, last.size / 6)[0])

    def at_least(self, scale: float) -> tuple[Array, Array]:
        """Return the smallest level of at least `scale` times the picture's size, and its homography."""
        large = [level for level in self._levels if level.shape[1] >= scale * self.size[0]]
        level = large[-1] if large else self._levels[0]
        return level, scaling(self.size, size_of(level))

    def grey(self, pixels: float) -> tuple[Array, Array]:
        """Return the picture in grey with at most so many pixels, and the homography to it."""
        level, to_level = self.at_least(math.sqrt(pixels / math.prod(self.size)))
        small, to_small = limit_area(cv2.cvtColor(level, cv2.COLOR_RGB2GRAY), pixels)
        return small, to_small @ to_level


@dataclass(frozen=True)
class Alignment:
    pose: Pose
    agreement: float
    """The share of the picture's patches in the frame that were found where the pose puts them."""
    patches: int
    """How many were."""
    movement: float
    """How far the picture lay from the pose that was tried, in the view's pixels."""


class View:
    """A small upright window on the frame, holding the picture at about `pixels` pixels.

    The picture is drawn once. Each later frame is warped onto that drawing, so tracking never drifts.
    """

    def __init__(self, reference: Reference, pose: Pose, frame: Size, pixels: float) -> None:
        self.frame_size = frame
        outline = pose.visible_outline(frame)
        area = cv2.contourArea(outline)
        self.zoom = min(1.0, math.sqrt(pixels / area))
        """View pixels for each frame pixel."""
        margin = _MARGIN * math.sqrt(area)
        origin = np.maximum(outline.min(axis=0) - margin, 0)
        extent = (np.minimum(outline.max(axis=0) + margin, frame) - origin) * self.zoom
        columns, rows = (max(2, math.ceil(side / _MAP_STEP)) for side in extent)
        self.size = columns * _MAP_STEP, rows * _MAP_STEP
        self.from_picture = np.diag([self.zoom, self.zoom, 1]) @ (
            np.array([[1, 0, -origin[0]], [0, 1, -origin[1]], [0, 0, 1]]) @ pose.homography
        )
        self.onto_picture = np.linalg.inv(self.from_picture)
        self._reference = reference
        corners = project(self.from_picture, corners_of(reference.size))
        self._scale = math.sqrt(cv2.contourArea(corners.astype(np.float32)) / math.prod(reference.size))
        """View pixels for each picture pixel, on average."""
        self.expected = self._draw()
        self.on_picture = cv2.fillConvexPoly(
            np.zeros(self.size[::-1], np.uint8), np.round(corners * 16).astype(np.int32), 255, shift=4
        )
        self._texture = _texture(cv2.GaussianBlur(self.expected, (0, 0), 0.7))
        self._patches = self._choose_patches()
        # One ring of lattice points lies outside the view, so that enlarging it is exact up to the edges.
        x, y = (np.arange(-1, count + 1) * _MAP_STEP + (_MAP_STEP - 1) / 2 for count in (columns, rows))
        self._lattice = self.to_picture(np.dstack(np.meshgrid(x, y)))
        self._map: tuple[Pose, Array, Array] | None = None

    def to_picture(self, points: Array) -> Array:
        return project(self.onto_picture, points)

    def suits(self, pose: Pose, frame: Size) -> bool:
        """Return whether the picture still lies near enough to where it was drawn."""
        if frame != self.frame_size or not len(outline := pose.visible_outline(frame)):
            return False
        in_view = project(self.from_picture, pose.to_picture(outline))
        stretch = cv2.contourArea(in_view.astype(np.float32)) / cv2.contourArea(outline) / self.zoom**2
        return bool(inside(in_view, self.size, -12).all() and 0.8 < stretch < 1.25)

    def sample(self, frame: Array, pose: Pose) -> tuple[Array, Array]:
        """Return the frame warped onto the drawing, and a mask of what lies within the frame."""
        if self._map is None or self._map[0] is not pose:
            self._map = pose, *self._places(pose, self._lattice)
        _, dense, in_frame = self._map
        if self.zoom < 0.65:
            frame = cv2.blur(frame, (2 * round(0.45 / self.zoom) + 1,) * 2)
        warped = cv2.remap(frame, dense, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return warped, in_frame

    def window(self, pose: Pose, to_view: Array, side: int) -> tuple[Array, Array]:
        """Return each pixel's place in the frame for a square, and a mask of those within the frame.

        The homography `to_view` lays the square on the view, outside which it may reach.
        """
        axis = np.arange(-1, side // _MAP_STEP + 1) * _MAP_STEP + (_MAP_STEP - 1) / 2
        return self._places(pose, project(self.onto_picture @ to_view, np.dstack(np.meshgrid(axis, axis))))

    def has_moved(self, seen: Array, before: Array) -> bool:
        """Return whether the picture lies elsewhere in `seen` than in `before`. It is cheaper than `align`.

        A hand changes the patches under it; a nudge changes nearly all.
        """
        if not len(self._patches):
            return False
        likeness = _correlations(seen[..., 1], self._patches, before[..., 1], self._patches)
        return bool((likeness > 0.97).mean() < 0.4)

    def align(self, seen: Array, pose: Pose, levels: int) -> Alignment | None:
        """Correct `pose` by following each patch of the drawing into `seen`, which was sampled with it.

        Each of `levels` doubles how far a patch may have moved, from about 5 pixels.
        """
        in_picture = self.to_picture(self._patches)
        shown = inside(pose.to_frame(in_picture), self.frame_size, 4)
        if shown.sum() < 8:
            return None
        starts, in_picture = self._patches[shown], in_picture[shown]
        texture = _texture(seen)
        ends, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._texture,
            texture,
            starts,
            None,
            winSize=(_PATCH, _PATCH),
            maxLevel=levels,
            criteria=(3, 10, 0.03),
        )
        ends = np.clip(ends, 0, np.subtract(self.size, 1))
        alike = (followed[:, 0] == 1) & (_correlations(self._texture, starts, texture, ends) > 0.6)
        in_frame = pose.to_frame(self.to_picture(ends[alike]))
        fitted = fit_pose(pose.size, in_picture[alike], in_frame, 1 / self.zoom)
        if fitted is None or not fitted[1].any():
            return None
        better, agree = fitted
        moved = np.linalg.norm(better.to_frame(in_picture) - pose.to_frame(in_picture), axis=1)
        movement = float(np.percentile(moved, 90)) * self.zoom
        return Alignment(better, float(agree.sum() / len(starts)), int(agree.sum()), movement)

    def _places(self, pose: Pose, lattice: Array) -> tuple[Array, Array]:
        dense = cv2.resize(pose.to_frame(lattice).astype(np.float32), None, fx=_MAP_STEP, fy=_MAP_STEP)
        dense = np.ascontiguousarray(dense[_MAP_STEP:-_MAP_STEP, _MAP_STEP:-_MAP_STEP])
        return dense, cv2.inRange(dense, (0, 0), tuple(side - 1 for side in self.frame_size))

    def _draw(self) -> Array:
        level, to_level = self._reference.at_least(1.3 * self._scale)
        fine = self.size[0] * 2, self.size[1] * 2
        to_fine = scaling(self.size, fine) @ self.from_picture @ np.linalg.inv(to_level)
        drawn = cv2.warpPerspective(level, to_fine, fine, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(drawn, self.size, interpolation=cv2.INTER_AREA)

    def _choose_patches(self) -> Array:
        """Return corners of the drawing that are spread over it and clear of its edge."""
        clear = cv2.erode(self.on_picture, np.ones((_PATCH - 4,) * 2, np.uint8), borderValue=(0,))
        spacing = max(5, math.sqrt(cv2.countNonZero(clear) / 420))
        grey = cv2.GaussianBlur(cv2.cvtColor(self.expected, cv2.COLOR_RGB2GRAY), (0, 0), 1)
        corners = cv2.goodFeaturesToTrack(grey, 260, 0.02, spacing, mask=clear, blockSize=5)
        return np.empty((0, 2), np.float32) if corners is None else corners.reshape(-1, 2).astype(np.float32)


def _texture(picture: Array) -> Array:
    """Return the grey detail with local brightness and contrast divided out."""
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (5, 5), 0.9)
    detail = cv2.subtract(grey, cv2.blur(grey, (15, 15)), dtype=cv2.CV_16S)
    contrast = cv2.add(cv2.blur(cv2.convertScaleAbs(detail, alpha=3), (15, 15)), 6)
    return cv2.add(cv2.divide(detail, contrast, scale=130, dtype=cv2.CV_16S), 128, dtype=cv2.CV_8U)


def _correlations(first: Array, first_at: Array, second: Array, second_at: Array) -> Array:
    """Return the correlation of each pair of patches."""
    offsets = np.mgrid[-6:7:2, -6:7:2].reshape(2, -1).T.astype(np.float32)
    pair = []
    for picture, centres in ((first, first_at), (second, second_at)):
        places = centres.astype(np.float32)[:, None] + offsets
        patches = cv2.remap(picture, places, None, cv2.INTER_LINEAR).astype(np.float32)
        patches -= patches.mean(axis=1, keepdims=True)
        pair.append(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1e-3))
    return np.asarray((pair[0] * pair[1]).sum(axis=1))
