"""Trying every place, angle and size on a coarse grid: for subjects too plain or too thin to have spots.

The score is the masked, normalised cross-correlation (Lewis, "Fast normalized cross-correlation", 1995).
"""

import math

import cv2
import numpy as np

from vision.cores import on_all_cores
from vision.matching.compute import Array, kernel
from vision.matching.pyramid import Pyramid
from vision.matching.scope import Range, Region
from vision.matching.subject import Subject

_SIZE = 10.0  # The subject's size on the grid.
_SCALE_STEP = 1.14
_LEAST_SCORE = 0.55
_TAPS_AT_ONCE = 4
_STRETCH = 512  # Cells worked on together, so that their sums stay in the fastest cache.
_SOFTEN = cv2.getGaussianKernel(3, 0.6, cv2.CV_32F)


def sweep(
    board: Pyramid,
    subject: Subject,
    scales: Range,
    arc: Range,
    region: Region | None,
    keep: int,
    budget: float = math.inf,
) -> Array:
    """Return the poses of the `keep` best peaks at each scale.

    `budget` is the most multiplications to spend. Small scales cost most, and are the first to be left out.
    """
    zoom = max(
        _SIZE / math.sqrt(subject.width * subject.height),
        min(4 / min(subject.width, subject.height), 60 / subject.span),
    )
    reach = min(math.ceil(zoom * math.hypot(subject.width, subject.height) / 2), 64)
    count = math.ceil(2 * arc[1] * min(max(zoom * max(subject.width, subject.height) / 2.2, 4.0), 10.0)) or 1
    angles = arc[0] + (np.arange(count) + 0.5 - count / 2) * 2 * arc[1] / count
    stamps = [_stamp(subject, zoom, angle, reach) for angle in angles]
    turns = np.array([turn for turn, _ in stamps])
    taps = np.concatenate([tap for _, tap in stamps])
    starts = np.cumsum([0] + [len(tap) for _, tap in stamps])
    height, width = board.shapes[0]
    margin = scales[1] * math.dist(subject.middle, subject.card_centre)
    left, top, right, bottom = np.clip(
        np.add(region or (0, 0, width, height), (-margin, -margin, margin, margin)), 0, (width, height) * 2
    )

    def at_scale(scale: float) -> Array:
        step = scale / zoom
        columns, rows = int((right - left) / step) + 1, int((bottom - top) / step) + 1
        matrix = np.array([[step, 0, left - reach * step], [0, step, top - reach * step]])
        picture = _smooth(board.view(matrix, columns + 2 * reach, rows + 2 * reach + 1))
        scores, winners = correlate(picture, rows, taps, starts)
        scores[:, columns:] = 0
        peaks = np.flatnonzero(
            scores >= np.maximum(cv2.dilate(scores, np.ones((3, 3), np.uint8)), _LEAST_SCORE)
        )
        ys, xs = np.divmod(peaks[np.argsort(-scores.take(peaks))[:keep]], scores.shape[1])
        linear = turns[winners[ys, xs]] * scale
        shift = np.column_stack([left + xs * step, top + ys * step]) - linear @ subject.middle
        return np.concatenate([linear, shift[:, :, None]], axis=2)

    steps = math.ceil(math.log(scales[1] / scales[0], _SCALE_STEP)) or 1
    sizes = scales[1] * (scales[0] / scales[1]) ** ((np.arange(steps) + 0.5) / steps)
    costs = np.cumsum(len(taps) * (right - left) * (bottom - top) * (zoom / sizes) ** 2)
    return np.concatenate([np.empty((0, 2, 3)), *on_all_cores(at_scale, sizes[costs <= budget])])


def correlate(picture: Array, rows: int, taps: Array, starts: Array) -> tuple[Array, Array]:
    """The best score of any stamp, and which stamp, with its top left at each cell of the first `rows`."""
    shape = (rows, picture.shape[1])
    scores, winners = np.zeros(shape, np.float32), np.zeros(shape, np.int32)
    offsets, weights = (taps[:, 1] * shape[1] + taps[:, 0]).astype(np.uint64), taps[:, 2].astype(np.float32)
    work = np.empty((3, _STRETCH), np.float32)
    _correlate(picture.ravel(), offsets, weights, starts, work, scores.ravel(), winners.ravel())
    return scores, winners


def _smooth(picture: Array) -> Array:
    return cv2.sepFilter2D(picture, cv2.CV_32F, _SOFTEN, _SOFTEN, delta=-128)


def _stamp(subject: Subject, zoom: float, angle: float, reach: int) -> tuple[Array, Array]:
    """The turn's matrix, and rows of (x, y, weight) that correlate with the subject so turned."""
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    linear, side = turn.T / zoom, 2 * reach + 1
    matrix = np.column_stack([linear, subject.middle - linear @ (reach, reach)])
    values = _smooth(subject.grey.view(matrix, side, side))
    coverage = subject.coverage(matrix, side, side)
    ys, xs = np.nonzero(coverage >= 0.4 * coverage.max())
    u, v = matrix @ np.stack([xs, ys, np.ones(len(xs))])
    rim = 0.9 / zoom if subject.has_plain_border else 0
    inside = np.flatnonzero((u >= rim) & (u < subject.width - rim) & (v >= rim) & (v < subject.height - rim))
    inside = inside[: len(inside) // _TAPS_AT_ONCE * _TAPS_AT_ONCE]
    weights = values[ys[inside], xs[inside]]
    weights = weights - weights.sum() / max(len(weights), 1)
    return turn, np.column_stack([xs[inside], ys[inside], weights / (np.linalg.norm(weights) + 1e-6)])


@kernel
def _correlate(
    picture: Array, offsets: Array, weights: Array, starts: Array, work: Array, scores: Array, winners: Array
) -> None:
    dots, sums, squares = work[0], work[1], work[2]
    for start in range(0, len(scores), _STRETCH):
        first, cells = np.uint64(start), np.uint64(min(_STRETCH, len(scores) - start))
        for stamp in range(len(starts) - 1):
            for x in range(cells):
                dots[x] = sums[x] = squares[x] = 0
            for t in range(starts[stamp], starts[stamp + 1], _TAPS_AT_ONCE):
                p, q, r, s = (
                    first + offsets[t],
                    first + offsets[t + 1],
                    first + offsets[t + 2],
                    first + offsets[t + 3],
                )
                wp, wq, wr, ws = weights[t], weights[t + 1], weights[t + 2], weights[t + 3]
                for x in range(cells):
                    a, b, c, d = picture[p + x], picture[q + x], picture[r + x], picture[s + x]
                    dots[x] += a * wp + b * wq + c * wr + d * ws
                    sums[x] += a + b + c + d
                    squares[x] += a * a + b * b + c * c + d * d
            count = np.float32(max(starts[stamp + 1] - starts[stamp], 1))
            for x in range(cells):
                # Adding `count` stands for one grey level of noise, so that a blank scores 0.
                score = dots[x] / math.sqrt(abs(squares[x] - sums[x] * sums[x] / count) + count)
                winners[first + x] = stamp if score > scores[first + x] else winners[first + x]
                scores[first + x] = max(scores[first + x], score)
