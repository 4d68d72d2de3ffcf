"""How the known board should look in this frame: its print, the lamp, the glare and the camera's focus."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.camera.arrays import Array, size_of
from vision.matching.compute import kernel

_CELL = 4
"""Light is estimated on cells of this many pixels a side, where focus and noise hardly matter."""
_BLURS = (0.8, 1.1, 1.5, 2.2)
_MEDIAN_LENGTH = 1.54
"""Of a vector of three standard normal errors."""


@dataclass(frozen=True)
class Prediction:
    colours: Array
    """Three planes: red, green and blue."""
    edges: Array
    """How fast the colours change at each pixel. A small misalignment costs that much more there."""
    noise: float
    """The usual error of a flat pixel."""
    edge_error: float
    """The usual error of a pixel for each unit of `edges`."""
    glare: Array
    """For each cell, how much white light is added."""


class LightModel:
    """Fits the board's drawing to frames of one view."""

    def __init__(self, expected: Array) -> None:
        blurred = [cv2.GaussianBlur(expected, (0, 0), blur) for blur in _BLURS]
        self._blurred = [np.stack(cv2.split(drawing)).reshape(3, -1) for drawing in blurred]
        self._cells = _cells(blurred[1])
        self._terms = _colour_terms(self._cells.reshape(-1, 3))
        rows, columns = self._cells.shape[:2]
        x, y = (axis.ravel() for axis in np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows)))
        self._places = np.stack([x**0, x, y, x * x, x * y, y * y], axis=1).astype(np.float32)

    def predict(self, seen: Array, usable: Array) -> Prediction:
        """`seen` is the frame in the view, lightly blurred; `usable` masks the board's area in it."""
        cells = _cells(seen)
        whole = (_cells(usable) > 254).astype(np.float32)
        alike = _same_detail(cells, self._cells) * whole
        colour_map, lamp = self._fit_print_and_lamp(cells, whole, alike)
        plain = (self._terms @ colour_map).reshape(cells.shape) * lamp
        gain, glare, trust = _fit_local_light(cells, plain, whole, alike)
        gain *= lamp[..., 0]
        shown = np.flatnonzero(trust > 0.5)
        shown = shown[:: max(1, len(shown) // 800)]
        rows, columns = np.divmod(shown, trust.shape[1])
        probes = (_CELL * rows + 1) * seen.shape[1] + _CELL * columns + 1
        measured = seen.reshape(-1, 3)[probes].astype(np.float32)
        maps = np.ascontiguousarray(colour_map.T)

        def errors(drawing: Array) -> Array:
            probed = np.ascontiguousarray(drawing[:, probes])
            lit = np.stack(
                [_paint(probed, m, gain.ravel()[shown], glare.ravel()[shown]) for m in maps], axis=1
            )
            return np.asarray(np.linalg.norm(lit - measured, axis=1))

        # The right blur leaves the least of the fine detail unexplained.
        left_over = [errors(drawing) for drawing in self._blurred]
        focus = int(np.argmin([np.minimum(error, 45).sum() for error in left_over]))
        fine_gain, fine_glare = (cv2.resize(field, size_of(seen)).ravel() for field in (gain, glare))
        planes = [_paint(self._blurred[focus], m, fine_gain, fine_glare).reshape(usable.shape) for m in maps]
        edges = cv2.morphologyEx(
            cv2.cvtColor(cv2.merge(planes), cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, None
        )  # type: ignore[call-overload]
        noise, edge_error = _usual_errors(left_over[focus] / _MEDIAN_LENGTH, edges.ravel()[probes])
        return Prediction(np.stack(planes), edges, noise, edge_error, glare)

    def _fit_print_and_lamp(self, cells: Array, whole: Array, alike: Array) -> tuple[Array, Array]:
        """One quadratic colour map and one smooth lamp for the whole board, too stiff to absorb a hand."""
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
    """1 where the board's own detail shows, whatever the light; 0 where it is hidden or plain."""
    first, second = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in (cells, expected))
    first, second = first - cv2.blur(first, (3, 3)), second - cv2.blur(second, (3, 3))
    together, alone, other = (
        cv2.blur(a * b, (3, 3)) for a, b in ((first, second), (first, first), (second, second))
    )
    return np.asarray(together > 0.85 * np.sqrt(np.abs((alone + 0.5) * (other + 4))), np.float32)


def _fit_local_light(cells: Array, plain: Array, whole: Array, alike: Array) -> tuple[Array, Array, Array]:
    """Smooth fields of gain and of added white, fitted where the board shows; and where that is."""
    total = np.ones((1, 3), np.float32) / 3
    extra = cells - plain
    moments = cv2.merge([cv2.transform(m, total) for m in (plain * plain, plain, plain * extra, extra)])
    brightness = cv2.transform(plain, total)
    gain, glare = np.zeros_like(whole), np.zeros_like(whole)
    not_shaded = moments[..., 3] > -0.2 * brightness
    half = whole.shape[1] // 2, whole.shape[0] // 2
    for last in (False, False, False, True):
        error = np.minimum(plain * cv2.merge([1 + gain] * 3) + cv2.merge([glare] * 3), 255) - cells
        tolerance = (4 + 0.05 * brightness + 0.2 * np.abs(glare)) ** 2
        trust = np.maximum(
            whole / (1 + (cv2.transform(error * error, total) / tolerance) ** 2), alike * not_shaded
        )
        if last:
            break
        weight = _spread(trust, half) + 0.02
        pp, p, pe, e = cv2.split(_spread(moments * cv2.merge([trust] * 4), half))
        pp = pp + 150
        determinant = pp * weight - p * p
        gain, glare = (
            cv2.resize(field / determinant, size_of(whole))
            for field in (pe * weight - p * e, pp * e - p * pe)
        )
    return 1 + gain, glare, trust


def _spread(field: Array, size: tuple[int, int]) -> Array:
    return cv2.GaussianBlur(cv2.resize(field, size, interpolation=cv2.INTER_AREA), (0, 0), 1.4)


def _usual_errors(errors: Array, edges: Array) -> tuple[float, float]:
    if len(errors) < 20:
        return 8.0, 0.2
    flat, steep = edges <= np.percentile(edges, 25), edges >= np.percentile(edges, 80)
    return float(np.median(errors[flat])), float(np.median(errors[steep] / (edges[steep] + 5.0)))


@kernel
def _paint(drawing: Array, colour_map: Array, gain: Array, glare: Array) -> Array:
    """One channel of the lit board. Arrays are flat, `drawing` in three planes, to vectorise."""
    painted = np.empty(len(gain), np.uint8)
    m0, m1, m2, m3, m4, m5, m6, m7, m8, m9 = colour_map
    reds, greens, blues = drawing[0], drawing[1], drawing[2]
    unit, low, high = np.float32(1 / 255), np.float32(0), np.float32(255)
    for i in range(len(painted)):
        r, g, b = np.float32(reds[i]) * unit, np.float32(greens[i]) * unit, np.float32(blues[i]) * unit
        printed = m0 + r * (m1 + m4 * r + m7 * g) + g * (m2 + m5 * g + m8 * b) + b * (m3 + m6 * b + m9 * r)
        painted[i] = np.int32(min(max(printed * gain[i] + glare[i] + np.float32(0.5), low), high))
    return painted
