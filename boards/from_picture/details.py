"""Boxes that are likely to hold one whole thing.

The cues are those of Alexe, Deselaers and Ferrari's "objectness": a thing's patches of colour lie inside
its box instead of straddling it, and its colours differ from those round it.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import find_objects
from skimage.measure import label

from boards.grid import Box
from vision.camera.arrays import shrunk
from vision.loading import Pixels

Map = NDArray[np.float32]

MIN_CARD_SIDE = 40
_WORKING_PIXELS = 1_800_000
# A thing is about so many patches of colour across. Boxes are multiples of that, in these shapes.
_PATCHES_ACROSS = 6
_SIZES = (0.85, 1.05, 1.3, 1.65)
_SHAPES = (0.55, 0.75, 1.0, 1.4)
# Left, top, right, bottom. Bodies stand out more than heads do, so a box tends to sit low.
_MARGINS = (0.16, 0.27, 0.16, 0.12)
_STEP = 4
_PALETTE = 20
_LEAST_SCORE = 0.03


@dataclass(frozen=True)
class Detail:
    box: Box
    score: float


def find_details(picture: Pixels) -> list[Detail]:
    """Best first; none overlaps a better one but with its margins."""
    small = shrunk(picture, _WORKING_PIXELS)[0]
    zoom = picture.shape[1] / small.shape[1]
    cues = _Cues(small)
    # A picture of large figures wants large boxes, or its cards would show sleeves and boots.
    whole = math.sqrt(small.shape[0] * small.shape[1])
    unit = max(min(max(_PATCHES_ACROSS * cues.grain, 0.03 * whole), 0.06 * whole), MIN_CARD_SIDE / zoom)
    found = []
    for size in _SIZES:
        for shape in _SHAPES:
            width, height = (round(unit * size * shape**power / _STEP / 2) * 2 + 1 for power in (0.5, -0.5))
            size_seen = np.array([width, height]) * _STEP * zoom
            if size_seen.min() * (1 + _MARGINS[0] + _MARGINS[2]) < MIN_CARD_SIDE:
                continue
            scores = cues.scores(width, height)
            peaks = (scores == cv2.dilate(scores, np.ones((5, 5), np.uint8))) & (scores > _LEAST_SCORE)
            for row, column in np.argwhere(peaks):
                start = (np.array([column, row]) + 0.5) * _STEP * zoom - size_seen / 2
                # What touches the picture's edge is seldom whole.
                if (start > 0.1 * size_seen).all() and (start + 1.1 * size_seen < picture.shape[1::-1]).all():
                    found.append(Detail(Box(*start, *(start + size_seen)), float(scores[row, column])))
    best = _apart(sorted(found, key=lambda detail: -detail.score), picture.shape)
    return [Detail(_with_margins(detail.box, picture.shape), detail.score) for detail in best]


def _with_margins(box: Box, shape: tuple[int, ...]) -> Box:
    width, height = box.right - box.left, box.bottom - box.top
    edges = np.add(box, np.multiply(_MARGINS, (-width, -height, width, height)))
    return Box(*np.rint(edges).clip(0, shape[1::-1] * 2).tolist())


def _apart(details: list[Detail], shape: tuple[int, ...]) -> list[Detail]:
    taken = np.zeros((shape[0] // _STEP + 1, shape[1] // _STEP + 1), bool)
    kept = []
    for detail in details:
        left, top, right, bottom = (int(edge) // _STEP for edge in detail.box)
        if not taken[top:bottom, left:right].any():
            taken[top:bottom, left:right] = True
            kept.append(detail)
    return kept


class _Cues:
    """Maps of the picture, in cells of _STEP pixels, from which every box of one size is scored at once."""

    def __init__(self, picture: Pixels) -> None:
        lab = cv2.cvtColor(cv2.bilateralFilter(picture, 5, 40, 3), cv2.COLOR_RGB2Lab)
        colours = _palette_indices(lab)
        self._cells = (picture.shape[1] // _STEP, picture.shape[0] // _STEP)
        self._colour_maps = [self._in_cells(colours == index) for index in range(_PALETTE)]
        self._edges = self._in_cells(cv2.Canny(cv2.GaussianBlur(picture, (0, 0), 1), 50, 130) > 0)
        patches = label(colours + 1, connectivity=1)  # type: ignore[no-untyped-call]
        bounds = [(x.start, y.start, x.stop, y.stop) for y, x in find_objects(patches)]
        self._bounds = np.array(bounds) / _STEP
        # Slivers along outlines are no part of anything, and what sprawls is ground or outline.
        square = np.ones((3, 3), np.uint8)
        is_core = cv2.erode(colours, square) == cv2.dilate(colours, square)
        areas = np.bincount(patches.ravel())[1:]
        has_core = np.bincount(patches.ravel(), is_core.ravel())[1:] > 0
        spans = (self._bounds[:, 2:] - self._bounds[:, :2]).max(axis=1)
        is_part = has_core & (spans < 0.09 * math.sqrt(math.prod(self._cells)))
        self._bounds, self._areas = self._bounds[is_part], areas[is_part] / _STEP**2
        self._parts = self._in_cells(np.append(False, is_part)[patches])
        sizes = np.sort(np.sqrt(areas[is_part]))
        self.grain = float(sizes[np.searchsorted(sizes.cumsum(), sizes.sum() / 2)]) if len(sizes) else 0.0

    def _in_cells(self, mask: NDArray[np.bool_]) -> Map:
        whole = mask[: self._cells[1] * _STEP, : self._cells[0] * _STEP].astype(np.float32)
        return np.asarray(cv2.resize(whole, self._cells, interpolation=cv2.INTER_AREA), np.float32)

    def scores(self, width: int, height: int) -> Map:
        """For the box of so many cells round each cell."""
        box, core, around = ((round(width * k) | 1, round(height * k) | 1) for k in (1, 0.7, 1.7))
        shared, purity = np.zeros_like(self._edges), np.zeros_like(self._edges)
        for colour in self._colour_maps:
            within = cv2.blur(colour, core)
            shared += np.sqrt(np.maximum(within * _ring(colour, box, around), 0))
            purity += within * within
        stands_out = np.sqrt(np.maximum(1 - shared, 0))
        drawn = cv2.blur(self._edges, core)
        rim = (width + 2, height + 2)
        is_free = (drawn + 0.02) / (drawn + _ring(self._edges, box, rim) + 0.04)
        enclosed = self._enclosed(width, height, self._areas) / (width * height)
        is_whole = enclosed / (cv2.blur(self._parts, box) + 0.1) * (1 - 0.7 * _ring(self._parts, box, rim))
        pieces = self._enclosed(width, height, np.minimum(self._areas / 3, 1))
        is_rich = np.minimum(drawn / 0.08, 1) * np.minimum(np.sqrt(pieces / 12), 1) * (1 - purity)
        return np.asarray(stands_out * is_free * is_whole * is_rich, np.float32)

    def _enclosed(self, width: int, height: int, weights: NDArray[np.float64]) -> Map:
        """The weight of the patches that lie wholly inside: each adds to a rectangle of box centres."""
        half = np.array([width, height]) / 2
        first = np.ceil(self._bounds[:, 2:] - half - 0.5).clip(0, self._cells).astype(int)
        last = np.floor(self._bounds[:, :2] + half + 0.5).clip(0, self._cells).astype(int)
        fits = (first < last).all(axis=1)
        changes = np.zeros((self._cells[1] + 1, self._cells[0] + 1))
        for xs, ys, sign in ((first, first, 1), (last, first, -1), (first, last, -1), (last, last, 1)):
            np.add.at(changes, (ys[fits, 1], xs[fits, 0]), sign * weights[fits])
        return np.asarray(np.maximum(changes.cumsum(axis=0).cumsum(axis=1)[:-1, :-1], 0), np.float32)


def _ring(values: Map, inner: tuple[int, int], outer: tuple[int, int]) -> Map:
    """The mean between two boxes."""
    sums = [cv2.boxFilter(values, -1, size, normalize=False) for size in (outer, inner)]
    return np.asarray((sums[0] - sums[1]) / (math.prod(outer) - math.prod(inner)), np.float32)


def _palette_indices(lab: cv2.typing.MatLike) -> NDArray[np.uint8]:
    """Each pixel's nearest of the picture's main colours. Hue counts for more than shade."""
    weights = np.array([0.6, 1, 1], np.float32)
    sample = lab[::7, ::7].reshape(-1, 3) * weights
    # Started from bands of brightness, not from chance, so that a picture always gives the same deck.
    start = (np.argsort(np.argsort(sample @ (1, 2, 3))) * _PALETTE // len(sample)).astype(np.int32)[:, None]
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 25, 0.0)
    centres = cv2.kmeans(sample, _PALETTE, start, stop, 1, cv2.KMEANS_USE_INITIAL_LABELS)[2]
    levels = (np.stack(np.meshgrid(*[np.arange(64)] * 3, indexing="ij"), axis=-1) * 4 + 2).astype(
        np.float32
    ) * weights
    nearest = ((centres**2).sum(axis=1) - 2 * levels @ centres.T).argmin(axis=-1).astype(np.uint8)
    coarse = np.asarray(lab, np.uint8) >> 2
    return np.asarray(nearest[coarse[..., 0], coarse[..., 1], coarse[..., 2]], np.uint8)
