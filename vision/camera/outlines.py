"""Four-sided shapes in a frame: the places where a card may lie."""

import cv2
import numpy as np

from vision.camera.arrays import Array

_SMALLEST = 1200
"""In pixels. A card smaller than this could not be read."""


def find_quadrilaterals(frame: Array) -> list[Array]:
    """The corners, clockwise, of each closed edge or bright patch that has four straight sides."""
    smooth = cv2.GaussianBlur(frame, (5, 5), 1)
    white = max(float(np.percentile(smooth[::8, ::8], 99)), 24)
    edges = cv2.dilate(cv2.Canny(smooth, 0.15 * white, 0.45 * white), np.ones((2, 2), np.uint8))
    red, green, blue = cv2.split(smooth)
    whiteness = cv2.min(cv2.min(red, green), blue)
    layers = [edges] + [cv2.inRange(whiteness, (share * white,), (255,)) for share in (0.4, 0.55, 0.72)]
    found: list[Array] = []
    for layer in layers:
        for outline in cv2.findContours(layer, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            quad = as_quadrilateral(outline) if len(outline) >= 4 else None
            if quad is not None and not any(_coincide(quad, other) for other in found):
                found.append(quad)
    return found


def as_quadrilateral(outline: Array) -> Array | None:
    if (area := cv2.contourArea(outline)) < _SMALLEST / 2:
        return None
    hull = cv2.convexHull(outline)
    hull_area = cv2.contourArea(hull)
    # A thumb or a picture may bite into the shape; its hull is still the card's.
    if len(hull) < 4 or hull_area < _SMALLEST or area < 0.5 * hull_area:
        return None
    quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    sides = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
    if len(quad) != 4 or hull_area < 0.9 * cv2.contourArea(quad) or sides.max() > 3.5 * sides.min():
        return None
    return quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1].copy()


def _coincide(first: Array, second: Array) -> bool:
    gaps = np.linalg.norm(first[:, None] - second[None], axis=2).min(axis=1)
    return bool(gaps.max() < 0.04 * np.sqrt(cv2.contourArea(first)))
