"""Hints: boxes that shrink towards a target's place, are never centred on it, and never show the key."""

import random

from boards.grid import Box
from boards.pack import Place, Puzzle

SHARES = (0.55, 0.3, 0.1)
"""For each hint, how much of the scene's width and height the box has, beyond the target's own."""


def hint_box(puzzle: Puzzle, place: Place, step: int, secret: int) -> Box:
    """Return the box that the hint `step`, counted from 1, lights."""
    luck, scene, share = random.Random(repr((secret, place.x, place.y))), puzzle.scene, SHARES[step - 1]
    xs, ys = zip(*place.corners, strict=True)
    left, right = _span(min(xs), max(xs), scene.left, scene.right, share, luck.uniform(0.1, 0.9))
    top, bottom = _span(min(ys), max(ys), scene.top, scene.bottom, share, luck.uniform(0.1, 0.9))
    box = Box(left, top, right, bottom)
    for shown in puzzle.key.values():  # A key may be printed over a corner of its scene.
        box = _clear_of(box, shown, place)
    return box


def _span(low: float, high: float, start: float, end: float, share: float, lean: float) -> tuple[int, int]:
    """Widen an interval within the scene by a share of the rest, `lean` of it at the low end."""
    low, high = max(low, start), min(high, end)
    slack = share * (end - start - (high - low))
    before = min(max(lean * slack, high + slack - end), low - start)
    return round(low - before), round(high + slack - before)


def _clear_of(box: Box, obstacle: Box, place: Place) -> Box:
    """Return the largest part of the box that holds the place's centre and none of the obstacle."""
    parts = (
        box._replace(left=max(box.left, obstacle.right)),
        box._replace(top=max(box.top, obstacle.bottom)),
        box._replace(right=min(box.right, obstacle.left)),
        box._replace(bottom=min(box.bottom, obstacle.top)),
    )
    holding = (
        each for each in parts if each.left <= place.x <= each.right and each.top <= place.y <= each.bottom
    )
    return max(holding, key=lambda each: (each.right - each.left) * (each.bottom - each.top), default=box)
