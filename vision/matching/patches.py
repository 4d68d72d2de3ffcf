"""Poses from patches of one colour: a cut-out's outline changes with its ground, but its fills do not.

Patches are compared by their second moments (Hu, "Visual pattern recognition by moment invariants", 1962).
"""

import cv2
import numpy as np

from vision.matching.compute import Array, kernel
from vision.matching.scope import Range
from vision.matching.subject import Subject

Colour = tuple[float, ...]
_MOST_COLOURS = 3
_LIKEST = 20
_PATCHES_PER_COLOUR = 2
_SMALLEST_PATCH = 20
_INK = 45  # Outlines this dark join up all over a board.
_HALF_TURN = np.array([0, np.pi, 0.2, np.pi + 0.2, -0.2, np.pi - 0.2])
_ALL_ROUND = np.arange(16) * np.pi / 8


def fill_colours(subject: Subject) -> list[Colour]:
    """The colours that cover most of the subject."""
    colour = subject.colour
    change = cv2.morphologyEx(colour, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    flat = (change < 40) & (colour.max(axis=2) > _INK)
    pixels = colour[flat if subject.mask is None else flat & (subject.mask > 0)].astype(np.int32)
    colours: list[Colour] = []
    while len(colours) < _MOST_COLOURS and len(pixels) > 0.03 * subject.size**2:
        cells = (pixels // 32) @ (64, 8, 1)
        colours.append(tuple(np.median(pixels[cells == np.bincount(cells).argmax()], axis=0).tolist()))
        pixels = pixels[np.abs(pixels - colours[-1]).max(axis=1) > 32]
    return colours


def patches_of(picture: Array, colour: Colour, mask: Array | None = None) -> Array:
    """The connected patches of about this colour, as rows that describe their place and shape."""
    tolerance = min(48.0, 0.4 * max(colour))
    alike = cv2.inRange(picture, np.subtract(colour, tolerance), np.add(colour, tolerance))
    return _shapes(alike if mask is None else alike * mask)


def propose_by_patches(their_patches: Array, subject: Subject, colour: Colour, scales: Range) -> Array:
    """Lay the subject's largest patches of a colour on the board's patches most like each in shape."""
    our_patches = patches_of(subject.colour, colour, subject.mask)
    poses = [np.empty((0, 2, 3))]
    for _, x, y, radius, axis, length, fill in our_patches[
        np.argsort(-our_patches[:, 0])[:_PATCHES_PER_COLOUR]
    ]:
        zooms = their_patches[:, 3] / radius
        fitting = their_patches[(zooms > 0.8 * scales[0]) & (zooms < 1.2 * scales[1])]
        unlikeness = np.abs(fitting[:, 5] - length) + np.abs(fitting[:, 6] - fill) + 1 / fitting[:, 3]
        alike = fitting[np.argsort(unlikeness)[:_LIKEST]]
        turns = _HALF_TURN if length > 0.35 else _ALL_ROUND
        turned = (alike[:, 3, None] / radius * np.exp(1j * (alike[:, 4, None] - axis + turns))).ravel()
        shifts = np.repeat(alike[:, 1] + 1j * alike[:, 2], len(turns)) - turned * complex(x, y)
        rows = (turned.real, -turned.imag, shifts.real, turned.imag, turned.real, shifts.imag)
        poses.append(np.column_stack(rows).reshape(-1, 2, 3))
    return np.concatenate(poses)


def _shapes(mask: Array) -> Array:
    """Rows of area, x, y, radius, long axis (radians), log of length over width, and log of solidity."""
    count, labels = cv2.connectedComponents(mask, connectivity=4)
    sums = np.zeros((count, 6))
    _sum_moments(labels, sums)
    sums = sums[sums[:, 0] >= _SMALLEST_PATCH]
    area, (x, y, xx, xy, yy) = sums[:, 0], sums[:, 1:].T / sums[:, 0]
    xx, xy, yy = xx - x * x + 0.25, xy - x * y, yy - y * y + 0.25
    spread, skew = xx + yy, np.hypot(xx - yy, 2 * xy)
    length = 0.5 * np.log((spread + skew) / (spread - skew))
    fill = np.log(area / np.sqrt(xx * yy - xy * xy))
    return np.column_stack([area, x, y, np.sqrt(spread), 0.5 * np.arctan2(2 * xy, xx - yy), length, fill])


@kernel
def _sum_moments(labels: Array, sums: Array) -> None:
    for y in range(labels.shape[0]):
        row = labels[y]
        for x in range(len(row)):
            if row[x]:
                label = row[x]
                sums[label, 0] += 1
                sums[label, 1] += x
                sums[label, 2] += y
                sums[label, 3] += x * x
                sums[label, 4] += x * y
                sums[label, 5] += y * y
