"""Where a subject lies pixel for pixel. An icon has too few pixels for any other way to be sure of it.

Places are struck off at their first wrong pixel (Barnea and Silverman, "A class of algorithms for fast
digital image registration", 1972).
"""

import math

import cv2
import numpy as np

from vision.matching.compute import Array
from vision.matching.subject import Subject
from vision.matching.thresholds import FEWEST_ODD_PIXELS, MOST_INEXACT, ODD_PIXEL, SAME_PIXEL

_MOST_DRIFT = 0.05
_DENSE_PROBES, _MOST_PROBES = 4, 200


def exact_poses(grey: Array, subject: Subject) -> Array:
    ours = subject.grey.level(0)
    rows, columns = np.subtract(grey.shape, ours.shape) + 1
    if min(rows, columns) < 1 or subject.reduction > 1:
        return np.empty((0, 2, 3))
    ys, xs = np.nonzero(np.ones_like(ours) if subject.mask is None else subject.mask)
    # By turns from the dark end and the light, since those rule out the most.
    order = np.argsort(ours[ys, xs], kind="stable")[:: len(ys) // _MOST_PROBES + 1]
    order = np.column_stack([order, order[::-1]]).ravel()[: len(order)]
    probes = list(zip(ys[order].tolist(), xs[order].tolist(), ours[ys, xs][order].tolist(), strict=True))
    alive = np.full((rows, columns), 255, np.uint8)
    for y, x, value in probes[:_DENSE_PROBES]:
        shifted = grey[y : y + rows, x : x + columns]
        cv2.bitwise_and(alive, cv2.inRange(shifted, (value - SAME_PIXEL,), (value + SAME_PIXEL,)), alive)
    top, left = np.divmod(np.flatnonzero(alive > 0), columns)
    for y, x, value in probes[_DENSE_PROBES:]:
        if len(top):
            fits = np.abs(grey[top + y, left + x].astype(np.int16) - value) <= SAME_PIXEL
            top, left = top[fits], left[fits]
    poses = np.tile(np.eye(2, 3), (len(top), 1, 1))
    poses[:, 0, 2], poses[:, 1, 2] = left, top
    return poses


def snap_to_pixels(board: Array, subject: Subject, pose: Array) -> tuple[Array, Array] | None:
    """Make the pose exact if the place has nearly all of the card's very pixels.

    If a few inner ones are not the card's, return their mask and its matrix to the board. On a screenshot
    this tells a 6 from an 8, or one word in a whole window, which no coarser grid can.
    """
    card, zoom = subject.card, subject.reduction
    (a, b, x), (c, d, y) = pose.tolist()
    if subject.mask is not None or abs(a - zoom) + abs(b) + abs(c) + abs(d - zoom) > _MOST_DRIFT * zoom:
        return None
    (height, width), (u, v) = card.shape[:2], subject.card_centre
    x, y = a * u + b * v + x - (width - 1) / 2, c * u + d * v + y - (height - 1) / 2
    crops = {
        (left, top): board[top : top + height, left : left + width]
        for left in (math.floor(x), math.ceil(x))
        for top in (math.floor(y), math.ceil(y))
        if 0 <= left <= board.shape[1] - width and 0 <= top <= board.shape[0] - height
    }
    if not crops:
        return None
    left, top = min(crops, key=lambda corner: cv2.norm(crops[corner], card, cv2.NORM_L1))
    gaps = cv2.absdiff(crops[left, top], card)
    if np.count_nonzero(gaps > SAME_PIXEL) > MOST_INEXACT * gaps.size:
        return None
    u, v = subject.from_card(0, 0)
    pose[:] = (zoom, 0, left - zoom * u), (0, zoom, top - zoom * v)
    odd = 255 - cv2.inRange(gaps, (0, 0, 0), (ODD_PIXEL,) * 3)
    if np.count_nonzero(odd) < FEWEST_ODD_PIXELS or odd[[0, -1]].any() or odd[:, [0, -1]].any():
        return None
    return cv2.dilate(odd, np.ones((5, 5), np.uint8)), np.array([[1.0, 0, left], [0, 1, top]])
