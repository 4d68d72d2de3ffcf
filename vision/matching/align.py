"""Sliding rough poses into place: inverse compositional Gauss-Newton on the correlation.

After Baker and Matthews, "Lucas-Kanade 20 years on" (2004), with gain and a plane of light fitted too.
"""

import math

import cv2
import numpy as np

from vision.matching.compute import Array, helper, kernel
from vision.matching.pyramid import PackedPyramid, level_for, sample
from vision.matching.scope import allows
from vision.matching.subject import Subject

_TERMS = 10  # A plane (3), the template, and its change under shift (2), zoom, turn and stretch (2).
_LEAST_COVERAGE = 0.75
_ROOMY = 28
_LANES = 16  # Rows are padded to a multiple of this, so that no loop has a slow remainder.
_SOFTEN = cv2.getGaussianKernel(5, 0.65, cv2.CV_32F).ravel()
_ALL = np.empty((0, 0), np.uint8)  # The coverage of a subject without a mask.


class Template:
    """A subject sampled on a grid, with all that the steps need worked out once."""

    def __init__(self, subject: Subject, size: float, stiffness: float, part: Array | None = None) -> None:
        """`stiffness` holds back stretching, which a coarse grid would use to fit anything.

        `part` is a mask, of any size, of what counts.
        """
        matrix, width, height = subject.grid(size)
        coverage = _ALL if subject.mask is None else subject.coverage(matrix, width, height)
        if part is not None:
            part = cv2.resize(part, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
            coverage = part if subject.mask is None else coverage * part
        # On the board, blur mixes the outermost cells with what lies beyond the card.
        narrowest = min(width, height)
        rim = int((size > _ROOMY and narrowest > 10) or (narrowest > 4 and subject.has_plain_border))
        room = (width + 4) * (height + 4) + _LANES
        self._rows, self._solver = np.empty((2 + _TERMS, room), np.float32), np.empty((_TERMS, _TERMS))
        self._work = (np.empty((3, room), np.float32), np.empty(room, np.uint32))
        grid = (subject.grey.pixels, subject.grey.layout, matrix, width, height, coverage, rim)
        count = _prepare(*grid, stiffness, *self._work, self._rows, self._solver)
        self._template = (self._rows, count, self._solver, matrix.item(0), *subject.middle)
        self._sums = np.empty((2, _TERMS))

    def align(
        self, board: PackedPyramid, poses: Array, bounds: Array, steps: int, hopeless: float, settled: float
    ) -> Array:
        """Improve the poses in place and return their correlations; -1 for one that left the bounds.

        A pose is given up below a score of `hopeless`, and done once it moves less than `settled` cells.
        """
        scores = np.empty(len(poses))
        limits = (bounds, steps, hopeless, settled)
        _align(board.pixels, board.layout, *self._template, poses, *limits, *self._work, self._sums, scores)
        return scores


@helper
def _dot(rows: Array, i: int, j: int, count: int) -> float:
    total = np.float32(0)
    for k in range(count):
        total += rows[np.uint64(i), k] * rows[np.uint64(j), k]
    return float(total)


@helper
def _soften(source: Array, stride: int, out: Array, count: int) -> None:
    """Blur along one direction of a flat picture. The result begins two steps in."""
    one, two = np.uint64(stride), np.uint64(2 * stride)
    for i in range(np.uint64(count)):
        near, far = source[i + one] + source[i + two + one], source[i] + source[i + two + two]
        out[i] = _SOFTEN[2] * source[i + two] + _SOFTEN[1] * near + _SOFTEN[0] * far


@kernel
def _prepare(
    pixels: Array,
    layout: Array,
    matrix: Array,
    width: int,
    height: int,
    coverage: Array,
    rim: int,
    stiffness: float,
    work: Array,
    words: Array,
    rows: Array,
    solver: Array,
) -> int:
    """Fill in a row for each term, then the cells' x and y, and return how many cells count."""
    xs, ys, values, step, stride = work[0], work[1], work[2], matrix[0, 0], width + 4
    level = level_for(layout, 1.74 * step * step)
    shrink = 1 / (1 << level)
    for y in range(height + 4):  # Two more cells all round, mirrored, for the blur to use up.
        top = (matrix[1, 2] + step * (height - 1 - abs(height - 1 - abs(y - 2)))) * shrink
        for x in range(stride):
            at = np.uint64(y * stride + x)
            if y:
                xs[at] = xs[x]
            else:
                xs[at] = (matrix[0, 2] + step * (width - 1 - abs(width - 1 - abs(x - 2)))) * shrink
            ys[at] = top
    sample(pixels, layout, level, xs, ys, words, values, stride * (height + 4))
    _soften(values, stride, xs, stride * height)
    _soften(xs, 1, values, stride * height - 4)
    fullest = 1
    for y in range(len(coverage)):
        for x in range(width):
            fullest = max(fullest, int(coverage[y, x]))
    n = 0
    for y in range(rim, height - rim):
        up, down = max(y - 1, 0), min(y + 1, height - 1)
        v, tall = np.float32(y - (height - 1) / 2), np.float32(1 / (down - up))
        for x in range(rim, width - rim):
            if len(coverage) and coverage[y, x] < _LEAST_COVERAGE * fullest:
                continue
            left, right, at = max(x - 1, 0), min(x + 1, width - 1), np.uint64(n)
            slope = values[np.uint64(y * stride + right)] - values[np.uint64(y * stride + left)]
            rows[3, at] = values[np.uint64(y * stride + x)]
            rows[4, at] = slope * np.float32(0.5) if right - left == 2 else slope
            rows[5, at] = (values[np.uint64(down * stride + x)] - values[np.uint64(up * stride + x)]) * tall
            rows[10, at], rows[11, at] = np.float32(x) - np.float32((width - 1) / 2), v
            n += 1
    for k in range(n):
        gx, gy, u, v = rows[4, k], rows[5, k], rows[10, k], rows[11, k]
        rows[6, k], rows[7, k] = gx * u + gy * v, gy * u - gx * v
        rows[8, k], rows[9, k] = gx * u - gy * v, gx * v + gy * u
    for k in range(n):
        rows[0, k], rows[1, k], rows[2, k] = 1, rows[10, k], rows[11, k]
    for i in range(len(rows)):
        for k in range(n, n + _LANES):
            rows[i, k] = 0
    # The first four terms become orthonormal, and the rest orthogonal to them.
    for i in range(4):
        basis = rows[i]
        unit = np.float32(1 / math.sqrt(_dot(rows, i, i, n) + 1e-6))
        for k in range(n):
            basis[k] *= unit
        for j in range(i + 1, _TERMS):
            term, share = rows[j], np.float32(_dot(rows, i, j, n))
            scale = unit if i == 3 else np.float32(1)
            for k in range(n):
                term[k] = (term[k] - share * basis[k]) * scale
    for i in range(4, _TERMS):
        for j in range(4, i + 1):
            solver[i, j] = solver[j, i] = _dot(rows, i, j, n)
    shift, warp = solver[4, 4] + solver[5, 5], solver[6, 6] + solver[7, 7]
    for i in range(4, _TERMS):
        solver[i, i] += 1e-9 + (0.002 * shift if i < 6 else 0.002 * warp if i < 8 else stiffness * warp)
    for i in range(4, _TERMS):  # Gauss-Jordan in place: the matrix is positive definite.
        pivot = 1 / solver[i, i]
        solver[i, i] = 1
        for k in range(4, _TERMS):
            solver[i, k] *= pivot
        for j in range(4, _TERMS):
            if j != i:
                factor = solver[j, i]
                solver[j, i] = 0
                for k in range(4, _TERMS):
                    solver[j, k] -= factor * solver[i, k]
    return n


@helper
def _project(rows: Array, seen: Array, padded: int, count: int, dots: Array) -> float:
    """Fill in the dot product of `seen` with each term, and return its norm without the plane."""
    d0 = d1 = d2 = d3 = d4 = d5 = d6 = d7 = d8 = d9 = squares = np.float32(0)
    base = seen[0]  # Sums of small numbers lose less.
    for i in range(count, padded):
        seen[i] = base
    for i in range(padded):
        v = seen[i] - base
        squares += v * v
        d0, d1, d2, d3 = d0 + v * rows[0, i], d1 + v * rows[1, i], d2 + v * rows[2, i], d3 + v * rows[3, i]
        d4, d5, d6 = d4 + v * rows[4, i], d5 + v * rows[5, i], d6 + v * rows[6, i]
        d7, d8, d9 = d7 + v * rows[7, i], d8 + v * rows[8, i], d9 + v * rows[9, i]
    dots[3], dots[4], dots[5], dots[6], dots[7], dots[8], dots[9] = d3, d4, d5, d6, d7, d8, d9
    return math.sqrt(max(float(squares - d0 * d0 - d1 * d1 - d2 * d2), 0.0) + 0.05 * count + 1e-6)


@kernel
def _align(
    pixels: Array,
    layout: Array,
    rows: Array,
    count: int,
    solver: Array,
    step: float,
    middle_x: float,
    middle_y: float,
    poses: Array,
    bounds: Array,
    steps: int,
    hopeless: float,
    settled: float,
    work: Array,
    words: Array,
    sums: Array,
    scores: Array,
) -> None:
    xs, ys, seen, dots, move = work[0], work[1], work[2], sums[0], sums[1]
    radius, padded = 0.5 * math.sqrt(count), (count // _LANES + 1) * _LANES
    for k in range(len(poses)):
        pose = poses[k]
        a, b, c, d = pose[0, 0] * step, pose[0, 1] * step, pose[1, 0] * step, pose[1, 1] * step
        x = pose[0, 0] * middle_x + pose[0, 1] * middle_y + pose[0, 2]
        y = pose[1, 0] * middle_x + pose[1, 1] * middle_y + pose[1, 2]
        level = level_for(layout, 2.64 * abs(a * d - b * c))
        shrink = 1 / (1 << level)
        scores[k] = -1.0
        for attempt in range(steps + 1):
            wa, wb, left = np.float32(a * shrink), np.float32(b * shrink), np.float32(x * shrink)
            wc, wd, top = np.float32(c * shrink), np.float32(d * shrink), np.float32(y * shrink)
            for i in range(padded):
                xs[i] = wa * rows[10, i] + wb * rows[11, i] + left
                ys[i] = wc * rows[10, i] + wd * rows[11, i] + top
            sample(pixels, layout, level, xs, ys, words, seen, padded)
            norm = _project(rows, seen, padded, count, dots)
            score = dots[3] / norm
            if score < scores[k] - 0.002:
                break
            scores[k] = score
            pose[0, 0], pose[0, 1], pose[1, 0], pose[1, 1] = a / step, b / step, c / step, d / step
            pose[0, 2] = x - (a * middle_x + b * middle_y) / step
            pose[1, 2] = y - (c * middle_x + d * middle_y) / step
            if attempt == steps or score < hopeless + 0.1 * min(attempt, 3):
                break
            for i in range(4, _TERMS):
                move[i] = 0
                for j in range(4, _TERMS):
                    move[i] += solver[i, j] * dots[j] / (norm * max(score, 0.6))
            bend = abs(move[6]) + abs(move[7]) + abs(move[8]) + abs(move[9])
            if abs(move[4]) + abs(move[5]) + radius * bend < settled or bend > 0.9:
                break
            e, f, g, h = 1 + move[6] + move[8], move[9] - move[7], move[9] + move[7], 1 + move[6] - move[8]
            area = e * h - f * g
            a, b = (a * h - b * g) / area, (b * e - a * f) / area
            c, d = (c * h - d * g) / area, (d * e - c * f) / area
            x -= a * move[4] + b * move[5]
            y -= c * move[4] + d * move[5]
        if not allows(bounds, pose):
            scores[k] = -1.0


def best_apart(subject: Subject, poses: Array, scores: Array, most: int, least: float) -> Array:
    """Indices of the best poses that score `least` or more, leaving out near repeats of a better one."""
    order = (-scores).argsort()
    return order[: _keep_apart(poses, scores, order, *subject.middle, subject.size, most, least)]


def is_near(subject: Subject, pose: Array, others: Array) -> bool:
    """Whether the pose is so near one of the others that it would settle there."""
    return len(others) > 0 and bool(_near_any(pose, others, *subject.middle, 0.4 * subject.size))


@helper
def _is_near(pose: Array, other: Array, x: float, y: float, size: float) -> bool:
    gap = 0.0
    for i in range(2):
        du, dv = pose[i, 0] - other[i, 0], pose[i, 1] - other[i, 1]
        shift = du * x + dv * y + pose[i, 2] - other[i, 2]
        gap += shift * shift + (du * du + dv * dv) * size * size / 12
    return bool(gap < 0.01 * size * size * abs(pose[0, 0] * pose[1, 1] - pose[0, 1] * pose[1, 0]))


@kernel
def _near_any(pose: Array, others: Array, x: float, y: float, size: float) -> int:
    count = 0
    for j in range(len(others)):
        count += _is_near(pose, others[j], x, y, size)
    return count


@kernel
def _keep_apart(
    poses: Array, scores: Array, order: Array, x: float, y: float, size: float, most: int, least: float
) -> int:
    kept = 0
    for i in range(len(order)):
        k = order[i]
        if kept == most or scores[k] < least:
            break
        j = 0
        while j < kept and not _is_near(poses[k], poses[order[j]], x, y, size):
            j += 1
        if j == kept:
            order[kept] = k
            kept += 1
    return kept
