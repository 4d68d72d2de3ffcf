"""Which poses a search may return. A pose is a 2 x 3 matrix from a subject's pixels to the board's."""

import math
from dataclasses import dataclass

import numpy as np

from common.errors import InputError
from vision.matching.compute import Array, helper

Range = tuple[float, float]
Region = tuple[float, float, float, float]
DEFAULT_SCALES = (0.25, 4.0)
MOST_STRETCH = 2.3  # A view from 64 degrees to the side.
_EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)


@dataclass(frozen=True)
class Scope:
    """The caller's limits: degrees, board size over card size, and the box that holds the card's centre."""

    angles: Range | None = None
    scales: Range | None = None
    region: Region | None = None

    def __post_init__(self) -> None:
        for name, count in (("angles", 2), ("scales", 2), ("region", 4)):
            value = getattr(self, name)
            if value is not None:
                object.__setattr__(self, name, _finite_numbers(name, value, count))
        if self.scales and not 0 < self.scales[0] <= self.scales[1]:
            raise InputError(f"scales must be (low, high) with 0 < low <= high, not {self.scales}")
        if self.region and not (self.region[0] < self.region[2] and self.region[1] < self.region[3]):
            raise InputError(f"region must be (left, top, right, bottom) and not empty, not {self.region}")

    @property
    def arc(self) -> Range:
        """The middle of the angles and half their span, in radians. (170, -170) passes through 180."""
        low, high = self.angles or (-180, 180)
        span = min(high - low, 360) if high >= low else (high - low) % 360
        return math.radians(low + span / 2), math.radians(span / 2)

    @property
    def allows_upright(self) -> bool:
        middle, half = self.arc
        return abs(math.remainder(middle, math.tau)) <= half + 0.08

    @property
    def allows_crop(self) -> bool:
        """Whether the card may lie upright and at its own size."""
        low, high = self.scales or DEFAULT_SCALES
        return self.allows_upright and low / 1.08 <= 1 <= high * 1.08

    @property
    def is_upright_at_own_size(self) -> bool:
        """Whether the card is said to be upright and of its own size."""
        return self.angles == (0, 0) and self.scales == (1, 1)

    def bounds(self, scales: Range, centre: Range, slack: float, reach: float) -> Array:
        """The limits as `allows` reads them, widened by `slack` (radians, and a share of the scale)."""
        middle, half = self.arc
        left, top, right, bottom = self.region or _EVERYWHERE
        least_cosine = math.cos(half + slack) if half + slack < math.pi else -2.0
        sizes = (scales[0] / (1 + slack), scales[1] * (1 + slack))
        box = (left - reach, top - reach, right + reach, bottom + reach)
        return np.array([*sizes, math.cos(middle), math.sin(middle), least_cosine, *centre, *box])


def _finite_numbers(name: str, value: tuple[float, ...], count: int) -> tuple[float, ...]:
    try:
        numbers = tuple(float(number) for number in value)
    except (TypeError, ValueError):
        numbers = ()
    if len(numbers) != count or not all(map(math.isfinite, numbers)):
        raise InputError(f"{name} must be {count} finite numbers, not {value!r}")
    return numbers


@helper
def allows(bounds: Array, pose: Array) -> bool:
    a, b, c, d = pose[0, 0], pose[0, 1], pose[1, 0], pose[1, 1]
    area = abs(a * d - b * c)
    if not bounds[0] * bounds[0] <= area <= bounds[1] * bounds[1]:
        return False
    if a * a + b * b + c * c + d * d > area * (MOST_STRETCH + 1 / MOST_STRETCH):
        return False
    if (a + d) * bounds[2] + (b - c) * bounds[3] < bounds[4] * math.sqrt(
        (a + d) * (a + d) + (b - c) * (b - c)
    ):
        return False
    x = a * bounds[5] + b * bounds[6] + pose[0, 2]
    y = c * bounds[5] + d * bounds[6] + pose[1, 2]
    return bool(bounds[7] <= x <= bounds[9] and bounds[8] <= y <= bounds[10])


def scale_of(pose: Array) -> float:
    (a, b, _), (c, d, _) = pose.tolist()
    return math.sqrt(abs(a * d - b * c))


def stretch_of(pose: Array) -> float:
    """The long axis over the short one of a circle seen through the pose."""
    (a, b, _), (c, d, _) = pose.tolist()
    round_part, flat_part = math.hypot(a + d, b - c), math.hypot(a - d, b + c)
    return (round_part + flat_part) / max(abs(round_part - flat_part), 1e-12)


def unstretched(pose: Array, pivot: Range) -> Array:
    """The nearest pose that only turns, zooms and shifts, and takes the pivot to the same place."""
    (a, b, x), (c, d, y) = pose.tolist()
    cos, sin, (u, v) = (a + d) / 2, (b - c) / 2, pivot
    return np.array(
        [[cos, sin, x + (a - cos) * u + (b - sin) * v], [-sin, cos, y + (c + sin) * u + (d - cos) * v]]
    )


def compose(pose: Array, matrix: Array) -> Array:
    """The map that applies `matrix` and then `pose`."""
    (a, b, x), (c, d, y) = pose.tolist()
    columns = matrix.T.tolist()
    both = np.array([[a * u + b * v for u, v in columns], [c * u + d * v for u, v in columns]])
    both[0, 2] += x
    both[1, 2] += y
    return both
