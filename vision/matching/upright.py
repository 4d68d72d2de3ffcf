"""Where a subject lies upright and at its own size, though not pixel for pixel.

A coarse level of the board is correlated with it everywhere (Lewis, "Fast normalized cross-correlation",
1995). The peaks are followed down the pyramid on a sample of its pixels, and ranked by all of them.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.scope import Region, compose
from vision.matching.subject import Subject, in_one_channel

_FEWEST_CELLS, _FEWEST_CELLS_HALVED = 40, 20  # The first halving saves the most.
_LEAST_COVERAGE = 0.72  # On the board, blur mixes the cells at an edge with the unknown ground.
_LEAST_STEADINESS = 0.6
_LEAST_SCORE, _FAIR, _SURE = 0.3, 0.7, 0.96
_MOST_PEAKS, _MOST_POOR_PEAKS = 2000, 100
_SAMPLE = 200
_OVERHANG = 0.15  # The share of a side that may lie off the board.
_WHOLE_PIXEL = 0.12
# Of equal scores the first wins, so a place stays unless another is better.
_AROUND = np.array([(x, y) for y in (0, -1, 1) for x in (0, -1, 1)])
_RIDGE = 0.02  # Along an edge the scores are all alike, and the true place need not be a peak.
_SOFTEN = cv2.getGaussianKernel(7, 1.4, cv2.CV_32F)
_SQUARE = np.ones((3, 3), np.uint8)


class _Level(NamedTuple):
    """The subject at one level of the pyramid."""

    values: Array
    counts: Array
    """1 where a cell counts."""
    steadiness: float
    """The correlation that is left when the board's cells fall halfway between these."""


def upright_poses(board: Board, subject: Subject, region: Region | None, keep: int) -> tuple[Array, Array]:
    """Return up to `keep` distinct poses, the best first, and their scores. `region` holds the card's centre.

    A score is the correlation, less a little for other colours. Places far worse than the best are left out.
    """
    board = board.in_channel(subject.channel)
    zoom, (u, v) = subject.reduction, subject.from_card(0, 0)
    left, top = round(-zoom * u - (zoom - 1) / 2), round(-zoom * v - (zoom - 1) / 2)
    width, height = subject.width * zoom, subject.height * zoom
    colour = subject.card[top : top + height, left : left + width]
    mask = None if subject.mask is None else subject.mask.repeat(zoom, 0).repeat(zoom, 1)
    # The limits of the subject's top left corner, as (x, y).
    low = -_OVERHANG * np.array([width, height])
    high = (board.width - width, board.height - height) - low
    if region:
        centre = ((subject.card_width - 1) / 2 - left, (subject.card_height - 1) / 2 - top)
        low = np.maximum(low, np.subtract(region[:2], centre))
        high = np.minimum(high, np.subtract(region[2:], centre))
    low, high = np.ceil(low).astype(int), np.floor(high).astype(int)
    if (low > high).any():
        return np.empty((0, 2, 3)), np.empty(0)

    levels = _levels(in_one_channel(colour, subject.channel), mask, len(board.grey.shapes))
    places, scores = np.empty((0, 2), int), np.empty(0)
    for by_texture in (False, True) if len(levels) > 1 else (False,):
        found = _descend(board, levels, low, high, by_texture, keep)
        places = np.concatenate([places, found])
        scores = np.append(
            scores, [_score(board, colour, levels[0].values, mask, *xy) for xy in found.tolist()]
        )
        if scores.max(initial=0) > _SURE:
            break
    best = _best_apart(places, scores, (width, height), keep)
    poses = np.tile(zoom * np.eye(2, 3), (len(best), 1, 1))
    shifts, fair = np.zeros((len(best), 2)), scores[best] > _FAIR
    shifts[fair] = _fractions(board.grey.level(0), levels[0], places[best][fair])
    # What differs pulls the fit aside, so a poor fit must be further off a whole pixel to be believed.
    shifts[np.abs(shifts).max(axis=1) < _WHOLE_PIXEL + 2 * np.maximum(0.9 - scores[best], 0)] = 0
    poses[:, :, 2] = places[best] + shifts + (zoom - 1) / 2
    return poses, scores[best]


