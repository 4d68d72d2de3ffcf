"""Packs, cards and places as frozen values, and whether a point is on a card's illustration."""

import cmath
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from boards.grid import Box, Grid
from boards.pack.picture import Picture
from vision.geometry import Point, Size

if TYPE_CHECKING:
    from vision.matching import Match

Colour = Literal["green", "blue", "purple", "yellow"]
YellowKind = Literal["+2", "+3", "-1/30", "-1/45"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
YELLOW_KINDS: tuple[YellowKind, ...] = get_args(YellowKind)

TAP_SHARE_OF_DIAGONAL = 0.006


@dataclass(frozen=True)
class Place:
    """Where a card's picture lies on the board. `corners` are its TL, TR, BR and BL, in board pixels."""

    x: float
    y: float
    corners: tuple[Point, ...]
    angle: float = 0.0
    scale: float = 1.0
    score: float = 1.0

    @classmethod
    def from_match(cls, match: "Match") -> Self:
        return cls(
            round(float(match.x), 2),
            round(float(match.y), 2),
            tuple((round(float(x), 2), round(float(y), 2)) for x, y in match.corners),
            round(float(match.angle), 2),
            round(float(match.scale), 4),
            round(float(match.score), 3),
        )

    @classmethod
    def from_box(cls, left: float, top: float, right: float, bottom: float, scale: float = 1.0) -> Self:
        """Return an upright place, such as one that a user marked."""
        corners = ((left, top), (right, top), (right, bottom), (left, bottom))
        return cls((left + right) / 2, (top + bottom) / 2, corners, scale=scale)

    def projected(self, homography: NDArray[np.float64], size: Size) -> "Place":
        """Return the same place in another view of the board, which has that size."""
        old = np.array([(self.x, self.y), *self.corners])
        seen = np.column_stack([old, np.ones(len(old))]) @ homography.T
        new = seen[:, :2] / seen[:, 2:]
        # As complex numbers, the two diagonals differ by the turn and the zoom.
        change = complex(*(new[3] - new[1])) / complex(*(old[3] - old[1]))
        angle = (self.angle - math.degrees(cmath.phase(change)) + 180) % 360 - 180
        x, y = new[0].clip(0, np.subtract(size, 1)).round(2).tolist()
        corners = tuple((u, v) for u, v in new[1:].round(2).tolist())
        return Place(x, y, corners, round(angle, 2), round(self.scale * abs(change), 4), self.score)

    def distance_to(self, x: float, y: float) -> float:
        """Return the distance in board pixels from the point to the outline, or 0 inside it."""
        if not (math.isfinite(x) and math.isfinite(y)):
            return math.inf
        corners = np.array(self.corners, dtype=float)
        edges, offsets = np.roll(corners, -1, axis=0) - corners, (x, y) - corners
        sides = edges[:, 0] * offsets[:, 1] - edges[:, 1] * offsets[:, 0]
        if (sides > 0).all() or (sides < 0).all():
            return 0.0
        along = (offsets * edges).sum(axis=1) / np.maximum((edges * edges).sum(axis=1), 1e-9)
        return float(np.hypot(*(offsets - edges * along.clip(0, 1)[:, None]).T).min())


@dataclass(frozen=True)
class Card:
    """A card of a pack.

    `places` holds every copy, the best first, and `zone` is the first one's. `difficulty` runs from 0 to 1.
    """

    id: int
    picture: Picture
    colour: Colour
    zone: int
    places: tuple[Place, ...]
    yellow_kind: YellowKind | None = None
    difficulty: float | None = None
    name: str | None = None

    def distance_to(self, x: float, y: float) -> float:
        """Return the distance in board pixels from the point to the nearest copy, or 0 on one."""
        return min(place.distance_to(x, y) for place in self.places)

    def is_at(self, x: float, y: float, tolerance: float = 0.0) -> bool:
        return self.distance_to(x, y) <= tolerance


@dataclass(frozen=True)
class Puzzle:
    """Where a page's scene lies on the board, and where its key shows each target.

    `key` is by card id, and includes the targets that have no place yet. It is empty if the key was a
    separate picture.
    """

    scene: Box
    key: Mapping[int, Box] = field(default_factory=dict, hash=False)

    def is_in_scene(self, x: float, y: float) -> bool:
        """Return whether a point is in the scene, and on none of the key's targets."""

        def holds(box: Box) -> bool:
            return box.left <= x <= box.right and box.top <= y <= box.bottom

        return holds(self.scene) and not any(map(holds, self.key.values()))


@dataclass(frozen=True)
class Pack:
    """A board with its grid and cards.

    `extras` are further files by name, such as a generated board's scene. A pack has a `puzzle` if its cards
    are the targets that a page asks for.
    """

    name: str
    board: Picture
    grid: Grid
    cards: tuple[Card, ...]
    credits: tuple[str, ...] = ()
    extras: Mapping[str, bytes] = field(default_factory=dict, repr=False, hash=False)
    puzzle: Puzzle | None = None

    @property
    def width(self) -> int:
        return self.board.width

    @property
    def height(self) -> int:
        return self.board.height

    @property
    def tap_tolerance(self) -> float:
        """Return how far beside an illustration a tap still counts, in board pixels."""
        return TAP_SHARE_OF_DIAGONAL * math.hypot(self.width, self.height)

    def card(self, card_id: int) -> Card:
        """Return the card with this id. Raises KeyError if there is none."""
        for card in self.cards:
            if card.id == card_id:
                return card
        raise KeyError(card_id)

    def zone_of(self, x: float, y: float) -> int:
        return self.grid.zone_of(x, y, self.width, self.height)

    def card_at(
        self, x: float, y: float, among: Iterable[int] | None = None, tolerance: float | None = None
    ) -> Card | None:
        """Return the nearest card within `tolerance` of a point, or None. `among` limits the ids."""
        reach = self.tap_tolerance if tolerance is None else tolerance
        cards = self.cards if among is None else map(self.card, among)

        def nearness(card: Card) -> tuple[float, float]:
            return card.distance_to(x, y), min(math.hypot(p.x - x, p.y - y) for p in card.places)

        return min((card for card in cards if card.is_at(x, y, reach)), key=nearness, default=None)
