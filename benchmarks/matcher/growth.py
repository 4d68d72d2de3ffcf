"""How time and memory grow with the deck and with the board."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from benchmarks.matcher.cases import Cut, present_cases
from benchmarks.matcher.trials import Prepared, timed
from vision.loading import Pixels

# The cards of a real deck are all printed at one size.
DECK = Cut(enlarged=(2, 2))
WHOLE_DECK = 120
HOME_SIDE = 1000


def time_decks(prepared: Prepared, board: Pixels, sizes: Sequence[int], seed: int) -> list[dict[str, Any]]:
    """The largest deck runs first, straight after preparing, so that it also pays for anything put off."""
    cases = present_cases(board, max(sizes), seed, DECK)
    contender, prepare_seconds = prepared
    rows = []
    for size in sorted(sizes, reverse=True):
        poses, seconds = timed(contender.find_each, [case.card for case in cases[:size]])
        right = sum(bool(pose and case.nearest(pose)) for case, pose in zip(cases, poses, strict=False))
        rows.append({"cards": size, "right": right, "seconds": prepare_seconds + seconds})
    return rows[::-1]


def home_of(board: Pixels) -> Pixels:
    """The megapixel in the middle, from which the cards are cut for boards of every size."""
    top, left = (max(0, (side - HOME_SIDE) // 2) for side in board.shape[:2])
    return board[top : top + HOME_SIDE, left : left + HOME_SIDE].copy()


def mosaic(home: Pixels, fillers: Iterable[Pixels], megapixels: float) -> Pixels:
    """`home` amid mirror images of the fillers: real clutter everywhere, and no second copy of a card."""
    side = max(round(math.sqrt(megapixels) * 1000), *home.shape[:2])
    board = np.empty((side, side, 3), np.uint8)
    pictures = [filler[:, ::-1] for filler in fillers]
    band = min(picture.shape[0] for picture in pictures)
    tiles = itertools.cycle(pictures)
    for top in range(0, side, band):
        left = 0
        while left < side:
            tile = next(tiles)[: min(band, side - top), : side - left]
            board[top : top + band, left : left + tile.shape[1]] = tile
            left += tile.shape[1]
    top, left = (side - home.shape[0]) // 2, (side - home.shape[1]) // 2
    board[top : top + home.shape[0], left : left + home.shape[1]] = home
    return board