def adjusted_pose(board: Board, subject: Subject, pose: Array) -> Array | None:
    """Return the pose after a slight turn and zoom have been fitted too, or None if that fails.

    This is OpenCV's enhanced correlation coefficient (Evangelidis and Psarakis, 2008).
    """
    margin = max(subject.span // 6, 4)
    window = compose(pose, np.array([[1.0, 0, -margin], [0, 1, -margin]]))
    seen = board.grey.view(window, subject.width + 2 * margin, subject.height + 2 * margin)
    warp: Array = np.array([[1, 0, margin], [0, 1, margin]], np.float32)
    try:
        criteria = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3)
        _, warp = cv2.findTransformECC(subject.grey.level(0), seen, warp, cv2.MOTION_AFFINE, criteria)
    except cv2.error:  # It did not converge.
        return None
    return compose(window, warp)


def _levels(grey: Array, mask: Array | None, most: int) -> list[_Level]:
    """Halve the subject for as long as enough of it is left to be recognised."""
    counts = np.ones_like(grey) if mask is None else mask
    levels = [_Level(grey, counts, 1.0)]
    weighted: Array = (grey * counts).astype(np.float32)
    coverage: Array = counts.astype(np.float32)
    while len(levels) < most and min(coverage.shape) >= 6:
        between = cv2.pyrDown(weighted[1:, 1:]) / (cv2.pyrDown(coverage[1:, 1:]) + 1e-6)
        weighted, coverage = cv2.pyrDown(weighted), cv2.pyrDown(coverage)
        values, counts = weighted / (coverage + 1e-6), (coverage > _LEAST_COVERAGE).view(np.uint8)
        counts[0] = counts[:, 0] = 0
        shared = np.s_[: between.shape[0], : between.shape[1]]
        if cv2.countNonZero(counts) < (_FEWEST_CELLS if len(levels) > 1 else _FEWEST_CELLS_HALVED):
            break
        steadiness = _correlation(values[shared], between, counts[shared])
        if steadiness < _LEAST_STEADINESS:
            break
        levels.append(_Level(values, counts, steadiness))
    return levels


def _descend(
    board: Board, levels: list[_Level], low: Array, high: Array, by_texture: bool, keep: int
) -> Array:
    """Return the likeliest corners from `low` to `high`, to the pixel."""
    coarsest = len(levels) - 1
    picture, level = board.grey.level(coarsest), levels[-1]
    if by_texture:
        level = _Level(_texture(level.values), level.counts, 0.85 * level.steadiness)
    places, scores = _peaks(picture, level, low >> coarsest, -(-high >> coarsest), by_texture)
    for k in reversed(range(coarsest)):
        places = 2 * places[_hopeful(scores, level.steadiness, 0.1 * 2**k, keep)]
        level = levels[k]
        places, scores = _climb(board.grey.level(k), level, places)
    return np.asarray(places[_hopeful(scores, 0.97, 0.03, keep)].clip(low, high))


def _texture(grey: Array) -> Array:
    """Keep only fine detail, and weaken the strong, so that no one edge, such as a cover's, decides."""
    detail = grey - cv2.blur(grey, (3, 3))
    return np.asarray(detail * 127 / (np.abs(detail) + 8))


def _correlation(first: Array, second: Array, mask: Array | None) -> float:
    """Return the correlation. Each picture is taken to hold a level of noise, so that a blank scores 0."""
    (a, a_spread), (b, b_spread) = cv2.meanStdDev(first, mask=mask), cv2.meanStdDev(second, mask=mask)
    count = first.size if mask is None else max(cv2.countNonZero(mask), 1)
    apart = cv2.norm(first, second, cv2.NORM_L2SQR, mask) / count - (a.item() - b.item()) ** 2
    a_variance, b_variance = a_spread.item() ** 2, b_spread.item() ** 2
    return float(a_variance + b_variance - apart) / 2 / math.sqrt((a_variance + 1) * (b_variance + 1))


