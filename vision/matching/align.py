"""Sliding rough poses into place: inverse compositional Gauss-Newton on the correlation.

After Baker and Matthews, "Lucas-Kanade 20 years on" (2004), with gain and a plane of light fitted too.
"""

import math

import cv2
import numpy as np

from vision.matching.compute import Array, kernel
from vision.matching.pyramid import PackedPyramid
from vision.matching.scope import allows
from vision.matching.subject import Subject

_TERMS = 10  # A plane (3), the template, and its change under shift (2), zoom, turn and stretch (2).
_LEAST_COVERAGE = 0.75
_ROOMY = 28


class Template:
    """A subject sampled on a grid, with all that the steps need worked out once."""

    def __init__(self, subject: Subject, size: float, stiffness: float) -> None:
        """`stiffness` holds back stretching, which a coarse grid would use to fit anything."""
        matrix, width, height = subject.grid(size)
        values = cv2.GaussianBlur(subject.grey.view(matrix, width, height).astype(np.float32), (5, 5), 0.65)
        coverage = subject.coverage(matrix, width, height)
        counts = coverage >= _LEAST_COVERAGE * int(coverage.max())
        if size > _ROOMY and min(width, height) > 10 and counts[1:-1, 1:-1].any():
            # On the board, blur mixes the outermost cells with what lies beyond the card.
            counts[[0, -1]] = counts[:, [0, -1]] = False
        self._step = float(matrix[0, 0])
        self._middle = subject.middle
        self._points = np.empty((2, np.count_nonzero(counts)), np.float32)
        self._terms = np.empty((_TERMS, self._points.shape[1]), np.float32)
        self._solver = np.empty((_TERMS, _TERMS))
        _prepare(values, counts, stiffness, self._points, self._terms, self._solver)

    def align(
        self, board: PackedPyramid, poses: Array, bounds: Array, steps: int, hopeless: float, settled: float
    ) -> Array:
        """Improve the poses in place and return their correlations; -1 for one that left the bounds.

        A pose is given up below a score of `hopeless`, and done once it moves less than `settled` cells.
        """
        scores = np.empty(len(poses))
        template = (self._points, self._terms, self._solver, self._step, *self._middle)
        _align(board.pixels, board.layout, *template, poses, bounds, steps, hopeless, settled, scores)
        return scores


@kernel
def _dot(first: Array, second: Array) -> float:
    total = np.float32(0)
    for i in range(len(first)):
        total += first[i] * second[i]
    return float(total)


@kernel
def _prepare(
    values: Array, counts: Array, stiffness: float, points: Array, terms: Array, solver: Array
) -> None:
    height, width = values.shape
    n = 0
    for y in range(height):
        up, down = max(y - 1, 0), min(y + 1, height - 1)
        for x in range(width):
            if not counts[y, x]:
                continue
            left, right = max(x - 1, 0), min(x + 1, width - 1)
            gx = (values[y, right] - values[y, left]) / np.float32(right - left)
            gy = (values[down, x] - values[up, x]) / np.float32(down - up)
            u, v = np.float32(x - (width - 1) / 2), np.float32(y - (height - 1) / 2)
            points[0, n], points[1, n] = u, v
            terms[0, n], terms[1, n], terms[2, n], terms[3, n] = 1, u, v, values[y, x]
            terms[4, n], terms[5, n] = gx, gy
            terms[6, n], terms[7, n] = gx * u + gy * v, gy * u - gx * v
            terms[8, n], terms[9, n] = gx * u - gy * v, gx * v + gy * u
            n += 1
    # The first four terms become orthonormal, and the rest orthogonal to them.
    for i in range(4):
        basis = terms[i]
        shrink = np.float32(1 / math.sqrt(_dot(basis, basis) + 1e-6))
        for k in range(n):
            basis[k] *= shrink
        for j in range(i + 1, _TERMS):
            term = terms[j]
            share = np.float32(_dot(basis, term))
            scale = shrink if i == 3 else np.float32(1)
            for k in range(n):
                term[k] = (term[k] - share * basis[k]) * scale
    for i in range(_TERMS):
        for j in range(i + 1):
            solver[i, j] = solver[j, i] = _dot(terms[i], terms[j])
    shift, warp = solver[4, 4] + solver[5, 5], solver[6, 6] + solver[7, 7]
    for i in range(_TERMS):
        solver[i, i] += 1e-9 + (0.002 * shift if i < 6 else 0.002 * warp if i < 8 else stiffness * warp) * (
            i > 3
        )
    for i in range(_TERMS):  # Gauss-Jordan in place: the matrix is positive definite.
        pivot = 1 / solver[i, i]
        solver[i, i] = 1
        for k in range(_TERMS):
            solver[i, k] *= pivot
        for j in range(_TERMS):
            if j != i:
                factor = solver[j, i]
                solver[j, i] = 0
                for k in range(_TERMS):
                    solver[j, k] -= factor * solver[i, k]


