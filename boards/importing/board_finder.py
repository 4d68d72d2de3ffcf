"""The four edges of a board in a photograph, found as the lines where the table ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from vision.camera.arrays import limit_side
from vision.cards.straightening import Quad, rectangle
from vision.loading import Pixels

Map = NDArray[np.float32]
Vector = NDArray[np.float64]

_SEARCH_SIDE = 800
_SAMPLES = 96
_KINDS = (30, 30, 7, 4)
# The pixels, counted from an edge, that stand for each side of it.
_BAND = np.arange(3, 24)


@dataclass(frozen=True)
class BoardEdges:
    """`quad` starts at the top left. It is None if some edges were seen, but not all four."""

    quad: Quad | None


@dataclass(frozen=True)
class _Edge:
    """A line that may be one side of the board, with the histograms of the pixels on each side of it.

    `support` is the share of it that is sharp; `table` says how like the photograph's rim each side is.
    """

    ends: Vector
    outside: Vector
    inside: Vector
    support: float
    gain: float
    offset: float
    table: tuple[float, float]

    @property
    def ends_table(self) -> bool:
        """Whether there is table outside it and none inside."""
        outside, inside = self.table
        # A lens darkens the rim, so the table further in may be only roughly like it.
        return outside > max(0.62, inside + 0.08) or (self.support > 0.9 and outside > 0.2 + 8 * inside)

    @property
    def is_slanted_border(self) -> bool:
        """Whether it is a sharp, slanted border between unlike areas, as a hand-held board's edge is."""
        short, long = np.sort(np.abs(self.ends[1] - self.ends[0]))
        return bool(
            self.support > 0.85 and short > 0.01 * long and _similarity(self.outside, self.inside) < 0.5
        )


def find_board(photo: Pixels) -> BoardEdges | None:
    """Return the board's edges, or None if the picture has no table or margin round the board."""
    small = limit_side(photo, _SEARCH_SIDE)
    classes = _PixelClasses(small)
    middle = (rectangle(*small.shape[1::-1]) * 0.76 + np.multiply(small.shape[1::-1], 0.12)).astype(
        np.float32
    )
    seen: list[_Edge] = []
    lines_seen: list[_Edge] = []
    for rough in (_rough_quad(classes.table), middle):
        if rough is not None and len(seen) < 4:
            sides = [
                _lines_near(classes, *ends) for ends in zip(rough, np.roll(rough, -1, axis=0), strict=True)
            ]
            seen = max(seen, [edge for edge in map(_best_edge, sides) if edge], key=len)
            lines_seen += chain.from_iterable(sides)
    if len(seen) < 4:
        is_cut_off = _one_table(seen) or any(line.is_slanted_border for line in lines_seen)
        return BoardEdges(None) if is_cut_off else None
    factor = photo.shape[1] / small.shape[1]
    lines = [_sharpened(photo, (side.ends + 0.5) * factor - 0.5, 2.5 * factor) for side in seen]
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    quad = (crossings[:, :2] / crossings[:, 2:]).astype(np.float32)
    if not cv2.isContourConvex(quad) or cv2.contourArea(quad) < 0.12 * photo.shape[0] * photo.shape[1]:
        return None
    return BoardEdges(from_top_left(quad))


def rough_board(photo: Pixels) -> Quad | None:
    """Return the corners of what is unlike the photograph's rim, for a page whose edges are not straight."""
    small = limit_side(photo, _SEARCH_SIDE)
    quad = _rough_quad(_PixelClasses(small).table)
    return None if quad is None else from_top_left((quad + 0.5) * (photo.shape[1] / small.shape[1]) - 0.5)


def from_top_left(quad: Quad) -> Quad:
    """Return the corners clockwise, starting at the top left."""
    quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
    sides = np.roll(quad, -1, axis=0) - quad
    return np.roll(quad, -int(np.argmax(sides[:, 0] / np.linalg.norm(sides, axis=1))), axis=0)


def _one_table(edges: list[_Edge]) -> bool:
    """Return whether two of the edges have the same surface beyond them."""
    return any(
        _similarity(one.outside, other.outside)
        > max(0.6, 0.2 + _similarity(one.outside + other.outside, one.inside + other.inside) / 2)
        for one, other in combinations(edges, 2)
    )