def _peaks(picture: Array, level: _Level, low: Array, high: Array, by_texture: bool) -> tuple[Array, Array]:
    """Correlate at every corner from `low` to `high`, and return the peaks and their scores."""
    x, y, width, height = cv2.boundingRect(level.counts)
    counts = level.counts[y : y + height, x : x + width].astype(np.float32)
    values, count = level.values[y : y + height, x : x + width], float(counts.sum())
    weights = (values - np.float32((values * counts).sum() / count)) * counts
    weights /= math.sqrt(count) * (np.linalg.norm(weights) + 1e-6)
    (left, top), (columns, rows) = np.add(low, (x, y)).tolist(), (high - low + 1).tolist()
    seen = _crop(picture, left, top, columns + width - 1, rows + height - 1).astype(np.float32)
    seen -= 128  # Sums of small numbers lose less.
    seen = _texture(seen) if by_texture else seen
    if counts.all():
        means = cv2.blur(seen, (width, height), anchor=(0, 0))
        squares = cv2.blur(seen * seen, (width, height), anchor=(0, 0))
    else:
        means, squares = (
            cv2.filter2D(each, -1, counts / count, anchor=(0, 0)) for each in (seen, seen * seen)
        )
    squares -= np.square(means, out=means)
    squares += 1
    scores: Array = cv2.filter2D(seen, -1, weights, anchor=(0, 0))
    scores /= np.sqrt(squares, out=squares)
    scores = np.ascontiguousarray(scores[:rows, :columns])
    peaks = np.flatnonzero(scores > max(_LEAST_SCORE, scores.max() * level.steadiness - 0.4))
    peaks = peaks[scores.take(peaks) >= cv2.dilate(scores, _SQUARE).take(peaks) - _RIDGE]
    ys, xs = np.divmod(peaks, columns)
    return np.column_stack([xs, ys]) + low, scores[ys, xs]


def _crop(picture: Array, left: int, top: int, width: int, height: int) -> Array:
    """Cut out a box. Beyond the picture, its edge is repeated."""
    if left >= 0 and top >= 0 and left + width <= picture.shape[1] and top + height <= picture.shape[0]:
        return picture[top : top + height, left : left + width]
    rows = picture.take(np.arange(top, top + height), axis=0, mode="clip")
    return rows.take(np.arange(left, left + width), axis=1, mode="clip")


def _hopeful(scores: Array, steadiness: float, doubt: float, keep: int) -> Array:
    """Return the indices of the places that may yet prove the best, and of a few more.

    `doubt` is how far a poor best score may mislead.
    """
    best = scores.max(initial=0)
    # Look-alikes all fit well, and must all be kept. Where nothing fits well, the card is covered or absent.
    alike = int(np.count_nonzero(scores >= max(best, 0.9) * steadiness - 0.05))
    near = int(np.count_nonzero(scores >= best * steadiness - 0.05 - min(2 * (1 - best), doubt)))
    count = max(min(alike, _MOST_PEAKS), min(near, _MOST_POOR_PEAKS), keep)
    return np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))


def _sample(level: _Level, most: int) -> tuple[Array, Array]:
    """Return the rows and columns of up to `most` cells, mostly where there is detail."""
    if cv2.countNonZero(level.counts) <= most:
        ys, xs = np.nonzero(level.counts)
        return ys, xs
    detail = cv2.morphologyEx(level.values, cv2.MORPH_GRADIENT, _SQUARE)
    running = np.cumsum((detail + np.float32(1)) * level.counts, dtype=float)
    marks = (np.arange(most) + np.arange(1, most + 1) * 0.618 % 1) * (running[-1] / most)
    return np.divmod(running.searchsorted(marks), level.counts.shape[1])


