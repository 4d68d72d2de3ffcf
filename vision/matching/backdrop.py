"""Telling an illustration from the plain background or frame round it."""

import cv2
import numpy as np

from vision.matching.compute import Array

_MOST_LAYERS = 4  # A table, a white margin, a coloured frame, a plain ground.
_LEAST_PLAIN_SHARE = 0.6
_NOISY_PLAIN = 30
_MOST_TOUCHING = 0.1
_RIM = np.ones((3, 3), np.uint8)


def peel(colour: Array, mask: Array | None) -> list[tuple[Array, bool]]:
    """The mask that is left as each plain layer comes off, from the outside in, and if it is pierced."""
    masks: list[tuple[Array, bool]] = []
    if mask is not None and not _is_card_shaped(mask):
        return masks
    smooth = cv2.blur(colour, (3, 3))
    left = np.ones(colour.shape[:2], np.uint8) if mask is None else mask
    for _ in range(_MOST_LAYERS):
        inner = _erode(left, 1) if masks or mask is not None else left
        rim = inner > _erode(inner, 1)
        plain = _plain_colour(smooth[rim]) if rim.any() else None
        if plain is None:
            break
        shade, tolerance = plain
        alike = cv2.inRange(smooth, shade - tolerance, shade + tolerance)
        # Blurring loses thin lines.
        alike = cv2.bitwise_and(alike, cv2.inRange(colour, shade - 3 * tolerance, shade + 3 * tolerance))
        alike[inner == 0] = 255
        outside = np.pad(alike, 1, constant_values=255)
        cv2.floodFill(outside, None, (0, 0), (1,))
        rest = _main_parts((outside[1:-1, 1:-1] != 1).astype(np.uint8))
        if not 64 <= np.count_nonzero(rest) <= 0.97 * np.count_nonzero(inner):
            break
        masks.append((left := rest, False))
        if not _is_card_shaped(left):
            # Where the background's colour shows inside a figure, it may be paint or it may be a hole.
            pierced = rest * _erode((alike == 0).astype(np.uint8), 1)
            if 64 <= np.count_nonzero(pierced) < 0.9 * np.count_nonzero(rest):
                masks.append((pierced, True))
            break
    return masks


def runs_off(mask: Array) -> bool:
    """Whether what `peel` left meets the card's edge along more than a tightly cut figure would."""
    ring = np.concatenate([mask[1], mask[-2], mask[:, 1], mask[:, -2]])  # The outermost pixels are eroded.
    return bool(ring.mean() > _MOST_TOUCHING)


def _is_card_shaped(mask: Array) -> bool:
    """Only a rectangle can be a frame: a figure's own outline stays on."""
    outline = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    _, (width, height), _ = cv2.minAreaRect(outline)
    return cv2.contourArea(outline) > 0.92 * width * height


def border_is_plain(colour: Array) -> bool:
    step = max(colour.shape) // 32 + 1
    sides = (colour[0, ::step], colour[-1, ::step], colour[::step, 0], colour[::step, -1])
    border = np.concatenate(sides)
    greens = np.sort(border[:, 1])  # One channel rules most cards out, and is quicker.
    most = int(len(greens) * _LEAST_PLAIN_SHARE)
    is_possible = (greens[most:] - greens[: len(greens) - most]).min() <= 1.4 * _NOISY_PLAIN
    return bool(is_possible) and _plain_colour(border) is not None


def _plain_colour(pixels: Array) -> tuple[Array, float] | None:
    """The colour that most of these pixels share, and how far noise takes them from it."""
    middle = len(pixels) // 2
    shade = np.sort(pixels, axis=0, kind="stable")[middle].astype(np.float64)
    distances = np.abs(pixels - shade)
    distances = np.sort(np.maximum(np.maximum(distances[:, 0], distances[:, 1]), distances[:, 2]))
    if distances[int(len(pixels) * _LEAST_PLAIN_SHARE)] > _NOISY_PLAIN * 0.7:
        return None
    return shade, min(10 + 2.5 * float(distances[middle]), _NOISY_PLAIN)


def _erode(mask: Array, steps: int) -> Array:
    return cv2.erode(mask, _RIM, iterations=steps, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))


def _main_parts(mask: Array) -> Array:
    """Drop the rim that the background has bled into, and specks and printed numbers that lie apart."""
    mask = _erode(mask, 1)
    gap = max(mask.shape) // 24 * 2 + 1
    count, labels = cv2.connectedComponents(cv2.dilate(mask, np.ones((gap, gap), np.uint8)))
    areas = np.bincount(labels[mask > 0], minlength=count)
    return np.asarray(mask * (areas >= 0.2 * areas.max())[labels])
