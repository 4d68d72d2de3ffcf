"""Which of a card's candidates are distinct places, and which of those are copies of it."""

import math
import statistics
from dataclasses import replace

import cv2
import numpy as np

from vision.matching import thresholds
from vision.matching.candidate import SAME_PLACE, Candidate, standing
from vision.matching.compute import Array
from vision.matching.judge import Finding

MOST_COPIES = 2000
_WHOLLY_ON_BOARD = 0.97
_MOST_SHARED = 0.6  # A place that lies further within better copies is made up of them, as between two tiles.
_SAME_SIZE = 0.16  # The log of the ratio.
_SMALLEST_FAMILY, _LOOSEST_FAMILY = 4, 0.55


def distinct(candidates: list[Candidate]) -> list[Candidate]:
    """Return the first candidate at each place."""
    places: list[Candidate] = []
    centres, sides = np.empty((MOST_COPIES, 2)), np.empty(MOST_COPIES)
    for found in candidates:
        count, side = len(places), found.scale * min(found.subject.extent)
        distances = np.linalg.norm(centres[:count] - found.centre, axis=1)
        if count < MOST_COPIES and (distances > SAME_PLACE * np.minimum(sides[:count], side)).all():
            centres[count], sides[count] = found.centre, side
            places.append(found)
    return places


def copies_among(candidates: list[Candidate]) -> list[Candidate]:
    """Return the copies of the card, the best first.

    The best match shows how well a copy fits on this board, so the others are measured against it.
    """
    places = distinct(sorted(standing(candidates), key=lambda found: found.rank))
    if not places or not places[0].is_match:
        return []
    best, others = places[0], [found for found in places[1:] if found.on_board >= _WHOLLY_ON_BOARD]
    most_misfit = best.misfit + thresholds.COPY_GAP
    clear = [
        each
        for each in others
        if each.is_match and (each.misfit <= most_misfit or each.is_firm or _is_crossed(each, best, places))
    ]
    family = [each for each in clear if _could_be_a_copy(each, best)]
    if len(family) + 1 >= _SMALLEST_FAMILY:
        # Real parts differ as prints do not: the more the clear copies differ, the more the others may.
        spread = statistics.median(each.misfit for each in family) - best.misfit
        most_misfit = min(best.misfit + thresholds.FAMILY_SPREADS * spread, _LOOSEST_FAMILY)
        relatives = (each for each in others if each.misfit <= most_misfit and _could_be_a_copy(each, best))
        clear = list(dict.fromkeys([*clear, *relatives]))
    # Where a copy lies across another, the part that differs is that copy.
    crossed = [
        each for each in others if each.is_look_alike and each.is_close and _could_be_a_copy(each, best)
    ]
    copies, boxes = [best], np.empty((len(places), 4, 2), np.float32)
    boxes[0], accepted = _box(best), set(clear)
    for found in dict.fromkeys([*clear, *crossed]):
        shared = _share_within(box := _box(found), boxes[: len(copies)])
        is_explained = found in accepted or 0 < 1 - found.visible <= 2 * shared
        if is_explained and shared <= _MOST_SHARED:
            boxes[len(copies)] = box
            copies.append(found if found.is_match else replace(found, finding=Finding.SAME))
    return copies


def _is_crossed(found: Candidate, best: Candidate, places: list[Candidate]) -> bool:
    """Return whether another copy overlaps the place, which would explain a poor fit."""
    return any(
        other is not found
        and other.is_match
        and _could_be_a_copy(other, best)
        and other.distance_to(found) < 1
        for other in places
    )


def _could_be_a_copy(found: Candidate, best: Candidate) -> bool:
    is_same_size = abs(math.log(found.scale / best.scale)) < _SAME_SIZE
    return is_same_size and found.finding is not Finding.RECOLOURED and not found.is_mirrored


def _share_within(box: Array, others: Array) -> float:
    """Return the share of the box that the others overlap."""
    near = others[
        ((others.min(axis=1) < box.max(axis=0)) & (others.max(axis=1) > box.min(axis=0))).all(axis=1)
    ]
    return float(sum(cv2.intersectConvexConvex(box, other)[0] for other in near) / cv2.contourArea(box))


def _box(found: Candidate) -> Array:
    """Return the subject's four corners on the board."""
    right, bottom = found.subject.width - 0.5, found.subject.height - 0.5
    corners = np.array([(-0.5, -0.5, 1), (right, -0.5, 1), (right, bottom, 1), (-0.5, bottom, 1)])
    return np.asarray(corners @ found.pose.T, np.float32)
