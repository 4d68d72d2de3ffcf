"""Four-cornered outlines in a photograph, and how they look from straight above.

A placement is the homography from a card or board to the frame.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.camera.arrays import Array, Size, project, scaling

Quad = Array
"""Four corners in float32, clockwise on the screen."""


def rectangle(width: float, height: float) -> Quad:
    """The outer edge of a picture of that size."""
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5


def side_lengths(quad: Array) -> Array:
    return np.asarray(np.linalg.norm(np.roll(quad, -1, axis=-2) - quad, axis=-1), np.float64)


def enlarged(quad: Quad, factor: float) -> Quad:
    """The outline of a larger rectangle round the same middle, in the same perspective."""
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
    return project(cv2.getPerspectiveTransform(square, quad), square * factor).astype(np.float32)


def overlap(first: Quad, second: Quad) -> float:
    """The area that two outlines share."""
    if (first.min(axis=0) > second.max(axis=0)).any() or (second.min(axis=0) > first.max(axis=0)).any():
        return 0.0
    return float(cv2.intersectConvexConvex(first, second)[0])


def unwarped(photo: Array, quad: Quad, width: int, height: int) -> Array:
    """What lies inside the outline, as an upright picture of that size and of the photograph's type."""
    fineness = max(1, round(float(side_lengths(quad).sum()) / (2 * (width + height))))
    placed = cv2.getPerspectiveTransform(rectangle(width, height), quad)
    return straightened(photo, placed, (width, height), fineness).astype(photo.dtype)


def straightened(frame: Array, placed: Array, size: Size, fineness: int = 3) -> Array:
    """In float32. It is sampled `fineness` times finer and averaged, or a near card would alias."""
    fine = size[0] * fineness, size[1] * fineness
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpPerspective(
        frame, placed @ scaling(fine, size), fine, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.resize(warped, size, interpolation=cv2.INTER_AREA).astype(np.float32)


def lined_up(
    template: Array, seen: Array, start: Array, steps: int, blur: int, mask: Array | None = None
) -> tuple[float, Array] | None:
    """The correlation, and the homography from `template` to `seen` (ECC: Evangelidis and Psarakis, 2008)."""
    until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, steps, 1e-3
    warp = start.astype(np.float32)
    try:
        return cv2.findTransformECC(template, seen, warp, cv2.MOTION_HOMOGRAPHY, until, mask, blur)  # type: ignore[arg-type]
    except cv2.error:  # how ECC says that nothing lines up
        return None


def lies_on(quad: Array, cards: Iterable[Array]) -> bool:
    """Whether the middle of these corners is within those of any card."""
    centre = tuple(quad.mean(axis=0).tolist())
    return any(cv2.pointPolygonTest(card.astype(np.float32), centre, False) > 0 for card in cards)