def _climb(picture: Array, level: _Level, places: Array) -> tuple[Array, Array]:
    """Move each place to the best of the nine round it, and again if it moved. Also return the scores."""
    ys, xs = _sample(level, _SAMPLE)
    weights = level.values[ys, xs].astype(np.float32)
    weights -= weights.mean()
    terms = np.column_stack([weights / (np.linalg.norm(weights) + 1e-6), np.ones_like(weights)])
    width, scores, moving = picture.shape[1], np.zeros(len(places)), np.arange(len(places))
    offsets = ((_AROUND @ (1, width))[:, None] + ys * width + xs).ravel()
    for _ in range(2):
        # What lies off the board is unknown, so any pixel may stand in for it.
        seen = picture.take((places[moving] @ (1, width))[:, None] + offsets, mode="clip")
        seen = seen.reshape(-1, len(ys)).astype(np.float32)
        seen -= 128
        dots, sums = (seen @ terms).T
        spreads = np.einsum("ij,ij->i", seen, seen) - sums * sums / len(ys) + len(ys)
        around = (dots / np.sqrt(spreads)).reshape(-1, 9)
        best, scores[moving] = around.argmax(axis=1), around.max(axis=1)
        places[moving] += _AROUND[best]
        moving = moving[(best > 0) & (scores[moving] > 0.5 * scores.max(initial=0))]
        if not len(moving):
            break
    _, firsts = np.unique(places @ (1, 2 * width), return_index=True)
    return places[firsts], scores[firsts]


def _score(board: Board, colour: Array, grey: Array, mask: Array | None, left: int, top: int) -> float:
    """Compare all of the subject that lies on the board."""
    ours = np.s_[max(-top, 0) : board.height - top, max(-left, 0) : board.width - left]
    theirs = np.s_[max(top, 0) : top + grey.shape[0], max(left, 0) : left + grey.shape[1]]
    colour, mask = colour[ours], None if mask is None else mask[ours]
    count = colour.size if mask is None else 3 * cv2.countNonZero(mask) + 1
    colour_gap = cv2.norm(colour, board.colour.level(0)[theirs], cv2.NORM_L1, mask) / count
    return _correlation(grey[ours], board.grey.level(0)[theirs], mask) - colour_gap / 1000


def _best_apart(places: Array, scores: Array, size: tuple[int, int], keep: int) -> list[int]:
    """Return the indices of the best places, leaving out any within a quarter of `size` of a better one."""
    order, best = np.argsort(-scores, kind="stable"), list[int]()
    while len(order) and len(best) < keep and scores[order[0]] > _LEAST_SCORE:
        best.append(order[0])
        order = order[(4 * np.abs(places[order] - places[order[0]]) >= size).any(axis=1)]
    return best


def _fractions(picture: Array, level: _Level, places: Array) -> Array:
    """Return how far from each place the subject truly lies, by fitting its slopes to what is seen there."""
    (height, width), shifts = level.values.shape, np.zeros((len(places), 2))
    if not len(places):
        return shifts
    ys, xs = _sample(level, 4 * _SAMPLE)
    coverage = cv2.sepFilter2D(level.counts, cv2.CV_32F, _SOFTEN, _SOFTEN)

    def softened(grey: Array) -> Array:
        return cv2.sepFilter2D(grey * level.counts, cv2.CV_32F, _SOFTEN, _SOFTEN)

    ours = softened(level.values) / (coverage + 1e-6)
    own = ours[ys, xs]
    left, right = ours[ys, np.maximum(xs - 1, 0)], ours[ys, np.minimum(xs + 1, width - 1)]
    above, below = ours[np.maximum(ys - 1, 0), xs], ours[np.minimum(ys + 1, height - 1), xs]
    bend = left + right + above + below - 4 * own  # Takes up a difference in sharpness.
    terms = np.array([own, (left - right) / 2, (above - below) / 2, bend], float)
    terms -= terms.mean(axis=1, keepdims=True)
    normal = terms @ terms.T
    solver = np.linalg.solve(normal + np.eye(4) * (1e-4 * normal.trace() + 1e-6), terms) / coverage[ys, xs]
    for shift, (x, y) in zip(shifts, places.tolist(), strict=True):
        gain, across, down, _ = solver @ softened(_crop(picture, x, y, width, height))[ys, xs]
        if gain > 0:
            shift[:] = across / gain, down / gain
    return shifts.clip(-0.75, 0.75)
