"""Light and dark spots in views of a picture, each described by the patch round it, turned to face one way.

Spots are extrema of a difference of Gaussians (Lowe, "Distinctive image features from scale-invariant
keypoints", 2004). A patch faces its intensity centroid (Rosin, "Measuring corner properties", 1999).
"""

import math

import cv2
import numpy as np

from vision.matching.compute import Array, helper, kernel
from vision.matching.pyramid import PackedPyramid, level_for, sample

LENGTH = 32
UNIT = 200  # A descriptor's norm: its entries then fill a signed byte.
MARGIN = 4  # Round a view, in its pixels. Blurring wraps from one row to the next, and spoils only this.
_RINGS = ((2.5, 6), (5.0, 11), (7.5, 15))
_ANGLES = np.concatenate([(np.arange(n) + 0.5 * k) * 2 * np.pi / n for k, (_, n) in enumerate(_RINGS)])
_RADII = np.concatenate([np.full(n, radius) for radius, n in _RINGS])
_OUT_X, _OUT_Y = np.cos(_ANGLES).astype(np.float32), np.sin(_ANGLES).astype(np.float32)
_PATCH_X, _PATCH_Y = (_RADII * _OUT_X).astype(np.float32), (_RADII * _OUT_Y).astype(np.float32)
_TAPS = np.array([cv2.getGaussianKernel(9, sigma).ravel()[4:] for sigma in (1.2, 1.6)], np.float32)
_NO_MASK = np.empty((0, 0), np.uint8)


