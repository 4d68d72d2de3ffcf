"""Joining a key's lettering into phrases, and telling which is each target's caption."""

import numpy as np

from boards.grid import Box
from boards.puzzle.marks import (
    Mark,
    share_within,
    union,
)


def captions_of(groups: list[list[Mark]], marks: list[Mark]) -> dict[int, Box]:
    """Return the box of each target's caption, by its position in the list. All lie on the same side."""
    targets = [union([mark.box for mark in group]) for group in groups]
    used = {mark for group in groups for mark in group}
    lines = _phrases([mark for mark in marks if mark not in used])
    best: dict[int, Box] = {}
    for side in (_gap_below, _gap_above, _gap_beside):
        found: dict[int, tuple[float, Box]] = {}
        for line in lines:
            gap, number = min(((side(box, line), n) for n, box in enumerate(targets)), default=(np.inf, 0))
            if gap < found.get(number, (np.inf,))[0]:
                found[number] = (gap, line)
        if len(found) > len(best):
            best = {number: line for number, (_, line) in found.items()}
    return best if len(best) > len(targets) / 2 else {}


def is_level_with(box: Box, captions: list[Box]) -> bool:
    """Return whether a box has a caption's height and lies on its line, as a blurred word does."""
    return any(
        box.bottom - box.top < 1.7 * (height := line.bottom - line.top)
        and abs(box.bottom - line.bottom) < 2 * height
        for line in captions
    )


def _phrases(text: list[Mark]) -> list[Box]:
    """Join letters and words that are close, on one line or on two."""
    phrases: list[tuple[Box, float]] = []
    for mark in sorted(text, key=lambda mark: mark.box.left):
        reach = Box(*np.add(mark.box, np.multiply((-0.7, -0.35, 0.7, 0.35), mark.height)))
        near = [one for one in phrases if share_within(one[0], reach) and 0.5 < one[1] / mark.height < 2]
        phrases = [one for one in phrases if one not in near]
        phrases.append((union([mark.box, *(box for box, _ in near)]), mark.height))
    return [box for box, _ in phrases]


def _gap_below(target: Box, line: Box) -> float:
    width, height = target.right - target.left, target.bottom - target.top
    gap, is_under = line.top - target.bottom, line.left < target.right and line.right > target.left
    reach = max(width, height, 8 * (line.bottom - line.top))
    return gap if is_under and -0.25 * height < gap < reach else np.inf


def _gap_above(target: Box, line: Box) -> float:
    return _gap_below(*(Box(box.left, -box.bottom, box.right, -box.top) for box in (target, line)))


def _gap_beside(target: Box, line: Box) -> float:
    gap, is_level = line.left - target.right, line.top < target.bottom and line.bottom > target.top
    return gap if is_level and 0 < gap < 5 * (line.bottom - line.top) else np.inf
