"""Which of a card's finds are copies of it, and which only look like it."""

import math
import statistics

from vision.matching.find import Find

_LOOK_ALIKE_GAP = 0.08
_SAME_PLACE, _OVERLAPPING = 0.3, 0.9  # Distance between centres, as a share of the shorter side.
_WHOLLY_VISIBLE = 0.97
_SMALLEST_FAMILY = 4
_LOOSEST_FAMILY = 0.55


def copies_among(finds: list[Find]) -> list[Find]:
    """Distinct places, best first, that fit about as well as the best does or that another copy overlaps."""
    places: list[Find] = []
    for find in sorted(finds, key=lambda find: (not find.is_match, find.misfit)):
        is_whole = not places or find.comparison.visible >= _WHOLLY_VISIBLE
        if is_whole and all(_apart(find, other) > _SAME_PLACE for other in places):
            places.append(find)
    matches = [find for find in places if find.is_match]
    copies = [
        find
        for find in matches
        if find.misfit <= matches[0].misfit + _LOOK_ALIKE_GAP
        or any(other is not find and _overlaps(find, other) for other in matches)
    ]
    return copies + _relatives(copies, places)


def _relatives(copies: list[Find], places: list[Find]) -> list[Find]:
    """Real parts differ as prints do not: the more the clear copies differ, the more the others may."""
    if len(copies) < _SMALLEST_FAMILY:
        return []
    best = copies[0]
    spread = statistics.median(find.misfit for find in copies) - best.misfit
    return [
        find
        for find in places
        if find not in copies
        and find.misfit <= min(best.misfit + 10 * spread, _LOOSEST_FAMILY)
        and find.comparison.colours_agree
        and _same_size(find, best)
        and all(_apart(find, copy) > _OVERLAPPING for copy in copies)
    ]


def _same_size(find: Find, other: Find) -> bool:
    return abs(math.log(find.match.scale / other.match.scale)) < 0.16


def _overlaps(find: Find, other: Find) -> bool:
    return _same_size(find, other) and _apart(find, other) < _OVERLAPPING


def _apart(find: Find, other: Find) -> float:
    ours, theirs = find.match, other.match
    side = min(ours.scale, theirs.scale) * min(*find.subject.extent, *other.subject.extent)
    return math.hypot(ours.x - theirs.x, ours.y - theirs.y) / side
