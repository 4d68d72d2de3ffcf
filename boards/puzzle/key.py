"""Reading a key: which of a page's marks are its targets, and where its scene lies."""

from dataclasses import dataclass

import cv2
import numpy as np

from boards.captions import read_caption
from boards.grid import Box
from boards.puzzle.lettering import find_lettering, paper_round
from boards.puzzle.marks import Mark, area_of, cut, edges_of, gradients, share_within, split_marks, union
from boards.puzzle.scene import scene_boxes
from vision.camera.arrays import Array, disc, limit_side, size_of
from vision.loading import Pixels

FEWEST_TARGETS, MOST_TARGETS = 4, 60
_SIDE = 1600
_MOST_SCENES = 5
_MOST_MARKS, _MOST_SUSPECTS = 1500, 10
_SCENE_SHARE, _PALE = 0.3, 110
_SMALLEST, _SMALLEST_OF_USUAL = 0.016, 0.26  # A target's size, as a share of the page and of the others'.
_THINNEST = 16
_PLAIN = 30
_PIECE_GAP, _ROOM = 0.08, 0.3  # Within a target and between two, as shares of the usual size.
_LITTLE_PRINT = 0.14


@dataclass(frozen=True, eq=False)
class Target:
    """A thing that a key asks for, alone on its paper.

    One that `may_be_text` is a target only if the scene plainly shows it.
    """

    picture: Pixels
    box: Box
    caption: Pixels | None = None
    may_be_text: bool = False

    def name(self) -> str | None:
        """Read the caption."""
        return None if self.caption is None else read_caption(self.caption)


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
        targets = _targets(page, small, edges, outside)
        box = _rescaled(scene, small, page)
        if len(targets) >= FEWEST_TARGETS and _stand_apart(targets, box):
            taken = [scene, *(_rescaled(target.box, page, small) for target in targets)]
            is_clean = (
                area_of(scene) > _SCENE_SHARE * edges.size and _print_beside(taken, edges) < _LITTLE_PRINT
            )
            is_tidy = _are_alike(targets)
            return Layout(box, targets, is_tidy, is_tidy and is_clean and _are_spaced(targets))
    return None


def targets_round(page: Pixels, scene: Box) -> list[Target]:
    """Return the targets outside a scene whose box is known, in reading order."""
    small = limit_side(page, _SIDE)
    edges = edges_of(small, *gradients(small))
    cut(edges, _rescaled(scene, page, small))[:] = 0
    around = Box(*np.add(_rescaled(scene, page, small), (-3, -3, 3, 3)))
    return _targets(
        page, small, edges, [one for one in split_marks(edges)[0] if not share_within(one.box, around)]
    )


def read_key(picture: Pixels) -> list[Target]:
    """Return the targets in reading order, if the picture shows a key and little else."""
    small = limit_side(picture, _SIDE)
    edges = edges_of(small, *gradients(small))
    targets = _targets(picture, small, edges, split_marks(edges, longest=0.55)[0])
    taken = [_rescaled(target.box, picture, small) for target in targets]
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


def _targets(page: Pixels, small: Pixels, edges: Array, marks: list[Mark]) -> list[Target]:
    if len(marks) > _MOST_MARKS:
        return []
    marks = _without_frames([mark for mark in marks if not _is_cut_off(mark, edges)], small, edges)
    text = find_lettering(small, marks)
    least = _SMALLEST * max(edges.shape)
    drawn = [mark for mark in marks if mark not in text]
    if not (sized := [mark for mark in drawn if mark.size > least]):
        return []
    usual = _usual_size(sized)
    least = max(least, _SMALLEST_OF_USUAL * usual)
    groups = [group for group in _grouped(drawn, _PIECE_GAP * usual) if _is_a_shape(_joined(group), least)]
    if len(groups) > MOST_TARGETS:
        return []
    # A number beside a target is small and plain, and so is a little heart.
    crumbs = [group for group in groups if _joined(group).size < 0.4 * usual]
    groups = [group for group in groups if group not in crumbs]
    unsure = [[mark] for mark, is_certain in text.items() if not is_certain and mark.height > 0.36 * usual]
    tall = [group for group in groups if _joined(group).height > 0.3 * usual]
    labels = list(_captions_of(tall, marks).values())
    groups, suspects = (
        [group for group in some if not _is_level_with(_joined(group).box, labels)]
        for some in (groups, crumbs + unsure)
    )
    groups, count = groups + suspects[:_MOST_SUSPECTS], len(groups)
    captions = _captions_of(groups, marks)

    def is_labelled(number: int) -> bool:
        line = captions.get(number)
        return line is not None and _joined(groups[number]).height > 1.5 * (line.bottom - line.top)

    targets = [
        Target(
            _cut_out(page, small, group),
            _rescaled(_joined(group).box, small, page),
            cut(page, _rescaled(captions[number], small, page), 2) if number in captions else None,
            may_be_text=number >= count and not is_labelled(number),
        )
        for number, group in enumerate(groups)
    ]
    return _in_reading_order(targets)


