"""Estimates from pixels how hard a card is to find, and assigns the colours (docs/boards.md)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from boards.pack import Colour, Place, YellowKind
from vision.loading import Pixels

DECK: dict[Colour, int] = {"green": 55, "blue": 35, "purple": 21, "yellow": 9}
DECK_SIZE = sum(DECK.values())
# From the easiest yellow card to the hardest: more time, or more eyes, for a harder one.
YELLOWS: tuple[YellowKind, ...] = ("+2", "+2", "+2", "-1/30", "-1/30", "+3", "+3", "-1/45", "-1/45")

# An illustration's width over the board's, where it is no trouble and where it is a speck.
_LARGE, _TINY = 0.05, 0.012
_WORKING_PIXELS = 4_000_000
_COLOURS, _CELL = 64, 12
_ALIKE = 0.8
_MANY_LOOK_ALIKES = 60
_DIFFERENT = 60


@dataclass(frozen=True)
class Difficulty:
    """The parts of a card's difficulty, each from 0 (easy) to 1 (hard)."""

    size: float
    blending: float
    cover: float
    look_alikes: float

    @property
    def overall(self) -> float:
        return round(0.35 * self.size + 0.25 * self.blending + 0.1 * self.cover + 0.3 * self.look_alikes, 3)


class DifficultyMeter:
    """Measures the difficulty of cards on one board. Threads may share it."""

    def __init__(self, board: Pixels) -> None:
        self._board = board
        self._scale = min(1.0, math.sqrt(_WORKING_PIXELS / (board.shape[0] * board.shape[1])))
        small = cv2.resize(board[..., :3], None, fx=self._scale, fy=self._scale, interpolation=cv2.INTER_AREA)
        levels = np.asarray(small, np.uint8) >> 6
        self._colours = levels[..., 0] * 16 + levels[..., 1] * 4 + levels[..., 2]
        self._edges = cv2.Canny(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), 100, 200) > 0
        rows, columns = (np.arange(side) // _CELL for side in small.shape[:2])
        shape = (_COLOURS, rows[-1] + 1, columns[-1] + 1)
        bins = (self._colours.astype(np.int32) * shape[1] + rows[:, None]) * shape[2] + columns
        self._cell_counts = (
            np.bincount(bins.ravel(), minlength=math.prod(shape)).reshape(shape).astype(np.float32)
        )

    def measure(self, card: Pixels, places: Sequence[Place]) -> Difficulty:
        """Return the difficulty of the card's easiest copy, since players need to find only one."""
        return min((self._measure(card, place) for place in places), key=lambda measured: measured.overall)

    def _measure(self, card: Pixels, place: Place) -> Difficulty:
        corners = np.array(place.corners) * self._scale
        window = _window(corners, self._colours.shape, margin=0.6)
        colours = self._colours[window]
        inside = _warp_card(card, corners, window)[..., 3] > 127
        if not inside.any():
            return Difficulty(1, 1, 1, 1)
        own, around = _histogram(colours[inside]), _histogram(colours[~inside])
        relative_width = math.sqrt(inside.sum() / self._colours.size)
        clutter = float(self._edges[window][~inside].sum()) / max(int((~inside).sum()), 1)
        look_alikes = self._count_look_alikes(own, int(inside.sum()), corners)
        return Difficulty(
            size=_clamp(math.log(_LARGE / relative_width) / math.log(_LARGE / _TINY)),
            blending=_clamp(0.6 * float(np.sqrt(own * around).sum()) + 0.4 * min(clutter / 0.25, 1)),
            cover=_clamp(occluded_fraction(self._board, card, place) / 0.25),
            look_alikes=_clamp(math.log1p(look_alikes) / math.log1p(_MANY_LOOK_ALIKES)),
        )

    def _count_look_alikes(self, own: NDArray[np.float64], area: int, corners: NDArray[np.float64]) -> int:
        """Count the other places on the board that hold most of the illustration's colours."""
        across, down = (max(round(side / _CELL), 1) for side in np.ptp(corners, axis=0))
        main = np.flatnonzero(own >= min(0.02, own.max()))
        shared = np.zeros(self._cell_counts.shape[1:], np.float32)
        for colour in main:
            counts = cv2.boxFilter(
                self._cell_counts[colour], -1, (across, down), normalize=False, borderType=cv2.BORDER_CONSTANT
            )
            shared += np.minimum(counts, np.float32(own[colour] * area))
        alike = shared >= _ALIKE * own[main].sum() * area
        x, y = corners.mean(axis=0) / _CELL
        alike[max(int(y) - down, 0) : int(y) + down + 1, max(int(x) - across, 0) : int(x) + across + 1] = (
            False
        )
        rows, columns = np.nonzero(alike)
        return len(np.unique(rows // down * alike.shape[1] + columns // across))


def occluded_fraction(board: Pixels, card: Pixels, place: Place) -> float:
    """Return the fraction of the card's picture where the board shows something else."""
    corners = np.array(place.corners)
    window = _window(corners, board.shape, margin=0)
    laid = _warp_card(card, corners, window)
    inside = laid[..., 3] > 250
    if not inside.any():
        return 1.0
    # Outside its outline the card takes the board's colours, so that blurring spreads no difference.
    seen = board[window][..., :3].astype(np.float32)
    difference = np.where(inside[..., None], laid[..., :3] - seen, 0)
    difference[inside] -= np.median(difference[inside], axis=0)  # a photographed card has a colour cast
    return float((np.abs(cv2.GaussianBlur(difference, (0, 0), 1.2)).max(axis=2)[inside] > _DIFFERENT).mean())


def deal_colours(difficulties: Sequence[float]) -> list[tuple[Colour, YellowKind | None]]:
    """Assign each card a colour and yellow kind, in the deck's proportions.

    The easiest are green and the hardest purple. Yellow cards are taken evenly from the harder half.
    """
    count = len(difficulties)
    ranked = sorted(range(count), key=difficulties.__getitem__)
    yellows, purples, blues = (
        round(count * DECK[colour] / DECK_SIZE) for colour in ("yellow", "purple", "blue")
    )
    dealt: dict[int, tuple[Colour, YellowKind | None]] = {}
    for turn in range(yellows):
        share = (turn + 0.5) / yellows
        dealt[ranked[int(count * (1 + share) / 2)]] = ("yellow", YELLOWS[int(share * len(YELLOWS))])
    hardest_first = [index for index in reversed(ranked) if index not in dealt]
    for rank, index in enumerate(hardest_first):
        dealt[index] = ("purple" if rank < purples else "blue" if rank < purples + blues else "green", None)
    return [dealt[index] for index in range(count)]


def _clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def _histogram(colours: NDArray[np.generic]) -> NDArray[np.float64]:
    return np.bincount(colours.astype(np.intp), minlength=_COLOURS) / max(len(colours), 1)


def _window(corners: NDArray[np.float64], shape: tuple[int, ...], margin: float) -> tuple[slice, slice]:
    """Return the rows and columns round a place, never empty. `margin` is a fraction of its size."""
    reach, last = np.ptp(corners, axis=0) * margin, np.array([shape[1], shape[0]]) - 1
    left, top = np.floor(corners.min(axis=0) - reach).clip(0, last).astype(int)
    right, bottom = np.ceil(corners.max(axis=0) + reach).clip(0, last).astype(int)
    return slice(top, bottom + 1), slice(left, right + 1)


def _warp_card(
    card: Pixels, corners: NDArray[np.float64], window: tuple[slice, slice]
) -> NDArray[np.float32]:
    """Warp the card to its place within a window of the board, as RGBA."""
    rows, columns = window
    width, height = (max(round(math.dist(corners[0], corners[end])), 1) for end in (1, 3))
    rgba = card if card.shape[2] == 4 else cv2.cvtColor(card, cv2.COLOR_RGB2RGBA)
    small = cv2.resize(rgba, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)
    source = np.array([(0, 0), (width, 0), (0, height)], np.float32) - 0.5
    target = (corners[[0, 1, 3]] - (columns.start, rows.start)).astype(np.float32)
    size = (int(columns.stop - columns.start), int(rows.stop - rows.start))
    return np.asarray(cv2.warpAffine(small, cv2.getAffineTransform(source, target), size), np.float32)
