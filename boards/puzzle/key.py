"""Reading a key: which of a page's marks are its targets, and where its scene lies."""

from dataclasses import dataclass

import numpy as np

from boards.grid import Box
from boards.puzzle.marks import (
    Mark,
    area_of,
    cut,
    edges_of,
    gradients,
    rescaled,
    share_within,
    split_marks,
)
from boards.puzzle.scene import scene_boxes
from boards.puzzle.targets import Target, targets_among
from vision.camera.arrays import Array, limit_side, size_of
from vision.loading import Pixels

FEWEST_TARGETS = 4
_SIDE = 1600
_MOST_SCENES = 5
_SCENE_SHARE, _PALE = 0.3, 110
_ROOM = 0.3  # Between two targets, as a share of the usual size.
_HIDING = 3  # A scene is at least so many times as large as all that it hides.
_LITTLE_PRINT, _CROWDED = 0.14, 0.25  # Shares of edges beside the targets. A crowd is more of the scene.


@dataclass(frozen=True)
class Layout:
    """A page's scene and the targets round it, in reading order."""

    scene: Box
    targets: list[Target]
    is_tidy: bool = False
    """Whether it has the look of a key: things of about one size on pale paper."""
    is_obvious: bool = False
    """Whether it can be nothing else: a large scene, things with room or captions, and little other print."""


def read_layout(page: Pixels) -> Layout | None:
    """Return the scene and the key of an upright page, or None if too little lies round its scene."""
    small = limit_side(page, _SIDE)
    across, down = gradients(small)
    edges = edges_of(small, across, down)
    marks, large = split_marks(edges)
    for scene in scene_boxes(marks, large, across, down)[:_MOST_SCENES]:
        outside = [m for m in marks if share_within(m.box, scene) < 0.6 and not _is_in_a_corner(m, edges)]
        targets = targets_among(page, small, edges, outside)
        box = rescaled(scene, small, page)
        taken = [scene, *(rescaled(target.box, page, small) for target in targets)]
        beside = _print_beside(taken, edges)
        if len(targets) >= FEWEST_TARGETS and _stand_apart(targets, box) and beside < _CROWDED:
            is_large = area_of(scene) > max(_SCENE_SHARE * edges.size, _HIDING * sum(map(area_of, taken[1:])))
            is_tidy = _are_alike(targets)
            is_obvious = is_tidy and is_large and beside < _LITTLE_PRINT and _are_spaced(targets)
            return Layout(box, targets, is_tidy, is_obvious)
    return None


def targets_round(page: Pixels, scene: Box) -> list[Target]:
    """Return the targets outside a scene whose box is known, in reading order."""
    small = limit_side(page, _SIDE)
    edges = edges_of(small, *gradients(small))
    cut(edges, rescaled(scene, page, small))[:] = 0
    around = Box(*np.add(rescaled(scene, page, small), (-3, -3, 3, 3)))
    return targets_among(
        page, small, edges, [one for one in split_marks(edges)[0] if not share_within(one.box, around)]
    )


def read_key(picture: Pixels) -> list[Target]:
    """Return the targets in reading order, if the picture shows a key and little else."""
    small = limit_side(picture, _SIDE)
    edges = edges_of(small, *gradients(small))
    targets = targets_among(picture, small, edges, split_marks(edges, longest=0.55)[0])
    taken = [rescaled(target.box, picture, small) for target in targets]
    is_key = _are_alike(targets, FEWEST_TARGETS - 1) and _stand_apart(targets)
    return targets if is_key and _print_beside(taken, edges) < _LITTLE_PRINT else []


def _stand_apart(targets: list[Target], scene: Box | None = None) -> bool:
    """Return whether most boxes are clear of the others, as those in a heap of things are not."""
    boxes = [target.box for target in targets]
    others = boxes if scene is None else [*boxes, scene]
    crowded = sum(
        any(share_within(box, other) + share_within(other, box) > 0.1 for other in others if other is not box)
        for box in boxes
    )
    return crowded < 0.4 * len(targets)


def _are_alike(targets: list[Target], fewest: int = FEWEST_TARGETS) -> bool:
    certain = [target for target in targets if not target.may_be_text]
    if len(certain) < fewest:
        return False
    sizes = np.log2([max(target.picture.shape) for target in certain])
    papers = np.array([target.picture[0, 0] for target in certain]) + 1.0
    tints = papers / papers.max(axis=1, keepdims=True)
    fits = (np.abs(sizes - np.median(sizes)) < 1.1) & (papers.max(axis=1) > _PALE)
    return bool((fits & (np.abs(tints - np.median(tints, axis=0)).max(axis=1) < 0.08)).mean() > 0.7)


def _are_spaced(targets: list[Target]) -> bool:
    """Return whether targets have captions or room between them, as the characters of a text do not."""
    if any(target.caption is not None for target in targets):
        return True
    boxes = np.array([target.box for target in targets if not target.may_be_text])
    starts, ends = boxes[:, :2], boxes[:, 2:]
    gaps = (np.maximum(starts[:, None], starts) - np.minimum(ends[:, None], ends)).max(axis=2)
    return bool(np.median(np.sort(gaps)[:, 1]) > _ROOM * np.median((ends - starts).max(axis=1)))


def _print_beside(boxes: list[Box], edges: Array) -> float:
    """Return the share of edges in the page outside the boxes."""
    is_outside = np.ones(edges.shape, bool)
    for box in boxes:
        cut(is_outside, box, 4)[:] = False
    return float(edges[is_outside].sum() / max(is_outside.sum(), 1))


def _is_in_a_corner(mark: Mark, edges: Array) -> bool:
    """Return whether a mark is where the table shows beside a curved page that has been straightened."""
    gaps = np.minimum(mark.box[:2], np.subtract(size_of(edges), mark.box[2:]))
    return bool(gaps.max() < 0.02 * max(edges.shape))