def _is_level_with(box: Box, captions: list[Box]) -> bool:
    """Return whether a box has a caption's height and lies on its line, as a blurred word does."""
    return any(
        box.bottom - box.top < 1.7 * (height := line.bottom - line.top)
        and abs(box.bottom - line.bottom) < 2 * height
        for line in captions
    )


def _is_a_shape(mark: Mark, least: float) -> bool:
    """Return whether a mark is neither a crumb nor a piece of a rule."""
    width, length = sorted(cv2.minAreaRect(mark.outline)[1])
    return mark.size > least and length < _THINNEST * width


def _is_cut_off(mark: Mark, edges: Array) -> bool:
    """Return whether a mark runs along the picture's edge, as a strip of the desk does."""
    x, y = mark.outline[:, 0].T
    width, height = size_of(edges)
    on_edge = mark.outline[(x < 2) | (y < 2) | (x > width - 3) | (y > height - 3), 0]
    return len(on_edge) > 0 and bool(np.ptp(on_edge, axis=0).max() > 0.3 * mark.size)


def _is_in_a_corner(mark: Mark, edges: Array) -> bool:
    """Return whether a mark is where the table shows beside a curved page that has been straightened."""
    gaps = np.minimum(mark.box[:2], np.subtract(size_of(edges), mark.box[2:]))
    return bool(gaps.max() < 0.02 * max(edges.shape))


def _without_frames(marks: list[Mark], page: Pixels, edges: Array) -> list[Mark]:
    """Replace each box or disc that recurs by what it holds. Tick boxes hold nothing."""
    convex = [mark for mark in marks if mark.size > _SMALLEST * max(edges.shape) and mark.is_convex]
    shapes = np.log([(mark.width, mark.height, mark.area / area_of(mark.box) + 1e-3) for mark in convex] or 1)
    frames = {
        mark
        for number, mark in enumerate(convex)
        if (np.abs(shapes - shapes[number]) < (0.15, 0.15, 0.07)).all(axis=1).sum() >= FEWEST_TARGETS
    }
    # In perspective, tick boxes differ in size.
    empty = {mark for mark in convex if _is_square(mark) and not _inside(mark, page, edges)}
    frames |= empty if len(empty) > 1 else set()
    return [inner for mark in marks for inner in (_inside(mark, page, edges) if mark in frames else [mark])]


def _is_square(mark: Mark) -> bool:
    width, length = sorted(cv2.minAreaRect(mark.outline)[1])
    return mark.area > 0.85 * width * length and length < 1.4 * width


