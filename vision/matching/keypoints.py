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
_BATCH = 32  # Spots that are described together.
_NO_MASK = np.empty((0, 0), np.uint8)


def spots(
    picture: PackedPyramid,
    views: Array,
    faintest: float,
    most: int,
    *,
    border: int = MARGIN + 1,
    least_room: float = -1.0,
    mask: Array | None = None,
) -> tuple[Array, Array]:
    """Return the frames and descriptors of each view's `most` strongest spots.

    A view is a row of width, height, and the 2 x 3 matrix from its pixels to the picture's. A frame is the
    2 x 3 matrix from a patch's own pixels to the picture's. No spot lies in a view's `border`. Spots are
    weakened near the edge of the picture or of `mask`, and dropped within `least_room` pixels of the
    picture's, unless that is negative.
    """
    room = int(max([width * (height + 2 * MARGIN) for width, height in views[:, :2].tolist()], default=0))
    room = room // 8 * 8 + 72
    planes, words = np.empty((4, room), np.float32), np.empty(room + _BATCH * LENGTH, np.uint32)
    points, patches = np.empty((room // 4, 3), np.float32), np.empty((6, _BATCH * LENGTH), np.float32)
    frames = np.empty((len(views) * min(most, len(points)), 2, 3), np.float32)
    descriptors = np.empty((len(frames), LENGTH), np.int8)
    limits = (faintest, most, border, least_room, _NO_MASK if mask is None else mask)
    flags = planes[0].view(np.uint8)
    work = (planes, words, flags, flags.view(np.uint64), points, patches)
    count = _spots(picture.pixels, picture.layout, views, *limits, *work, frames, descriptors)
    return frames[:count], descriptors[:count]


@kernel
def _spots(
    pixels: Array,
    layout: Array,
    views: Array,
    faintest: float,
    most: int,
    border: int,
    least_room: float,
    mask: Array,
    planes: Array,
    words: Array,
    flags: Array,
    eights: Array,
    points: Array,
    patches: Array,
    frames: Array,
    descriptors: Array,
) -> int:
    total = 0
    xs, ys, smooth, response = planes[0], planes[1], planes[2], planes[3]
    for number in range(len(views)):
        view = views[number]
        width, height = int(view[0]), int(view[1])
        level = level_for(layout, 1.74 * abs(view[2] * view[6] - view[3] * view[5]))
        step = 1 << level
        if view[2] == view[6] == step and view[3] == view[5] == view[4] % step == view[7] % step == 0:
            _copy(pixels, layout, level, view, response)
        else:
            _grid(view, 1 / step, xs, ys)
            sample(pixels, layout, level, xs, ys, words, response, width * (height + 2 * MARGIN))
        _smooth_and_differ(response, xs, ys, smooth, width, height)
        listed = _extrema(response, width, height, border, np.float32(faintest), flags, eights, words)
        count = _refine(response, width, border, words, listed, points)
        if least_room >= 0:
            _weigh(points, count, view, layout, least_room, mask)
            count = _bring_strongest(points, count, most)
        count = min(count, most)
        for first in range(0, count, _BATCH):
            batch = min(_BATCH, count - first)
            for k in range(batch):  # Until they are described, the frames are in the view's pixels.
                spot = first + k
                frames[total + k, 0, 0], frames[total + k, 1, 0] = 1, 0
                frames[total + k, 0, 2], frames[total + k, 1, 2] = points[spot, 0], points[spot, 1]
            _describe(smooth, width, height, total, batch, words, patches, frames, descriptors)
            for k in range(total, total + batch):
                cos, sin, x, y = frames[k, 0, 0], frames[k, 1, 0], frames[k, 0, 2], frames[k, 1, 2]
                for i in range(2):
                    across, down = view[2 + 3 * i], view[3 + 3 * i]
                    frames[k, i, 0] = across * cos + down * sin
                    frames[k, i, 1] = down * cos - across * sin
                    frames[k, i, 2] = across * x + down * y + view[4 + 3 * i]
            total += batch
    return total


@helper
def _copy(pixels: Array, layout: Array, level: int, view: Array, out: Array) -> None:
    """Do what `_grid` and `sample` do, for a view whose pixels are those of the level."""
    start, rows, columns = layout[level, 0], layout[level, 1], layout[level, 2]
    width, left, top = int(view[0]), int(view[4]) >> level, (int(view[7]) >> level) - MARGIN
    first, last = min(max(-left, 0), width), max(min(columns - left, width), 0)
    for row in range(int(view[1]) + 2 * MARGIN):
        source, at = start + min(max(top + row, 0), rows - 1) * columns, row * width
        for x in range(first):
            out[np.uint64(at + x)] = pixels[np.uint64(source)]
        for x in range(first, last):
            out[np.uint64(at + x)] = pixels[np.uint64(source + left + x)]
        for x in range(last, width):
            out[np.uint64(at + x)] = pixels[np.uint64(source + columns - 1)]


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
    for i in range(4):  # These are read, but never written.
        first[i] = first[size + 4 + i] = 0
    for step in range(2):
        source, out = (smooth, second) if step else (picture, smooth)
        _smear(source, width, _TAPS[step], first, 4 + 4 * width * step, size - 8 * width * step)
        _smear(first, 1, _TAPS[step], out, 0, size)
    for i in range(size):
        picture[i] = smooth[i] - second[i]


@helper
def _extrema(
    response: Array,
    width: int,
    height: int,
    border: int,
    faintest: np.float32,
    flags: Array,
    eights: Array,
    places: Array,
) -> int:
    """List the places of the peaks and pits, and return their number. `eights` is `flags` in whole words.

    No loop has a branch, since none could be predicted.
    """
    one, row = np.uint64(1), np.uint64(width)
    first, size = np.uint64(border * width), np.uint64(max(height - 2 * border, 0) * width)
    eights[size >> np.uint64(3)] = 0
    for k in range(size):
        i = first + k
        a, b, c, d = response[i - row - one], response[i - row], response[i - row + one], response[i - one]
        e, f, g, h = response[i + one], response[i + row - one], response[i + row], response[i + row + one]
        v = response[i]
        peak = (v > a) & (v > b) & (v > c) & (v > d) & (v >= e) & (v >= f) & (v >= g) & (v >= h)
        pit = (v < a) & (v < b) & (v < c) & (v < d) & (v <= e) & (v <= f) & (v <= g) & (v <= h)
        flags[k] = (peak & (v > faintest)) | (pit & (v < -faintest))
    # The words that hold a flag are listed at the far end, where the list of places cannot catch up.
    end = word = np.uint64(len(places) - 1)
    for k in range((size >> np.uint64(3)) + one):
        places[word] = k
        word -= np.uint64(eights[k] != 0)
    listed = np.uint64(0)
    for k in range(end - word):
        start = np.uint64(8) * places[end - k]
        for byte in range(8):
            places[listed] = first + start + np.uint64(byte)
            listed += flags[start + np.uint64(byte)]
    return int(listed)


@helper
def _refine(response: Array, width: int, border: int, places: Array, listed: int, found: Array) -> int:
    """Fill in rows of (x, y, strength) to a fraction of a pixel, and return their number."""
    one, row, count = np.uint64(1), np.uint64(width), 0
    half, low, high = np.float32(0.5), np.float32(-1), np.float32(1)
    for k in range(listed):
        at = np.uint64(places[k])
        y, x = np.int32(at // row), np.int32(at % row)
        xx = response[at - one] + response[at + one] - response[at] - response[at]
        yy = response[at - row] + response[at + row] - response[at] - response[at]
        falling = response[at + row + one] + response[at - row - one]
        xy = (falling - response[at + row - one] - response[at - row + one]) * half * half
        determinant = xx * yy - xy * xy
        is_firm = determinant * np.float32(30) > (xx + yy) * (xx + yy)  # On a ridge, a spot slides.
        gx, gy = response[at + one] - response[at - one], response[at + row] - response[at - row]
        determinant = max(determinant, np.float32(1e-12))
        found[count, 0] = x + min(max((xy * gy - yy * gx) * half / determinant, low), high)
        found[count, 1] = y + min(max((xy * gx - xx * gy) * half / determinant, low), high)
        found[count, 2] = math.sqrt(determinant)
        count += int(is_firm & (x >= border) & (x < width - border) & (count < len(found) - 1))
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
def _bring_strongest(points: Array, count: int, most: int) -> int:
    """Move up to `most` points of some strength to the front, the strongest first. Return their number."""
    for first in range(min(count, most)):
        best, strength = first, np.float32(0)
        for k in range(first, count):
            if points[k, 2] > strength:
                best, strength = k, points[k, 2]
        if strength == 0:
            return first
        for i in range(3):
            points[first, i], points[best, i] = points[best, i], points[first, i]
    return min(count, most)


@helper
def _describe(
    smooth: Array,
    width: int,
    height: int,
    first: int,
    count: int,
    places: Array,
    patches: Array,
    frames: Array,
    descriptors: Array,
) -> None:
    """Fill in the descriptors of `count` frames from the `first`.

    A frame's first column is its facing, which is worked out here, and its last is its place.
    Fetching the samples is a loop of its own, because the loops round it can then be vectorised.
    """
    across, down, patch = patches[0], patches[1], patches[0]
    p, q, r, s = patches[2], patches[3], patches[4], patches[5]
    one, row, length = np.uint64(1), np.uint64(width), np.uint64(descriptors.shape[1])
    low, right, bottom = (
        np.float32(MARGIN),
        np.float32(width - MARGIN - 1.01),
        np.float32(height - MARGIN - 1.01),
    )
    for is_facing_known in range(2):
        for k in range(count):
            cos, sin, at = frames[first + k, 0, 0], frames[first + k, 1, 0], np.uint64(k) * length
            px, py = frames[first + k, 0, 2], frames[first + k, 1, 2]
            for i in range(length):
                x = min(max(px + cos * _PATCH_X[i] - sin * _PATCH_Y[i], low), right)
                y = min(max(py + sin * _PATCH_X[i] + cos * _PATCH_Y[i], low), bottom)
                left, top = np.int32(x), np.int32(y)
                across[at + i], down[at + i] = x - np.float32(left), y - np.float32(top)
                places[at + i] = top * width + left
        for i in range(count * LENGTH):
            at = np.uint64(places[i])
            p[i], q[i], r[i], s[i] = smooth[at], smooth[at + one], smooth[at + row], smooth[at + row + one]
        for i in range(count * LENGTH):
            upper, lower = p[i] + across[i] * (q[i] - p[i]), r[i] + across[i] * (s[i] - r[i])
            patch[i] = upper + down[i] * (lower - upper) - np.float32(128)
        for k in range(count):
            total = towards_x = towards_y = squares = np.float32(0)
            at, spot = np.uint64(k) * length, np.uint64(first + k)
            for i in range(length):
                value = patch[at + i]
                total, squares = total + value, squares + value * value
                towards_x, towards_y = towards_x + value * _OUT_X[i], towards_y + value * _OUT_Y[i]
            if is_facing_known:
                mean = total / np.float32(LENGTH)
                gain = np.float32(UNIT) / np.float32(math.sqrt(abs(squares - total * mean) + np.float32(0.1)))
                for i in range(length):
                    value = (patch[at + i] - mean) * gain
                    descriptors[spot, i] = np.int32(min(max(value, np.float32(-127)), np.float32(127)))
            else:
                norm = np.float32(math.sqrt(towards_x * towards_x + towards_y * towards_y))
                cos, sin = (
                    (towards_x / norm, towards_y / norm) if norm > 1e-3 else (np.float32(1), np.float32(0))
                )
                frames[spot, 0, 0] = cos
                frames[spot, 1, 0] = sin