class _PixelClasses:
    """Each pixel's class by tint, brightness and roughness, and how likely that class is to be table."""

    def __init__(self, photo: Pixels) -> None:
        self.smooth = cv2.GaussianBlur(photo, (0, 0), 0.8).astype(np.float32)
        colours = photo.astype(np.float32) + 8
        logs, grey = np.log(colours), np.log(colours.mean(axis=2))
        roughness = cv2.blur(np.abs(grey - cv2.blur(grey, (3, 3))), (3, 3))
        features = [*((logs[..., c] - logs[..., 1] + 1.5) * 10 for c in (0, 2)), (grey - 2.5) * 2]
        features.append(np.digitize(roughness, (0.012, 0.03, 0.07)))
        self.kinds = np.ravel_multi_index([f.astype(int) for f in features], _KINDS, mode="clip")
        height, width = grey.shape
        band = max(2, min(height, width) // 50)
        rim = np.ones(grey.shape, bool)
        rim[band:-band, band:-band] = False
        self.rim = _histogram(self.kinds[rim])
        middle = _histogram(self.kinds[height // 4 : height - height // 4, width // 4 : width - width // 4])
        self.table: Map = (self.rim / (self.rim + middle + 5e-5))[self.kinds].astype(np.float32)


def _histogram(kinds: NDArray[np.generic]) -> Vector:
    """Return the normalised histogram of these pixel classes."""
    shown = kinds[~np.isnan(kinds)].astype(int)
    shares = np.bincount(shown, minlength=np.prod(_KINDS)).reshape(_KINDS) / max(len(shown), 1)
    return np.asarray(gaussian_filter(shares, (0.5, 0.5, 0.6, 0.4)).ravel(), np.float64)


def _similarity(first: Vector, second: Vector) -> float:
    """Return the Bhattacharyya coefficient of two histograms: 1 if equal, 0 if disjoint."""
    return float(np.sqrt(first * second).sum())


def _rough_quad(table: Map) -> Quad | None:
    board = (cv2.blur(table, (11, 11)) < 0.5).astype(np.uint8)
    solid = cv2.morphologyEx(board, cv2.MORPH_OPEN, np.ones((15, 15), np.uint8))
    contours = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    large = [contour for contour in contours if cv2.contourArea(contour) > 0.04 * table.size]
    if not large or len(hull := cv2.convexHull(np.vstack(large))) < 4:
        return None
    quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if len(quad) < 4:
        return None
    return quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]


def _strip(
    picture: Pixels | Map, start: Vector, end: Vector, offsets: Vector, method: int = cv2.INTER_LINEAR
) -> tuple[Map, Vector]:
    """Return samples along a side (columns) at each offset (rows), NaN off the picture, and their places."""
    outwards = np.array([end[1] - start[1], start[0] - end[0]]) / np.linalg.norm(end - start)
    along = start + np.linspace(0.05, 0.95, _SAMPLES)[:, None] * (end - start)
    points = along + offsets[:, None, None] * outwards
    x, y = points[..., 0].astype(np.float32), points[..., 1].astype(np.float32)
    strip = cv2.remap(picture, x, y, method).astype(np.float32)
    strip[(x < 0) | (y < 0) | (x > picture.shape[1] - 1) | (y > picture.shape[0] - 1)] = np.nan
    return strip, points


def _best_edge(lines: list[_Edge]) -> _Edge | None:
    """Return the line that best separates table outside from board inside, or None."""
    edges = [line for line in lines if line.ends_table]
    best = max(edges, key=lambda edge: edge.gain + 2 * edge.table[0] - edge.table[1], default=None)
    # A pale sky passes for a pale table, and its horizon is the stronger line.
    beyond = (
        edge
        for edge in edges
        if best
        and edge.offset > best.offset + _BAND[-1]
        and edge.support > 0.85
        and edge.table[0] > max(best.table[0], edge.table[1] + 0.3)
    )
    return next(beyond, best)


def _lines_near(classes: _PixelClasses, start: Vector, end: Vector) -> list[_Edge]:
    """Return the lines near a rough side. It searches further in if a sheen has put that side far out."""
    lines = _lines_within(classes, start, end, np.arange(-130.0, 171.0))
    return lines if _best_edge(lines) else _lines_within(classes, start, end, np.arange(-260.0, 171.0))


def _lines_within(classes: _PixelClasses, start: Vector, end: Vector, offsets: Vector) -> list[_Edge]:
    colours, points = _strip(classes.smooth, start, end, offsets)
    likely, _ = _strip(classes.table, start, end, offsets)
    kinds, _ = _strip(classes.kinds.astype(np.float32), start, end, offsets, cv2.INTER_NEAREST)
    in_view = ~np.isnan(likely + np.roll(likely, -5, axis=0))
    steps = np.nan_to_num(np.abs(np.roll(colours, -1, axis=0) - np.roll(colours, 1, axis=0)).max(axis=2))
    is_edge = np.minimum(steps / 14, 1) * (steps >= 0.7 * cv2.dilate(steps, np.ones((5, 1), np.uint8)))
    near = cv2.blur(np.nan_to_num(likely, nan=0.75), (1, 7))
    contrast = np.roll(near, -6, axis=0) - np.roll(near, 6, axis=0)
    gain = (is_edge + 0.6 * contrast + np.minimum(steps / 300, 0.2)) * in_view
    columns, lines = np.arange(_SAMPLES), []
    for rows in _best_lines(gain):
        shown = in_view[rows, columns]
        if shown.mean() > 0.5 and (support := float(is_edge[rows, columns][shown].mean())) > 0.55:
            outside, inside = (_histogram(kinds[rows + way * _BAND[:, None], columns]) for way in (1, -1))
            ends = np.array([points[rows[0], 0], points[rows[-1], -1]])
            table = _similarity(outside, classes.rim), _similarity(inside, classes.rim)
            strength, offset = float(gain[rows, columns].mean()), float(offsets[rows].mean())
            lines.append(_Edge(ends, outside, inside, support, strength, offset, table))
    return lines


def _best_lines(gain: Map) -> Iterator[NDArray[np.int_]]:
    """Yield the straight paths across the strip with the most gain, as the row in each column."""
    ends = np.arange(_BAND[-1], len(gain) - _BAND[-1])
    columns = np.arange(_SAMPLES)

    def rows(first: NDArray[np.int_], last: NDArray[np.int_]) -> NDArray[np.int_]:
        return np.asarray(first[..., None] + np.rint((last - first)[..., None] * columns / columns[-1]), int)

    # Paths of one slope differ only by a shift, so each column adds one slice to all of them.
    totals = np.zeros((len(ends), len(ends)), np.float32)
    slices = sliding_window_view(np.pad(gain.T, ((0, 0), (len(ends),) * 2)), len(ends), axis=1)
    for rise in range(1 - len(ends), len(ends)):
        firsts = np.arange(max(0, -rise), min(len(ends), len(ends) - rise))
        starts = len(ends) + rows(ends[0], ends[0] + rise)
        totals[firsts, firsts + rise] = slices[columns, starts].sum(axis=0)[firsts]
    firsts, lasts = np.nonzero(totals == cv2.dilate(totals, np.ones((9, 9), np.uint8)))
    for peak in np.argsort(-totals[firsts, lasts])[:16]:
        yield rows(ends[firsts[peak]], ends[lasts[peak]])


def _sharpened(photo: Pixels, side: Vector, reach: float) -> Vector:
    """Return the side's line, as a x + b y + c = 0, fitted again at the photograph's full size."""
    colours, points = _strip(photo, side[0], side[1], np.arange(-reach - 1, reach + 1.5, 0.5))
    steps = np.nan_to_num(np.abs(colours[4:] - colours[:-4]).sum(axis=2))
    strong = steps.max(axis=0) > np.percentile(steps.max(axis=0), 30)
    peaks = points[steps.argmax(axis=0) + 2, np.arange(_SAMPLES)][strong] if strong.sum() > 8 else side
    dx, dy, x, y = cv2.fitLine(peaks.astype(np.float32), cv2.DIST_L1, 0, 0.01, 0.001).ravel()
    return np.array([-dy, dx, dy * x - dx * y], np.float64)
