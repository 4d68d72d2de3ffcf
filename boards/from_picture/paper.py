"""Cutting an open book out of a photograph of a desk. It may curl, or run out of the frame."""

from collections.abc import Iterator

import cv2
import numpy as np

from boards.importing.board_reader import MAX_SCAN_SIDE, View, curved_page_in, has_paper_rim, page_in
from vision.camera.arrays import Array, disc, inside, limit_side, resized, scaling, size_of
from vision.cards.straightening import homography_onto, side_lengths, straighten
from vision.loading import Pixels

_SIDE = 240
_DARK = 0.42
"""As a share of the paper's brightness."""
_WOOD = ((3, 50, 0), (21, 255, 255))
_SHARES = (0.2, 0.88)
_MOSTLY = 0.8
_AGREED, _LEAST_SLANT = 0.1, 5


def cut_to_paper(photo: Pixels) -> tuple[Pixels, Array]:
    """Return the part of a photograph that the paper fills, and its mask. In doubt, all is paper."""
    return _cut(photo)[:2]


def views_of(photo: Pixels) -> Iterator[View]:
    """Yield what may be the whole page in a picture: cut out in several ways, or as it is."""
    if view := page_in(photo):
        yield view
    small = limit_side(photo, MAX_SCAN_SIDE)
    to_photo = scaling(size_of(small), size_of(photo))
    pixels, _, to_small = _cut(small)
    # Tinted paper that fills the picture can be taken for a wooden desk.
    if pixels is not small and not has_paper_rim(photo):
        yield View(pixels, to_photo @ to_small, size_of(photo))
    yield View(small, to_photo, size_of(photo))
    if view := curved_page_in(photo):
        yield view


def _cut(photo: Pixels) -> tuple[Pixels, Array, Array]:
    """Return the paper's part of the photograph, its mask, and the homography back."""
    hull = _outline(photo)
    if hull is None:
        return photo, np.full(photo.shape[:2], 255, np.uint8), np.eye(3)
    mask = cv2.fillConvexPoly(np.zeros(photo.shape[:2], np.uint8), hull.astype(np.int32), 255)
    quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    # Where the frame cuts the paper, the frame's edge would be taken for the paper's.
    if _is_one_sheet(quad, hull) and inside(quad, size_of(photo), 0.01 * max(photo.shape)).all():
        quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
        quad = np.roll(quad, -int(quad.sum(axis=1).argmin()), axis=0)
        size = side_lengths(quad).reshape(2, 2).mean(axis=0).astype(int).tolist()
        return straighten(photo, quad, *size), straighten(mask, quad, *size), homography_onto(quad, *size)
    turn = cv2.getRotationMatrix2D((0, 0), _slant(photo, mask), 1)
    left, top, width, height = cv2.boundingRect(cv2.transform(hull, turn))
    turn[:, 2] -= left, top
    paper = cv2.mean(photo, mask)[:3]
    upright = cv2.warpAffine(photo, turn, (width, height), flags=cv2.INTER_CUBIC, borderValue=paper)
    back = np.linalg.inv(np.vstack([turn, (0, 0, 1)]))
    return np.asarray(upright, np.uint8), cv2.warpAffine(mask, turn, (width, height)), back


def _slant(photo: Pixels, mask: Array) -> float:
    """Return the degrees clockwise, up to 45, at which the edges and print lie, or 0 if they disagree."""
    small = resized(photo, _SIDE / max(size_of(photo)))[0]
    grey = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), (0, 0), 1.5)
    slopes = cv2.Scharr(grey, cv2.CV_32F, 1, 0) + 1j * cv2.Scharr(grey, cv2.CV_32F, 0, 1)
    slopes = slopes[cv2.resize(mask, size_of(small)) > 0]
    # Times four, edges at right angles have one direction.
    mean = np.average(np.exp(4j * np.angle(slopes)), weights=np.abs(slopes) + 1e-6)
    degrees = float(np.angle(mean, deg=True)) / 4
    return degrees if abs(mean) > _AGREED and abs(degrees) > _LEAST_SLANT else 0.0


def _outline(photo: Pixels) -> Array | None:
    """Return the page's outline, or None. A page is one compact pale patch on a wooden or dark desk."""
    small = resized(photo, _SIDE / max(size_of(photo)))[0]
    hsv = cv2.cvtColor(cv2.medianBlur(small, 5), cv2.COLOR_RGB2HSV)
    is_dark = hsv[..., 2] < _DARK * np.percentile(hsv[..., 2], 90)
    is_desk = is_dark | (cv2.inRange(hsv, *map(np.array, _WOOD)) > 0)
    pale = cv2.morphologyEx((~is_desk).astype(np.uint8), cv2.MORPH_OPEN, disc(9))
    patch = max(
        cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0],
        key=cv2.contourArea,
        default=None,
    )
    if patch is None or len(hull := cv2.convexHull(patch)) < 4:
        return None
    is_inside = cv2.fillConvexPoly(np.zeros_like(pale), hull, 1) > 0
    if not _SHARES[0] < is_inside.mean() < _SHARES[1] or is_desk[~is_inside].mean() < _MOSTLY:
        return None
    if cv2.contourArea(patch) < 0.72 * cv2.contourArea(hull):
        return None
    return np.asarray((hull + 0.5) * (photo.shape[1] / small.shape[1]) - 0.5, np.float32)


def _is_one_sheet(quad: Array, hull: Array) -> bool:
    if len(quad) < 4 or cv2.contourArea(hull) < 0.94 * cv2.contourArea(quad):
        return False
    ways = (np.roll(quad, -1, axis=0) - quad) / side_lengths(quad)[:, None]
    return bool(np.abs((ways * np.roll(ways, 1, axis=0)).sum(axis=1)).max() < 0.3)
