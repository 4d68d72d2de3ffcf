"""Which of a card's finds are distinct places, which are copies of it, and which only look like it."""

import math

from vision.matching import thresholds
from vision.matching.find import PART_DIFFERS, Find, stands


def distinct(finds: list[Find]) -> list[Find]:
    """The first find at each place."""
    places: list[Find] = []
    for find in finds:
        if all(find.distance_to(other) > thresholds.SAME_PLACE for other in places):
            places.append(find)
    return places


def copies_among(finds: list[Find]) -> list[Find]:
    """Distinct places, best first, that fit about as well as the best does or that another copy overlaps."""
    ranked = sorted(finds, key=lambda find: (not stands(find, finds), find.misfit))
    places = distinct(
        [*ranked[:1], *(f for f in ranked[1:] if f.comparison.on_board >= thresholds.WHOLLY_ON_BOARD)]
    )
    matches = [find for find in places if stands(find, finds)]
    copies = [
        find
        for find in matches
        if _misfit_as_copy(find) <= _misfit_as_copy(matches[0], False) + thresholds.COPY_GAP
        or any(other is not find and _overlaps(find, other) for other in matches)
    ]
    crossed = [
        find
        for find in places
        if find.reason == PART_DIFFERS
        and find not in copies
        and any(_overlaps(find, copy) for copy in copies)
    ]
    return copies + crossed + _relatives(copies, [find for find in places if find not in crossed])


def _misfit_as_copy(find: Find, may_be_covered: bool = True) -> float:
    """A cover says nothing against a copy. But on a figure it cannot be told from another hat."""
    seen = find.comparison
    is_covered = may_be_covered and find.subject.mask is None and find.agrees_where_seen
    other_hat = thresholds.MISFIT_OF_COLOUR_ERROR * (seen.figure_colour_error - seen.colours.error)
    return 1 - (seen.seen if is_covered else seen.whole).score + find.misfit_beside_detail + other_hat


def _relatives(copies: list[Find], places: list[Find]) -> list[Find]:
    """Real parts differ as prints do not: the more the clear copies differ, the more the others may."""
    if len(copies) < thresholds.SMALLEST_FAMILY:
        return []
    best = copies[0]
    spread = sorted(map(_misfit_as_copy, copies))[len(copies) // 2] - best.misfit
    return [
        find
        for find in places
        if find not in copies
        and find.misfit <= min(best.misfit + thresholds.FAMILY_SPREADS * spread, thresholds.LOOSEST_FAMILY)
        and find.comparison.colours.agree
        and _same_size(find, best)
        and all(find.distance_to(copy) > thresholds.OVERLAPPING for copy in copies)
    ]


def _same_size(find: Find, other: Find) -> bool:
    return abs(math.log(find.match.scale / other.match.scale)) < thresholds.SAME_SIZE


def _overlaps(find: Find, other: Find) -> bool:
    return _same_size(find, other) and find.distance_to(other) < thresholds.OVERLAPPING
