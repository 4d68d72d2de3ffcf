"""Vector figures that know their extent and what they show. The origin is where a figure stands."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random

from boards.art.palette import INK
from boards.grid import Box

Point = tuple[float, float]


@dataclass(frozen=True)
class Figure:
    """A piece of SVG with its bounding box.

    `traits` are what a child would tell it by ("fox", "crown"). Only a named figure can be a card.
    """

    svg: str
    box: Box
    traits: frozenset[str] = frozenset()
    name: str = ""

    @property
    def width(self) -> float:
        return self.box.right - self.box.left

    @property
    def height(self) -> float:
        return self.box.bottom - self.box.top

    def at(self, x: float, y: float) -> "Figure":
        return self._transformed(1, 0, 0, 1, x, y)

    def scaled(self, factor: float) -> "Figure":
        return self._transformed(factor, 0, 0, factor, 0, 0)

    def flipped(self) -> "Figure":
        return self._transformed(-1, 0, 0, 1, 0, 0)

    def turned(self, degrees: float) -> "Figure":
        """Return the figure rotated clockwise about the origin."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self._transformed(cos, sin, -sin, cos, 0, 0)

    def centred(self) -> "Figure":
        return self.at(-(self.box.left + self.box.right) / 2, -(self.box.top + self.box.bottom) / 2)

    def faded(self, opacity: float) -> "Figure":
        svg = f'<g fill-opacity="{opacity:.2f}" stroke-opacity="{opacity:.2f}">{self.svg}</g>'
        return replace(self, svg=svg)

    def named(self, name: str, *traits: str) -> "Figure":
        return replace(self, name=name, traits=self.traits.union(traits))

    def _transformed(self, a: float, b: float, c: float, d: float, e: float, f: float) -> "Figure":
        left, top, right, bottom = self.box
        corners = [(a * x + c * y + e, b * x + d * y + f) for x in (left, right) for y in (top, bottom)]
        svg = f'<g transform="matrix({a:.4g} {b:.4g} {c:.4g} {d:.4g} {e:.1f} {f:.1f})">{self.svg}</g>'
        return Figure(svg, _around(corners), self.traits, self.name)


Maker = Callable[[Random], Figure]


def one_of(*weighted: tuple[float, Maker]) -> Maker:
    """Return a maker that picks one of the given makers, by weight."""
    weights, makers = zip(*weighted, strict=True)

    def make(rng: Random) -> Figure:
        chosen: Maker = rng.choices(makers, weights)[0]
        return chosen(rng)

    return make


def join(*parts: Figure | None) -> Figure:
    """Combine figures into one, the first at the back."""
    present = [part for part in parts if part is not None]
    corners = [corner for part in present for corner in (part.box[:2], part.box[2:])]
    traits = frozenset[str]().union(*(part.traits for part in present))
    return Figure("".join(part.svg for part in present), _around(corners or [(0, 0)]), traits)


def rect(
    x: float, y: float, width: float, height: float, fill: str, radius: float = 0, edge: str = INK
) -> Figure:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius:.1f}"'
    return Figure(f'<rect {place} fill="{fill}" stroke="{edge}"/>', Box(x, y, x + width, y + height))


def oval(x: float, y: float, across: float, down: float, fill: str, edge: str = INK) -> Figure:
    place = f'cx="{x:.1f}" cy="{y:.1f}" rx="{across:.1f}" ry="{down:.1f}"'
    box = Box(x - across, y - down, x + across, y + down)
    return Figure(f'<ellipse {place} fill="{fill}" stroke="{edge}"/>', box)


def disc(x: float, y: float, radius: float, fill: str, edge: str = INK) -> Figure:
    return oval(x, y, radius, radius, fill, edge)


def shape(path: str | Iterable[Point], fill: str, edge: str = INK) -> Figure:
    """Draw a closed outline, from points or from SVG path data in absolute M, L, Q and C only."""
    data, box = _path(path)
    return Figure(f'<path d="{data}Z" fill="{fill}" stroke="{edge}"/>', box)


def line(path: str | Iterable[Point], colour: str = INK, width: float = 1.3, dashes: str = "") -> Figure:
    data, box = _path(path)
    dashed = f' stroke-dasharray="{dashes}" stroke-linecap="butt"' if dashes else ""
    reach = Box(box.left - width / 2, box.top - width / 2, box.right + width / 2, box.bottom + width / 2)
    return Figure(
        f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:.1f}"{dashed}/>', reach
    )


def tube(path: str | list[Point], colour: str, width: float) -> Figure:
    """Draw a thick line with an inked edge, for an arm, a pole or a rope."""
    return join(line(path, INK, width + 2.4), line(path, colour, width))


def star(x: float, y: float, radius: float, fill: str, edge: str = INK, points: int = 5) -> Figure:
    tips = (polar(radius * (0.45 if i % 2 else 1), i * 180 / points - 90) for i in range(2 * points))
    return shape(((x + dx, y + dy) for dx, dy in tips), fill, edge)


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def spread(low: float, high: float, count: int) -> list[float]:
    """Return the middles of `count` equal parts of a range."""
    return [low + (high - low) * (index + 0.5) / count for index in range(count)]


def _path(path: str | Iterable[Point]) -> tuple[str, Box]:
    if isinstance(path, str):
        data = re.sub(r"-?\d+\.\d\d+(e-\d+)?", lambda long: f"{float(long[0]):.1f}", path)
        numbers = [float(number) for number in re.findall(r"-?\d+\.?\d*", data)]
        return data, _around(list(zip(numbers[::2], numbers[1::2], strict=True)))
    points = list(path)
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points), _around(points)


def _around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))
