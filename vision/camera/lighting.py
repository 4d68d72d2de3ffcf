"""Predicting how the known board looks in a frame, under that frame's light."""

import cv2
import numpy as np

from vision.camera.arrays import Array, size_of

_CELL = 4
"""Light is estimated on cells of this many pixels a side, where focus and noise hardly matter."""
_GLARE = 110
"""How much white light washes a print out."""


class LightModel:
    """Fits the board's drawing to the frames of one view. Shadows and glare are left for the network."""

    def __init__(self, drawing: Array) -> None:
        drawing = cv2.GaussianBlur(drawing, (0, 0), 0.6)
        self._fine_terms = _colour_terms(drawing.reshape(-1, 3).astype(np.float32))
        self._cells = _cells(drawing)
        self._terms = _colour_terms(self._cells.reshape(-1, 3))
        rows, columns = self._cells.shape[:2]
        x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows)))
        self._places = np.stack([x**0, x, y, x * x, x * y, y * y], axis=1).astype(np.float32)
        self._expected, self._fitted_to, self._staleness = drawing, np.zeros_like(self._cells), 1.0

    def expect(self, seen: Array, usable: Array) -> Array:
        """Return the board in the light of `seen`. `usable` masks the board in it.

        The light is fitted again at once after a large change, and within a few frames after a small one.
        """
        cells = _cells(seen)
        self._staleness += float((cv2.absdiff(cells, self._fitted_to) > 5).mean())
        if self._staleness > 0.4:
            whole = (_cells(usable) > 254).astype(np.float32)
            colour_map, lamp = self._fit_print_and_lamp(
                cells, whole, _same_detail(cells, self._cells) * whole
            )
            printed = np.maximum(self._fine_terms @ colour_map, 0).reshape(seen.shape)
            lamp = cv2.merge([cv2.resize(lamp, size_of(seen))] * 3)
            self._expected = cv2.multiply(printed, lamp, dtype=cv2.CV_8U)
            self._fitted_to, self._staleness = cells, 0
        return self._expected

    def _fit_print_and_lamp(self, cells: Array, whole: Array, alike: Array) -> tuple[Array, Array]:
        """Fit one quadratic colour map and one smooth lamp, both too stiff to absorb a hand."""
        chosen = np.flatnonzero(whole)
        chosen = chosen[:: max(1, len(chosen) // 1200)]
        seen, terms, places = cells.reshape(-1, 3)[chosen], self._terms[chosen], self._places[chosen]
        unclipped = np.where(seen.max(axis=1) > 250, np.float32(0.2), np.float32(1))
        trust = (alike.ravel()[chosen] + 0.02) * unclipped
        lamp = np.ones((len(chosen), 1), np.float32)
        for _ in range(4):
            colour_map = _least_squares(terms * lamp, seen, trust, np.array([1e-6] * 4 + [2e-4] * 6))
            printed = terms @ colour_map
            strength = printed.sum(axis=1, keepdims=True)
            shape = _least_squares(
                places * strength / 400, (seen.sum(axis=1, keepdims=True) - strength) / 400, trust
            )
            lamp = np.maximum(1 + places @ shape, 0.1)
            error = ((printed * lamp - seen) ** 2).sum(axis=1)
            usual = np.exp(np.average(np.log(error + 9), weights=trust + 1e-6)) if len(error) else 9
            trust = unclipped / (1 + error / (4 * usual)) ** 2
        lamp = np.maximum(1 + self._places @ shape, 0.1)
        return colour_map, lamp.reshape(*whole.shape, 1)


def _cells(picture: Array) -> Array:
    width, height = size_of(picture)
    return cv2.resize(picture, (width // _CELL, height // _CELL), interpolation=cv2.INTER_AREA).astype(
        np.float32
    )


def _colour_terms(colours: Array) -> Array:
    r, g, b = colours.T / 255
    return np.stack([r**0, r, g, b, r * r, g * g, b * b, r * g, g * b, r * b], axis=1)


def _least_squares(design: Array, target: Array, trust: Array, ridge: Array | float = 1e-4) -> Array:
    weighted = design.T.astype(float) * trust
    normal = weighted @ design + np.eye(len(weighted)) * ridge * (trust.sum() + 1)
    return np.asarray(cv2.solve(normal, weighted @ target, flags=cv2.DECOMP_CHOLESKY)[1], np.float32)


def _same_detail(cells: Array, expected: Array) -> Array:
    """Return 1 where the board's own detail shows in any light, and 0 where it is hidden or plain."""
    first, second = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in (cells, expected))
    first, second = first - cv2.blur(first, (3, 3)), second - cv2.blur(second, (3, 3))
    together, alone, other = (
        cv2.blur(a * b, (3, 3)) for a, b in ((first, second), (first, first), (second, second))
    )
    return np.asarray(together > 0.85 * np.sqrt(np.abs((alone + 0.5) * (other + 4))), np.float32)


def light_levels(seen: Array, expected: Array, bare: Array) -> tuple[float, float]:
    """Return the brightness of the `bare` board's light parts, up to 255, and its share in glare."""
    shown = bare[::8, ::8] > 0
    if not shown.any():
        return 255.0, 0.0
    seen, expected = seen[::8, ::8][shown], expected[::8, ::8][shown]
    added = (seen.astype(int) - expected).min(axis=1)
    washed_out = (added > _GLARE) | ((added > _GLARE / 3) & (seen.min(axis=1) > 245))
    return float(np.percentile(expected.max(axis=1), 90)), float(washed_out.mean())
