"""A card's edge directions, and Gauss-Newton steps that slide them onto a board's.

The steps are inverse compositional, after Baker and Matthews, "Lucas-Kanade 20 years on" (2004).
"""

import math

import cv2
import numpy as np

from vision.matching.backdrop import peel
from vision.matching.compute import Array, kernel
from vision.matching.directions import LONGEST, directions, sharp_view
from vision.matching.pyramid import Pyramid
from vision.matching.subject import Subject

_MARGIN = 6  # Pixels round a template, in which a pose has room to move.
_DAMPING = 0.01
_SETTLED = 0.003  # A step that adds less to the correlation is the last.
_NOISE = 0.002 * LONGEST**2  # So that a blank correlates with nothing.


class Outline:
    """The figure on a card, without its frame or plain ground; or else all of the card."""

    def __init__(self, subject: Subject) -> None:
        can_peel = subject.has_plain_border or subject.mask is not None
        layers = peel(subject.colour, subject.mask) if can_peel else []
        figures = [mask for mask, is_pierced in layers if not is_pierced]
        self._is_figure = bool(figures) or subject.mask is not None
        self._is_cut_out = self._is_figure and not figures
        if figures:
            mask = cv2.dilate(figures[-1], np.ones((3, 3), np.uint8))  # Peeling takes the rim off.
        else:
            mask = np.ones(subject.colour.shape[:2], np.uint8) if subject.mask is None else subject.mask
        self._colour, self._mask = Pyramid(subject.colour), mask * np.uint8(255)
        self._box = cv2.boundingRect(mask)

        matrix, field, counts = self.view(1)
        moments = cv2.moments((np.linalg.norm(field, axis=2) + 0.01) * counts)
        x, y, xx, xy, yy = (moments[key] / moments["m00"] for key in ("m10", "m01", "mu20", "mu11", "mu02"))
        narrow, wide = np.sqrt(np.linalg.eigvalsh([[xx, xy], [xy, yy]]) + 0.25)
        self.centre: Array = matrix @ (x, y, 1)
        self.radius = math.hypot(narrow, wide)
        """The root mean square distance of its edges from their centre."""
        self.size: float = self.radius * (2 * narrow * wide / self.radius**2) ** 0.3
        """The radius, but less for a thin figure, which needs finer pixels to show its shape."""

    def view(self, zoom: float) -> tuple[Array, Array, Array]:
        """Return the matrix from a view to the subject, the view's directions, and a mask of what counts."""
        left, top, width, height = self._box
        size = (int(width * zoom) + 2 * _MARGIN, int(height * zoom) + 2 * _MARGIN)
        matrix = np.array([[1, 0, left * zoom - _MARGIN], [0, 1, top * zoom - _MARGIN]]) / zoom
        picture = sharp_view(self._colour, matrix, *size)
        coverage = cv2.warpAffine(self._mask, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        if self._is_cut_out:  # Its silhouette is an edge, whatever ground it was painted on.
            picture = np.dstack([picture, coverage // 2])
        counts: Array = (coverage > coverage.max() // 4).astype(np.uint8)
        if self._is_figure:
            counts = cv2.dilate(counts, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        return matrix, directions(picture), counts


class OutlineTemplate:
    """One view of an outline, with all that the steps need worked out once."""

    def __init__(self, matrix: Array, field: Array, counts: Array, centre: Array, stiffness: float) -> None:
        """The first three are as from `Outline.view`. `stiffness` holds back stretching."""
        self.matrix, self.size, self._centre = matrix, counts.shape[::-1], centre.tolist()
        ys, xs = np.nonzero(counts) if counts.any() else np.nonzero(counts == 0)
        self.points = (matrix[:, :2] @ np.stack([xs, ys]) + matrix[:, 2:]).astype(np.float32)
        self.vectors = field[ys, xs]
        u, v = self.points - centre[:, None]
        gx, gy = (cv2.Sobel(field, -1, dx, 1 - dx, ksize=1)[ys, xs].T / (2 * matrix[0, 0]) for dx in (1, 0))
        # How the vectors change under shift (2), zoom, turn and stretch (2); and the vectors themselves.
        moves = (gx, gy, gx * u + gy * v, gy * u - gx * v, gx * u - gy * v, gx * v + gy * u)
        terms = np.stack([*moves, self.vectors.T])
        terms = (terms - terms.mean(axis=2, keepdims=True)).reshape(7, -1)
        norm = float(np.linalg.norm(terms[6])) + 1e-6
        self.detail = norm / LONGEST
        """About the square root of how many pixels lie on its edges."""
        changes, own = terms[:6] / norm, terms[6] / norm
        changes -= np.outer(changes @ own, own)
        hessian = changes @ changes.T
        shift, warp = hessian[0, 0] + hessian[1, 1], hessian[2, 2] + hessian[3, 3]
        hessian += np.diag(np.repeat([_DAMPING * shift, _DAMPING * warp, stiffness * warp], 2) + 1e-9)
        self._rows = np.vstack([np.linalg.inv(hessian) @ changes, own]).astype(np.float32)

    def align(self, field: Array, poses: Array, steps: int) -> Array:
        """Improve poses onto a field of signed bytes, in place, and return their correlations."""
        scores = np.full(len(poses), -1.0)
        x, y = self._centre
        _align(field.ravel(), field.shape[1], self.points, self._rows, x, y, poses, steps, scores)
        return scores


@kernel
def _align(
    field: Array,
    width: int,
    points: Array,
    rows: Array,
    centre_x: float,
    centre_y: float,
    poses: Array,
    steps: int,
    scores: Array,
) -> None:
    count, zero = points.shape[1], np.float32(0)
    last_x, last_y = np.float32((width - 1) * 0.999999), np.float32((len(field) / 2 / width - 1) * 0.999999)
    seen, shares = np.empty(2 * count, np.float32), np.empty((2, count), np.float32)
    starts, dots = np.empty(count, np.uint32), np.empty(7)
    for k in range(len(poses)):
        pose = poses[k]
        a, b, x, c, d, y = pose[0, 0], pose[0, 1], pose[0, 2], pose[1, 0], pose[1, 1], pose[1, 2]
        for _ in range(steps + 1):
            for i in range(count):
                u = np.float32(a) * points[0, i] + np.float32(b) * points[1, i] + np.float32(x)
                v = np.float32(c) * points[0, i] + np.float32(d) * points[1, i] + np.float32(y)
                u, v = min(max(u, zero), last_x), min(max(v, zero), last_y)
                left, top = np.int32(u), np.int32(v)
                shares[0, i], shares[1, i] = u - np.float32(left), v - np.float32(top)
                starts[i] = 2 * (top * width + left)
            first, second = seen[:count], seen[count:]
            for part in range(2):
                out, above, below = seen[part * count :], field[part:], field[part + 2 * width :]
                for i in range(count):
                    at, beside = np.uint64(starts[i]), np.uint64(starts[i] + 2)
                    p, q = np.float32(above[at]), np.float32(above[beside])
                    r, s = np.float32(below[at]), np.float32(below[beside])
                    upper, lower = p + shares[0, i] * (q - p), r + shares[0, i] * (s - r)
                    out[i] = upper + shares[1, i] * (lower - upper)
            turn = 2 * math.atan2(c - b, a + d)
            cos, sin = np.float32(math.cos(turn)), np.float32(math.sin(turn))
            first_sum = second_sum = squares = zero
            for i in range(count):
                p, q = first[i] * cos + second[i] * sin, second[i] * cos - first[i] * sin
                first[i], second[i] = p, q
                first_sum, second_sum, squares = first_sum + p, second_sum + q, squares + p * p + q * q
            spread = squares - (first_sum * first_sum + second_sum * second_sum) / count
            for j in range(7):
                dot = zero
                for i in range(2 * count):
                    dot += rows[j, i] * seen[i]
                dots[j] = dot / math.sqrt(abs(spread) + _NOISE * count)
            gain = dots[6] - scores[k]
            if gain > 0:
                scores[k] = dots[6]
                pose[0, 0], pose[0, 1], pose[0, 2], pose[1, 0], pose[1, 1], pose[1, 2] = a, b, x, c, d, y
            for j in range(6):
                dots[j] /= max(dots[6], 0.3)
            e, f, g, h = 1 + dots[2] + dots[4], dots[5] - dots[3], dots[5] + dots[3], 1 + dots[2] - dots[4]
            area = e * h - f * g
            if gain < _SETTLED or not 0.5 < area < 2:
                break
            x, y = x + a * centre_x + b * centre_y, y + c * centre_x + d * centre_y
            a, b = (a * h - b * g) / area, (b * e - a * f) / area
            c, d = (c * h - d * g) / area, (d * e - c * f) / area
            x -= a * (centre_x + dots[0]) + b * (centre_y + dots[1])
            y -= c * (centre_x + dots[0]) + d * (centre_y + dots[1])
