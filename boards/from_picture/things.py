"""Finding the whole things in a picture, at every size, and none a part of another.

The network looks at the picture in several sizes. A thing is a box that the cells inside it agree on, at
several of them: a boot passes for a thing at one size only, and at the others its cells name its wearer.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from boards.from_picture.cutouts import cut_outs
from boards.from_picture.framing import OUTWARDS, Framed, framed
from boards.from_picture.network import CELL, Network
from boards.grid import Box
from vision.camera.arrays import Array, resized, size_of
from vision.loading import Pixels

SMALLEST = 26
_MOST_PIXELS = 2_600_000
_SMALLEST_SEEN = 36
"""The size of the smallest card whose thing the network sees well."""
_LEVEL_STEP, _SMALLEST_LEVEL = 1.6, 90
_LEAST_VOTE, _MOST_VOTES, _MOST_PROPOSALS = 0.18, 24_000, 2000
_LEAST_SCORE, _MOST_FRAMED = 0.12, 400
_SAME = 0.6
"""Boxes that overlap so much propose one thing."""
_VOTERS = np.stack(np.meshgrid(*[np.linspace(-0.28, 0.28, 5)] * 2), axis=-1).reshape(-1, 2)
"""Where the cells that vote on a box lie: from its middle, in shares of its sides."""
_KNOWN_CELLS = (1.8, 2.6, 16, 24)
"""A level's say on a box rises and falls with the box's size in its cells."""
_LEVELS = (0.45, 0.4, 0.15)
"""What the levels that agree most count for."""
_SIZE_BONUS = 0.3
_SHARED = 0.3
"""Of two things that share so much of the smaller, one goes."""
_SURE, _TOUCHING = 0.3, 0.33
_CROWD = (60, 200)
"""So many proposals make a picture begin to be a crowd, and wholly one."""
_CUT_OFF = 0.75
_PALE = 0.2
_CUT_OUT_SCORE = (0.0015, 0.005), (0.1, 0.33)
"""The least score of a cut-out, by its share of the picture. A small one may be a scrap."""
_CUT_OUT_MARGIN = 0.06


@dataclass(frozen=True, eq=False)
class Thing:
    box: Box
    """In whole pixels, with a margin."""
    score: float
    core: Array
    """A tight box, which may leave out limbs."""
    is_free: bool
    """Whether it is seen to end on all sides."""
    outline: Array | None = field(default=None, repr=False)

    @property
    def size(self) -> float:
        return math.sqrt((self.box.right - self.box.left) * (self.box.bottom - self.box.top))


class _Level(NamedTuple):
    """The network's answers for one size of the picture, in the picture's own pixels."""

    boxes: Array
    scores: Array
    cell: float


def find_things(picture: Pixels, smallest: float = SMALLEST) -> list[Thing]:
    """Return the things, the surest first. A larger `smallest`, in pixels, takes less time."""
    things = _with_cut_outs(_seen_by_network(picture, smallest), cut_outs(picture), size_of(picture))
    return sorted(things, key=lambda thing: -thing.score)


def _with_cut_outs(things: list[Thing], outlines: list[Array], size: tuple[int, int]) -> list[Thing]:
    """Return the things, where each cut-out replaces those that lie on it and doubtful jumbles round it."""
    cores, replaced, wholes = np.array([thing.core for thing in things]).reshape(-1, 4), set(), []
    scores, middles = np.array([thing.score for thing in things]), (cores[:, :2] + cores[:, 2:]) / 2
    for outline in outlines:
        box = np.hstack([outline.min(axis=0), outline.max(axis=0)])
        is_round_it = (shared_area(cores, box) > 0.8 * area(box)) & (area(cores) > 1.8 * area(box))
        # A pale thing merges with the ground, and only the pattern on it is cut out.
        if (scores[is_round_it] > _PALE).any():
            continue
        is_on_it = np.array(
            [cv2.pointPolygonTest(outline, each, False) >= 0 for each in middles.tolist()], bool
        )
        is_on_it |= shared_area(cores, box) > 0.6 * np.maximum(area(cores), area(box))
        replaced.update(np.flatnonzero(is_on_it | is_round_it).tolist())
        card = (box + OUTWARDS * (_CUT_OUT_MARGIN * np.sqrt(area(box)) + 2)).round().clip(0, size * 2)
        score = float(
            scores[is_on_it].max(
                initial=np.interp(cv2.contourArea(outline) / math.prod(size), *_CUT_OUT_SCORE)
            )
        )
        wholes.append(Thing(Box(*card.astype(int).tolist()), score, box, True, outline))
    return wholes + [thing for index, thing in enumerate(things) if index not in replaced]


def _seen_by_network(picture: Pixels, smallest: float) -> list[Thing]:
    levels = list(_levels(picture, smallest))
    boxes, scores = _refined_by_votes(_refined_by_votes(_proposals(levels), levels)[0], levels)
    boxes = boxes.clip(0, size_of(picture) * 2)
    scores = scores * np.where(_is_at_edge(boxes, size_of(picture)), _CUT_OFF, 1)
    scores[(boxes[:, 2:] - boxes[:, :2]).min(axis=1) < CELL] = 0
    kept = _suppress_overlaps(boxes, scores, _LEAST_SCORE, 0.5)[:_MOST_FRAMED]
    frames = [framed(picture, box) for box in boxes[kept]]
    if not frames:
        return []
    scores = scores[kept] * [frame.merit for frame in frames]
    return _apart(frames, scores * _size_factor(frames, scores), size_of(picture))


def _size_factor(frames: list[Framed], scores: Array) -> Array:
    """Return a factor that lowers the score of small, attached things in a crowd, such as boots."""
    sizes = np.sqrt(area(np.array([frame.box for frame in frames])))
    usual = np.median(sizes[np.argsort(-scores)[:40]])
    least = np.interp(len(frames), _CROWD, (1, 0.6))
    return np.where([frame.is_free for frame in frames], 1, np.interp(sizes / usual, (0.5, 1.2), (least, 1)))


def _apart(frames: list[Framed], scores: Array, size: tuple[int, int]) -> list[Thing]:
    """Return the things that do not overlap. A whole wins over its part, unless that is much surer."""
    boxes, wholes, margins, *_ = (np.array(column) for column in zip(*frames, strict=True))
    areas = area(boxes)
    least = np.minimum(areas[:, None], areas)
    overlaps = shared_area(boxes[:, None], boxes) > _SHARED * least
    # One that has grown over the other. They are two things only if the network is sure of both.
    covers = shared_area(wholes[:, None], boxes) > _SHARED * least
    is_sure = scores > _SURE
    clashes = overlaps | (covers | covers.T) & ~(is_sure[:, None] & is_sure)
    # A doubtful scrap at the edge of a surer thing's card is its foot or its tail.
    touches = shared_area((wholes + OUTWARDS * margins)[:, None], wholes) > _TOUCHING * area(wholes)
    is_scrap = touches & (scores < scores[:, None]) & ~is_sure
    clashes |= is_scrap | is_scrap.T
    holds_surer = (shared_area(boxes[:, None], boxes) > 0.7 * areas) & (scores > scores[:, None])
    taken: list[int] = []
    for index in np.argsort(-scores * areas ** (_SIZE_BONUS / 2)):
        is_group = not overlaps[np.ix_(holds_surer[index], holds_surer[index])].all()
        if not (is_group or clashes[index, taken].any()):
            taken.append(index)
    is_greedy = covers[np.ix_(taken, taken)].sum(axis=1) > 1
    cards = np.where(is_greedy[:, None], boxes[taken], wholes[taken]) + OUTWARDS * margins[taken]
    cards = cards.round().clip(0, size * 2).astype(int)
    return [
        Thing(Box(*card), float(scores[index]), boxes[index], frames[index].is_free)
        for card, index in zip(cards.tolist(), taken, strict=True)
    ]


def _levels(picture: Pixels, smallest: float) -> Iterator[_Level]:
    network, size = Network(), size_of(picture)
    level = resized(picture, min(_SMALLEST_SEEN / smallest, math.sqrt(_MOST_PIXELS / math.prod(size))))[0]
    while True:
        boxes, scores = network.boxes(level)
        zoom = np.divide(size, size_of(level))
        yield _Level(boxes * np.tile(zoom, 2), scores, CELL * float(zoom.mean()))
        if min(size_of(level)) < _SMALLEST_LEVEL * _LEVEL_STEP:
            return
        level = resized(level, 1 / _LEVEL_STEP)[0]


def _proposals(levels: list[_Level]) -> Array:
    """Return the boxes that the levels propose. Coarse levels go first, so parts do not crowd them out."""
    boxes = np.concatenate([level.boxes[level.scores > _LEAST_VOTE] for level in levels])
    scores = np.concatenate([level.scores[level.scores > _LEAST_VOTE] * level.cell**0.3 for level in levels])
    return boxes[_suppress_overlaps(boxes, scores, 0, _SAME)[:_MOST_PROPOSALS]]


def _suppress_overlaps(boxes: Array, scores: Array, least: float, overlap: float) -> Array:
    """Return the indexes that non-maximum suppression keeps."""
    rectangles = np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]]).tolist()
    return np.array(cv2.dnn.NMSBoxes(rectangles, scores.tolist(), least, overlap, top_k=_MOST_VOTES), int)


def _refined_by_votes(boxes: Array, levels: list[_Level]) -> tuple[Array, Array]:
    """Return the boxes refined by the votes of the cells inside them, and how well those agree."""
    middles, sides = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    spots, asked = middles[:, None] + _VOTERS * sides[:, None], boxes[:, None]
    total, weight = boxes * 1e-9, np.full(len(boxes), 1e-9)
    agreements = [np.zeros(len(boxes))] * len(_LEVELS)
    for level in levels:
        cells = (spots / level.cell).astype(int).clip(0, np.subtract(level.scores.shape[::-1], 1))
        votes, scores = (answers[cells[..., 1], cells[..., 0]] for answers in (level.boxes, level.scores))
        scores = scores * np.interp(np.sqrt(area(asked)) / level.cell, _KNOWN_CELLS, (0, 1, 1, 0))
        shared = shared_area(votes, asked)
        overlap = shared / (area(votes) + area(asked) - shared)
        agreements.append((scores * overlap).mean(axis=1))
        weights = scores * overlap**2
        total, weight = total + (weights[..., None] * votes).sum(axis=1), weight + weights.sum(axis=1)
    return total / weight[:, None], np.dot(_LEVELS, np.sort(agreements, axis=0)[::-1][: len(_LEVELS)])


def _is_at_edge(boxes: Array, size: tuple[int, int]) -> Array:
    gaps = np.hstack([boxes[:, :2], size - boxes[:, 2:]])
    return np.asarray((gaps < 0.03 * np.tile(boxes[:, 2:] - boxes[:, :2], 2)).any(axis=1))


def area(boxes: Array) -> Array:
    return np.asarray((boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1]))


def shared_area(boxes: Array, others: Array) -> Array:
    sides = np.minimum(boxes[..., 2:], others[..., 2:]) - np.maximum(boxes[..., :2], others[..., :2])
    return np.asarray(sides.clip(0).prod(axis=-1))