def spots(
    picture: PackedPyramid,
    views: Array,
    faintest: float,
    most: int,
    *,
    least_room: float = -1.0,
    turns: tuple[float, ...] = (0.0,),
    mask: Array | None = None,
) -> tuple[Array, Array]:
    """The frames and descriptors of the `most` strongest spots in each view, at each of the turns (radians).

    A view is a row of width, height, and the 2 x 3 matrix from its pixels to the picture's. A frame is the
    2 x 3 matrix from a patch's own pixels to the picture's. Spots are weakened near the edge of the picture
    or of `mask`, and dropped within `least_room` pixels of the picture's, unless that is negative.
    """
    room = int((views[:, 0] * (views[:, 1] + 2 * MARGIN)).max(initial=0)) + 64
    planes, words = np.empty((4, room), np.float32), np.empty(room, np.uint32)
    planes[:, :MARGIN] = 0  # The blurs read these few cells before any is written.
    points = np.empty((room // 4, 3), np.float32)
    frames = np.empty((len(views) * min(most, len(points)) * len(turns), 2, 3), np.float32)
    descriptors = np.empty((len(frames), LENGTH), np.int8)
    facings = np.array([(math.cos(turn), math.sin(turn)) for turn in turns], np.float32)
    limits = (faintest, most, least_room, _NO_MASK if mask is None else mask, facings)
    count = _spots(picture.pixels, picture.layout, views, *limits, planes, words, points, frames, descriptors)
    return frames[:count], descriptors[:count]


@kernel
def _spots(
    pixels: Array,
    layout: Array,
    views: Array,
    faintest: float,
    most: int,
    least_room: float,
    mask: Array,
    facings: Array,
    planes: Array,
    words: Array,
    points: Array,
    frames: Array,
    descriptors: Array,
) -> int:
    total = 0
    xs, ys, smooth, response = planes[0], planes[1], planes[2], planes[3]
    for number in range(len(views)):
        view = views[number]
        width, height = int(view[0]), int(view[1])
        level = level_for(layout, 1.74 * abs(view[2] * view[6] - view[3] * view[5]))
        _grid(view, 1 / (1 << level), xs, ys)
        sample(pixels, layout, level, xs, ys, words, response, width * (height + 2 * MARGIN))
        _smooth_and_differ(response, xs, ys, smooth, width, height)
        count = _extrema(response, width, height, np.float32(faintest), words, points)
        if least_room >= 0:
            _weigh(points, count, view, layout, least_room, mask)
        for k in range(min(count, most)):
            if least_room >= 0 and _bring_strongest(points, k, count) <= 0:
                break
            for turn in range(len(facings)):
                x, y = points[k, 0], points[k, 1]
                cos, sin = _describe(smooth, width, height, x, y, facings[turn], planes, descriptors[total])
                for i in range(2):
                    across, down = view[2 + 3 * i], view[3 + 3 * i]
                    frames[total, i, 0] = across * cos + down * sin
                    frames[total, i, 1] = down * cos - across * sin
                    frames[total, i, 2] = across * x + down * y + view[4 + 3 * i]
                total += 1
    return total


@helper
def _grid(view: Array, shrink: float, xs: Array, ys: Array) -> None:
    """Where the view's pixels lie, with MARGIN more rows above and below for the first blur to use up."""
    width = int(view[0])
    a, c = np.float32(view[2] * shrink), np.float32(view[5] * shrink)
    for row in range(int(view[1]) + 2 * MARGIN):
        left = np.float32((view[3] * (row - MARGIN) + view[4]) * shrink)
        top = np.float32((view[6] * (row - MARGIN) + view[7]) * shrink)
        for x in range(width):
            at = np.uint64(row * width + x)
            xs[at], ys[at] = left + a * np.float32(np.int32(x)), top + c * np.float32(np.int32(x))


@helper
def _smear(source: Array, stride: int, taps: Array, out: Array, first: int, count: int) -> None:
    """Nine taps along one direction of a flat picture, from the start of `source` to `out[first:]`."""
    s, t0, t1, t2, t3, t4 = np.uint64(stride), taps[0], taps[1], taps[2], taps[3], taps[4]
    s2 = s + s
    s4, shift = s2 + s2, np.uint64(first)
    for i in range(np.uint64(max(count, 0))):
        at = i + s4
        near = (
            t0 * source[at]
            + t1 * (source[at - s] + source[at + s])
            + t2 * (source[at - s2] + source[at + s2])
        )
        out[i + shift] = (
            near + t3 * (source[i + s] + source[at + s2 + s]) + t4 * (source[i] + source[at + s4])
        )


@helper
def _smooth_and_differ(
    picture: Array, first: Array, second: Array, smooth: Array, width: int, height: int
) -> None:
    """Blur into `smooth`, and leave the difference of that and a wider blur in `picture`."""
    size = width * height
    for step in range(2):
        source, out = (smooth, second) if step else (picture, smooth)
        _smear(source, width, _TAPS[step], first, 4 + 4 * width * step, size - 8 * width * step)
        _smear(first, 1, _TAPS[step], out, 0, size)
    for i in range(size):
        picture[i] = smooth[i] - second[i]


@helper
def _extrema(
    response: Array, width: int, height: int, faintest: np.float32, flags: Array, found: Array
) -> int:
    """Fill in rows of (x, y, strength), inside the margin."""
    one, row = np.uint64(1), np.uint64(width)
    first, last = np.uint64((MARGIN + 1) * width), np.uint64(max(height - MARGIN - 1, 0) * width)
    for i in range(first, last):  # Free of branches, so that it is vectorised.
        a, b, c, d = response[i - row - one], response[i - row], response[i - row + one], response[i - one]
        e, f, g, h = response[i + one], response[i + row - one], response[i + row], response[i + row + one]
        v = response[i]
        peak = (v > a) & (v > b) & (v > c) & (v > d) & (v >= e) & (v >= f) & (v >= g) & (v >= h)
        pit = (v < a) & (v < b) & (v < c) & (v < d) & (v <= e) & (v <= f) & (v <= g) & (v <= h)
        flags[i] = (peak & (v > faintest)) | (pit & (v < -faintest))
    listed = np.uint64(0)
    for i in range(first, last):
        flags[listed], listed = i, listed + flags[i]
    count = 0
    for k in range(listed):
        at = np.uint64(flags[k])
        y, x = at // row, at % row
        xx = response[at - one] + response[at + one] - 2 * response[at]
        yy = response[at - row] + response[at + row] - 2 * response[at]
        xy = (
            response[at + row + one]
            - response[at + row - one]
            - response[at - row + one]
            + response[at - row - one]
        ) / 4
        determinant = xx * yy - xy * xy
        is_on_ridge = determinant * 30 <= (xx + yy) * (xx + yy)  # There a spot slides.
        if is_on_ridge or x <= MARGIN or x >= width - MARGIN - 1 or count == len(found):
            continue
        gx, gy = (response[at + one] - response[at - one]) / 2, (response[at + row] - response[at - row]) / 2
        found[count, 0] = x + min(max((xy * gy - yy * gx) / determinant, -1.0), 1.0)
        found[count, 1] = y + min(max((xy * gx - xx * gy) / determinant, -1.0), 1.0)
        found[count, 2] = math.sqrt(determinant)
        count += 1
    return count


@helper
def _weigh(points: Array, count: int, view: Array, layout: Array, least_room: float, mask: Array) -> None:
    """Prefer patches that hold little of the unknown ground beyond the picture or the mask."""
    height, width = layout[0, 1], layout[0, 2]
    step = math.sqrt(abs(view[2] * view[6] - view[3] * view[5]))
    for k in range(count):
        x = view[2] * points[k, 0] + view[3] * points[k, 1] + view[4]
        y = view[5] * points[k, 0] + view[6] * points[k, 1] + view[7]
        room = min(min(x + 1, width - x), min(y + 1, height - y)) / step - least_room
        weight = 0.0 if room < 0 else min(1.0, (room + 1) / 4)
        if len(mask) and weight:
            inside = 0.0
            for i in range(LENGTH):
                u, v = int(x + 0.75 * step * _PATCH_X[i] + 0.5), int(y + 0.75 * step * _PATCH_Y[i] + 0.5)
                inside += mask[v, u] / LENGTH if 0 <= u < width and 0 <= v < height else 0.0
            weight *= inside * inside * inside
        points[k, 2] *= weight


@helper
def _bring_strongest(points: Array, first: int, count: int) -> float:
    best = first
    for k in range(first, count):
        if points[k, 2] > points[best, 2]:
            best = k
    for i in range(3):
        points[first, i], points[best, i] = points[best, i], points[first, i]
    return float(points[first, 2])


@helper
def _describe(
    smooth: Array,
    width: int,
    height: int,
    px: float,
    py: float,
    turn: Array,
    planes: Array,
    descriptor: Array,
) -> tuple[np.float32, np.float32]:
    """Fill in the descriptor, and return the cosine and sine of the patch's facing."""
    patch, one, row = planes[0], np.uint64(1), np.uint64(width)
    low, right, bottom = (
        np.float32(MARGIN),
        np.float32(width - MARGIN - 1.01),
        np.float32(height - MARGIN - 1.01),
    )
    c, s = np.float32(1), np.float32(0)
    for is_facing_known in range(2):
        total = towards_x = towards_y = squares = np.float32(0)
        for i in range(len(descriptor)):
            x = min(max(px + c * _PATCH_X[i] - s * _PATCH_Y[i], low), right)
            y = min(max(py + s * _PATCH_X[i] + c * _PATCH_Y[i], low), bottom)
            left, top = np.int32(x), np.int32(y)
            across, down = x - np.float32(left), y - np.float32(top)
            at = np.uint64(top * width + left)
            upper = smooth[at] + across * (smooth[at + one] - smooth[at])
            lower = smooth[at + row] + across * (smooth[at + row + one] - smooth[at + row])
            patch[i] = value = upper + down * (lower - upper) - np.float32(128)
            total += value
            squares += value * value
            towards_x += value * _OUT_X[i]
            towards_y += value * _OUT_Y[i]
        if not is_facing_known:
            norm = np.float32(math.sqrt(towards_x * towards_x + towards_y * towards_y))
            c, s = (towards_x / norm, towards_y / norm) if norm > 1e-3 else (c, s)
            c, s = c * turn[0] - s * turn[1], s * turn[0] + c * turn[1]
    mean = total / np.float32(LENGTH)
    gain = np.float32(UNIT / math.sqrt(abs(squares - total * mean) + 0.1))
    for i in range(len(descriptor)):
        descriptor[i] = np.int32(min(max((patch[i] - mean) * gain, np.float32(-127)), np.float32(127)))
    return c, s
