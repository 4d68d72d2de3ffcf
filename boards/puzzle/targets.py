"""Gathering the marks round a scene into targets, each cut out with its caption."""

from dataclasses import dataclass

import cv2
import numpy as np

from boards.captions import read_caption
from boards.grid import Box
from boards.puzzle.frames import without_frames
from boards.puzzle.lettering import find_lettering, paper_round
from boards.puzzle.marks import (
    Mark,
    cut,
    rescaled,
    share_within,
)
from boards.puzzle.phrases import captions_of, is_level_with
from vision.camera.arrays import Array, disc, size_of
from vision.loading import Pixels

MOST_TARGETS = 60
_MOST_MARKS, _MOST_SUSPECTS = 1500, 10
_SMALLEST, _SMALLEST_OF_USUAL = 0.016, 0.26  # A target's size, as a share of the page and of the others'.
_THINNEST = 16
_PIECE_GAP = 0.08  # Within a target, as a share of the usual size.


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


def targets_among(page: Pixels, small: Pixels, edges: Array, marks: list[Mark]) -> list[Target]:
    """Return the targets in reading order. The edges and marks are those of `small`, a copy of the page."""
    if len(marks) > _MOST_MARKS:
        return []
    least = _SMALLEST * max(edges.shape)
    marks = without_frames([mark for mark in marks if not _is_cut_off(mark, edges)], small, edges, least)
    text = find_lettering(small, marks)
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
    labels = list(captions_of(tall, marks).values())
    # What lies on a line of captions, and is not one of them, is a blurred word or a target as flat as one.
    flat = [group for group in groups if is_level_with(_joined(group).box, labels)]
    groups = [group for group in groups if group not in flat]
    suspects = [group for group in flat if not any(share_within(_joined(group).box, line) for line in labels)]
    suspects += [group for group in crumbs + unsure if not is_level_with(_joined(group).box, labels)]
    groups, count = groups + suspects[:_MOST_SUSPECTS], len(groups)
    captions = captions_of(groups, marks)

    def is_labelled(number: int) -> bool:
        line = captions.get(number)
        return line is not None and _joined(groups[number]).height > 1.5 * (line.bottom - line.top)

    targets = [
        Target(
            _cut_out(page, small, group),
            rescaled(_joined(group).box, small, page),
            cut(page, rescaled(captions[number], small, page), 2) if number in captions else None,
            may_be_text=number >= count and not is_labelled(number),
        )
        for number, group in enumerate(groups)
    ]
    return _in_reading_order(targets)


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


def _in_reading_order(targets: list[Target]) -> list[Target]:
    rows: list[list[Target]] = []
    for target in sorted(targets, key=lambda target: target.box.top + target.box.bottom):
        if not rows or target.box.top > (rows[-1][0].box.top + 3 * rows[-1][0].box.bottom) / 4:
            rows.append([])
        rows[-1].append(target)
    return [target for row in rows for target in sorted(row, key=lambda target: target.box.left)]
