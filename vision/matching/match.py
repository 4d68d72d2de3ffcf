"""The matcher's answer."""

from dataclasses import dataclass, field

from vision.geometry import Point


@dataclass(frozen=True)
class Match:
    """Where a card lies on a board, in board pixels: x right, y down, (0, 0) the top-left pixel's centre."""

    x: float
    y: float
    corners: tuple[Point, Point, Point, Point]
    """The card picture's top-left, top-right, bottom-right and bottom-left corners on the board."""
    angle: float
    """Degrees by which the card is turned anticlockwise to lie as on the board, in (-180, 180]."""
    scale: float
    """Size on the board over size on the card."""
    score: float
    """How well the fine detail of the whole card agrees, up to 1."""
    visible: float = 1.0
    """The share of the card's detail that is seen at the place, up to 1."""
    zone: int | None = None
    """The zone of its centre."""
    reason: str | None = None
    """None for a true match; for any other place, one sentence that says why it is none."""


@dataclass(frozen=True)
class NearMiss(Match):
    """A place that is no match, with outlines on the board of the parts that differ, for plots."""

    differences: tuple[tuple[Point, ...], ...] = field(default=(), repr=False, compare=False)
