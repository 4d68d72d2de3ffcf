"""The geometry of the land: curves, and the plots between them."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np

from boards.art.figure import Point, polar


@dataclass(frozen=True)
class Curve:
    """One coordinate as a function of the other: a slope, plus waves of (height, length, phase)."""

    start: float
    slope: float = 0.0
    waves: tuple[tuple[float, float, float], ...] = ()

    @classmethod
    def wavy(cls, rng: Random, start: float, height: float, length: float, slope: float = 0.0) -> "Curve":
        waves = tuple(
            (height * share, length * part * rng.uniform(0.85, 1.15), rng.uniform(0, math.tau))
            for share, part in ((1, 1), (0.25, 0.43))
        )
        return cls(start, slope, waves)

    def __call__(self, t: float) -> float:
        value = self.start + self.slope * t
        for height, length, phase in self.waves:
            value += height * math.sin(math.tau * t / length + phase)
        return value

    def __add__(self, other: "Curve | float") -> "Curve":
        other = other if isinstance(other, Curve) else Curve(other)
        heights: dict[tuple[float, float], float] = defaultdict(float)
        for height, length, phase in self.waves + other.waves:
            heights[length, phase] += height
        waves = tuple((height, *wave) for wave, height in heights.items() if height)
        return Curve(self.start + other.start, self.slope + other.slope, waves)

    def __sub__(self, offset: float) -> "Curve":
        return self + -offset

    def towards(self, other: "Curve", share: float) -> "Curve":
        return self._times(1 - share) + other._times(share)

    def _times(self, factor: float) -> "Curve":
        waves = tuple((height * factor, length, phase) for height, length, phase in self.waves)
        return Curve(self.start * factor, self.slope * factor, waves)

    def angle(self, t: float) -> float:
        return math.degrees(math.atan2(self(t + 20) - self(t - 20), 40))

    def points(self, first: float, last: float, step: float = 16) -> list[Point]:
        ts = np.linspace(first, last, max(2, round(abs(last - first) / step))).tolist()
        return [(t, self(t)) for t in ts]


@dataclass(frozen=True)
class Plot:
    """Land between four curves. `top` and `bottom` give y from x; `left` and `right` give x from y."""

    top: Curve
    bottom: Curve
    left: Curve
    right: Curve

    @classmethod
    def across(cls, width: float, top: Curve, bottom: Curve) -> "Plot":
        """Return a band that runs off both sides of the board."""
        return cls(top, bottom, Curve(-30), Curve(width + 30))

    def at(self, u: float, v: float) -> Point:
        """Return the point at fractions `u` and `v` of the plot's width and height."""
        y = (self.top.start + self.bottom.start) / 2
        for _ in range(2):
            x = self.left(y) * (1 - u) + self.right(y) * u
            y = self.top(x) * (1 - v) + self.bottom(x) * v
        return x, y

    @property
    def width(self) -> float:
        return self.at(1, 0.5)[0] - self.at(0, 0.5)[0]

    @property
    def height(self) -> float:
        return self.at(0.5, 1)[1] - self.at(0.5, 0)[1]

    def part(self, left: float, top: float, right: float, bottom: float) -> "Plot":
        ups = (self.top.towards(self.bottom, share) for share in (top, bottom))
        sides = (self.left.towards(self.right, share) for share in (left, right))
        return Plot(*ups, *sides)

    def inset(self, margin: float) -> "Plot":
        return Plot(self.top + margin, self.bottom - margin, self.left + margin, self.right - margin)

    def mirrored(self) -> "Plot":
        return Plot(self.top, self.bottom, self.right, self.left)

    def row(self, v: float) -> tuple[Curve, float, float]:
        """Return the curve across the plot at a fraction of its height, and the x of its two ends."""
        first, last = sorted(self.at(u, v)[0] for u in (0, 1))
        return self.top.towards(self.bottom, v), first, last

    def outline(self, rounding: float = 0, step: float = 14) -> list[Point]:
        """Return the plot's outline, with its corners rounded over about `rounding` units."""
        across, down = (max(2, round(abs(side) / step)) for side in (self.width, self.height))
        corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
        edge = np.array(
            [
                self.at(u0 + (u1 - u0) * index / count, v0 + (v1 - v0) * index / count)
                for ((u0, v0), (u1, v1)), count in zip(pairwise(corners), (across, down) * 2, strict=True)
                for index in range(count)
            ]
        )
        for _ in range(round((rounding / step) ** 2)):
            edge = (np.roll(edge, 1, axis=0) + 2 * edge + np.roll(edge, -1, axis=0)) / 4
        return [(x, y) for x, y in edge.tolist()]


def blob(rng: Random, centre: Point, across: float, down: float) -> list[Point]:
    """Return the outline of an uneven oval, for a pond, an island or a clearing."""
    first, second = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
    outline = []
    for degrees in range(0, 360, 8):
        turn = math.radians(degrees)
        x, y = polar(1 + 0.07 * math.sin(3 * turn + first) + 0.04 * math.sin(5 * turn + second), degrees)
        outline.append((centre[0] + x * across, centre[1] + y * down))
    return outline