@kernel
def _sample(
    pixels: Array, level: Array, points: Array, warp: Array, work: Array, places: Array, out: Array
) -> None:
    """Bilinear samples less their mean, in three loops of which two are vectorised."""
    start, height, width = level[0], level[1], np.int32(level[2])
    us, vs, across, down = points[0], points[1], work[0], work[1]
    a, b, left, c, d, top = warp[0], warp[1], warp[2], warp[3], warp[4], warp[5]
    last_x, last_y = (
        np.float32(width - 1) * np.float32(0.999999),
        np.float32(height - 1) * np.float32(0.999999),
    )
    for i in range(len(out)):
        x = min(max(a * us[i] + b * vs[i] + left, np.float32(0)), last_x)
        y = min(max(c * us[i] + d * vs[i] + top, np.float32(0)), last_y)
        ix, iy = np.int32(x), np.int32(y)
        across[i], down[i] = x - np.float32(ix), y - np.float32(iy)
        places[i] = start + iy * width + ix
    one, row = np.uint64(1), np.uint64(width)
    total = np.float32(0)
    for i in range(len(out)):
        at = np.uint64(places[i])
        p, q = np.float32(pixels[at]), np.float32(pixels[at + one])
        r, s = np.float32(pixels[at + row]), np.float32(pixels[at + row + one])
        upper, lower = p + across[i] * (q - p), r + across[i] * (s - r)
        out[i] = upper + down[i] * (lower - upper)
        total += out[i]
    mean = total / np.float32(len(out))
    for i in range(len(out)):
        out[i] -= mean


@kernel
def _align(
    pixels: Array,
    layout: Array,
    points: Array,
    terms: Array,
    solver: Array,
    step: float,
    middle_x: float,
    middle_y: float,
    poses: Array,
    bounds: Array,
    steps: int,
    hopeless: float,
    settled: float,
    scores: Array,
) -> None:
    count = points.shape[1]
    seen, work = np.empty(count, np.float32), np.empty((2, count), np.float32)
    places = np.empty(count, np.uint32)
    warp, dots, move = np.empty(6, np.float32), np.empty(_TERMS), np.empty(_TERMS)
    radius = 0.5 * math.sqrt(count)
    for k in range(len(poses)):
        pose = poses[k]
        a, b, c, d = pose[0, 0] * step, pose[0, 1] * step, pose[1, 0] * step, pose[1, 1] * step
        x = pose[0, 0] * middle_x + pose[0, 1] * middle_y + pose[0, 2]
        y = pose[1, 0] * middle_x + pose[1, 1] * middle_y + pose[1, 2]
        level = min(max(int(0.5 * math.log2(abs(a * d - b * c) + 1e-9) + 0.7), 0), len(layout) - 1)
        shrink = 1 / (1 << level)
        scores[k] = -1.0
        for attempt in range(steps + 1):
            warp[0], warp[1], warp[2] = a * shrink, b * shrink, x * shrink
            warp[3], warp[4], warp[5] = c * shrink, d * shrink, y * shrink
            _sample(pixels, layout[level], points, warp, work, places, seen)
            for i in range(1, 4):
                dots[i] = _dot(terms[i], seen)
            norm = math.sqrt(max(_dot(seen, seen) - dots[1] ** 2 - dots[2] ** 2, 0.0) + 0.05 * count)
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
                dots[i] = _dot(terms[i], seen) / (norm * max(score, 0.6))
            for i in range(4, _TERMS):
                move[i] = 0
                for j in range(4, _TERMS):
                    move[i] += solver[i, j] * dots[j]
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
    order = np.argsort(-scores)
    return order[: _keep_apart(poses, scores, order, *subject.middle, subject.size, most, least)]


def is_near(subject: Subject, pose: Array, others: Array) -> bool:
    """Whether the pose is so near one of the others that it would settle there."""
    return _is_near(pose, others, np.arange(len(others)), *subject.middle, 0.4 * subject.size)


@kernel
def _is_near(pose: Array, poses: Array, among: Array, x: float, y: float, size: float) -> bool:
    near = (0.1 * size) ** 2 * abs(pose[0, 0] * pose[1, 1] - pose[0, 1] * pose[1, 0])
    for j in among:
        gap = 0.0
        for i in range(2):
            du, dv = pose[i, 0] - poses[j, i, 0], pose[i, 1] - poses[j, i, 1]
            gap += (du * x + dv * y + pose[i, 2] - poses[j, i, 2]) ** 2 + (du * du + dv * dv) * size**2 / 12
        if gap < near:
            return True
    return False


@kernel
def _keep_apart(
    poses: Array, scores: Array, order: Array, x: float, y: float, size: float, most: int, least: float
) -> int:
    kept = 0
    for k in order:
        if kept == most or scores[k] < least:
            break
        if not _is_near(poses[k], poses, order[:kept], x, y, size):
            order[kept] = k
            kept += 1
    return kept