def _inside(frame: Mark, page: Pixels, edges: Array) -> list[Mark]:
    left, top = int(frame.box.left), int(frame.box.top)
    framed = cut(edges, frame.box)
    hull = cv2.fillConvexPoly(np.zeros_like(framed), cv2.convexHull(frame.outline) - (left, top), (1,))
    depths = cv2.distanceTransform(np.pad(hull, 1), cv2.DIST_L2, 3)[1:-1, 1:-1].astype(int)
    inked = np.bincount(depths.ravel(), framed.ravel()) / np.bincount(depths.ravel()).clip(1)
    # The frame ends at the last ring near the outside that is mostly ink.
    rim = max(np.flatnonzero(inked[: len(inked) // 4 + 4] > 0.6), default=0) + 2
    inner = (framed * (depths > rim)).astype(np.uint8)
    outlines = cv2.findContours(inner, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(left, top))[0]
    held = [mark for mark in map(Mark, outlines) if mark.area > 12]
    # A scene's crop fills its box to the edge, and is all one target.
    within = cut(page, frame.box)[(depths > rim) & (depths <= rim + 3)]
    if held and np.percentile(np.abs(within - np.median(within, axis=0)).max(axis=1), 85) > _PLAIN:
        return [frame]
    return held


def _usual_size(marks: list[Mark]) -> float:
    """Return the median size, with each mark counted by its size, so that crumbs do not decide."""
    sizes = np.sort([mark.size for mark in marks])
    return float(sizes[np.searchsorted(sizes.cumsum(), sizes.sum() / 2)])


def _grouped(marks: list[Mark], gap: float) -> list[list[Mark]]:
    """Gather the pieces of each drawing: those within a larger piece's hull, and small ones close to it."""
    groups: list[list[Mark]] = []
    hulls: list[Array] = []
    for mark in sorted(marks, key=lambda mark: -mark.size):
        points = cv2.convexHull(mark.outline)[:, 0].tolist()
        reach = Box(*np.add(mark.box, (-gap, -gap, gap, gap)))
        for number, (group, hull) in enumerate(zip(groups, hulls, strict=True)):
            if not any(share_within(piece.box, reach) for piece in group):
                continue
            depths = [cv2.pointPolygonTest(hull, point, True) for point in points]
            is_piece = mark.size < 0.5 * group[0].size
            if np.median(depths) > 0 or max(depths) > -gap * (1 if is_piece else 0.25):
                group.append(mark)
                hulls[number] = _joined(group).outline
                break
        else:
            groups.append([mark])
            hulls.append(cv2.convexHull(mark.outline))
    return groups


def _joined(group: list[Mark]) -> Mark:
    return Mark(cv2.convexHull(np.vstack([mark.outline for mark in group])))


def _cut_out(page: Pixels, small: Pixels, group: list[Mark]) -> Pixels:
    """Return a target at the page's full size, with a margin, and with its neighbours painted over."""
    whole, zoom = _joined(group), page.shape[1] / small.shape[1]
    margin = 3 + round(0.05 * whole.size)
    left, top, right, bottom = (np.add(whole.box, (-margin, -margin, margin, margin)) * zoom).astype(int)
    shift = np.array([(1, 0, -left), (0, 1, -top)], float)
    paper = paper_round(small, whole)
    picture = cv2.warpAffine(page, shift, (right - left, bottom - top), borderValue=paper.tolist())
    # The hull keeps a pale body whose outline has gaps.
    hull = ((whole.outline + 0.5) * zoom - (left, top)).astype(np.int32)
    own = cv2.dilate(cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), hull, (1,)), disc(3))
    return np.asarray(np.where(own[..., None], picture, paper), np.uint8)


def _captions_of(groups: list[list[Mark]], marks: list[Mark]) -> dict[int, Box]:
    """Return the box of each target's caption, by its position in the list. All lie on the same side."""
    targets, used = [_joined(group).box for group in groups], {mark for group in groups for mark in group}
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


def _rescaled(box: Box, source: Pixels, destination: Pixels) -> Box:
    """Return a box of one picture in the pixels of a resized copy of it."""
    size = size_of(destination) * 2
    return Box(*(np.multiply(box, size) / (size_of(source) * 2)).round().clip(0, size).tolist())


def _in_reading_order(targets: list[Target]) -> list[Target]:
    rows: list[list[Target]] = []
    for target in sorted(targets, key=lambda target: target.box.top + target.box.bottom):
        if not rows or target.box.top > (rows[-1][0].box.top + 3 * rows[-1][0].box.bottom) / 4:
            rows.append([])
        rows[-1].append(target)
    return [target for row in rows for target in sorted(row, key=lambda target: target.box.left)]
