"""Rough poses of a board from the four-sided shapes in a frame, for a board with too few keypoints."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

import cv2
import numpy as np

from vision.camera.arrays import Array, corners_of, limit_area, scaling
from vision.camera.view import Reference
from vision.masks import edge_masks

_FRAME_PIXELS = 150_000
_SMALLEST = 0.03
"""Of the frame's area."""
_THUMBNAIL = (48, 48)
_ALIKE = 0.4
_MOST = 3
_MOST_PIECES = 5


def sheet_homographies(reference: Reference, frame: Array) -> list[Array]:
    """Return homographies that lay the board on the shapes that look most like it, the likeliest first."""
    small, to_small = limit_area(frame, _FRAME_PIXELS)
    small = cv2.GaussianBlur(small, (0, 0), 0.8)
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
    board = _detail(reference.grey(40_000)[0])
    fine = _THUMBNAIL[0] * 3, _THUMBNAIL[1] * 3
    square, ranked = corners_of(fine).astype(np.float32), []
    for quad in _quadrilaterals(small, grey):
        straight = cv2.warpPerspective(grey, cv2.getPerspectiveTransform(quad, square), fine)
        shown = _detail(straight)
        # The board may lie any way round, and the camera may mirror it.
        for picture, corners, handicap in ((shown, quad, 0), (shown.T, quad[[0, 3, 2, 1]], 0.01)):
            for turns in range(4):
                likeness = float((np.rot90(picture, turns) * board).sum()) - handicap
                ranked.append((likeness, np.roll(corners, -turns, axis=0)))
    ranked.sort(key=lambda pair: -pair[0])
    return [
        np.linalg.inv(to_small) @ cv2.getPerspectiveTransform(square, corners) @ scaling(reference.size, fine)
        for likeness, corners in ranked[:_MOST]
        if likeness > _ALIKE
    ]


def _quadrilaterals(frame: Array, grey: Array) -> list[Array]:
    """Return the distinct four-sided hulls of the frame's regions, each clockwise."""
    found: list[Array] = []
    for mask in _regions(frame, grey):
        for hull in _hulls(mask):
            quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
            area = cv2.contourArea(quad, oriented=True) if len(quad) == 4 else 0
            if not _SMALLEST * grey.size < abs(area) < cv2.contourArea(hull) / 0.9:
                continue
            quad = quad if area > 0 else quad[::-1].copy()
            if all(np.linalg.norm(quad[:, None] - other, axis=2).min(axis=1).max() > 3 for other in found):
                found.append(quad)
    return found


def _hulls(mask: Array) -> list[Array]:
    """Return the hulls of the largest regions, alone and in pairs, since a hand may cut a board in two."""
    contours = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    pieces = [each for each in contours if cv2.contourArea(each) > _SMALLEST * mask.size / 6]
    pieces = sorted(pieces, key=cv2.contourArea, reverse=True)[:_MOST_PIECES]
    hulls = (cv2.convexHull(np.vstack(pair)) for pair in combinations_with_replacement(pieces, 2))
    return [hull for hull in hulls if len(hull) >= 4]


def _regions(frame: Array, grey: Array) -> Iterator[Array]:
    """Yield masks in which the board may be a region or a hole: by its edges, and by its brightness."""
    yield from edge_masks(frame)
    unlined = cv2.medianBlur(grey, 7)
    darkest, lightest = np.percentile(unlined[::4, ::4], (2, 98))
    for level in np.linspace(darkest, lightest, 9)[1:-1]:
        yield (unlined > level).view(np.uint8)


def _detail(grey: Array) -> Array:
    """Return a thumbnail of length 1, without the slope of the light."""
    thumbnail = cv2.resize(grey, _THUMBNAIL, interpolation=cv2.INTER_AREA).astype(np.float32)
    # The rim is left out, since a rough outline takes in some of the table.
    thumbnail = thumbnail[2:-2, 2:-2]
    detail = cv2.GaussianBlur(thumbnail, (0, 0), 1) - cv2.GaussianBlur(thumbnail, (0, 0), 6)
    return np.asarray(detail / (np.linalg.norm(detail) + 1e-3))
