"""Which known cards a frame shows, and where.

Outlines and keypoints propose places. Thumbnails pick the likeliest faces for each place, and the matcher's
judge decides whether it shows one of them.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.camera.arrays import Array, limit_area, project, scaling
from vision.camera.keypoints import KeypointIndex, Keypoints, detect, joined
from vision.camera.pose import Pose
from vision.cards.faces import THUMBNAIL, WHOLE, Face, Window, local_contrast
from vision.cards.outlines import find_outlines
from vision.cards.straightening import Quad, enlarged, rectangle, straighten
from vision.masks import Masks, edge_masks
from vision.matching.judge import Judge
from vision.matching.judge import judge as strict_judge

_SQUARE = (THUMBNAIL, THUMBNAIL)
_FRAME_PIXELS = 1_000_000
_SMALLEST_AREA = 900
# Correlations of thumbnails, of which only the first is taken before aligning.
_WORTH_ALIGNING, _LIKE_THE_DECK, _WORTH_JUDGING = 0.3, 0.5, 0.68
_RIVAL_GAP = 0.06  # A face whose thumbnail is this close behind the best is judged too.
_MOST_RIVALS = _PLACES_FOR_A_FACE = 3
_LEAST_VISIBLE = 0.7
_CLEAR_LEAD = 0.8  # If the judge accepts two faces, the winner's misfit is below this share of the other's.


@dataclass(frozen=True, eq=False)
class Sighting:
    index: int | None
    """The face's place in the list, or None for a card that resembles the deck but cannot be named."""
    corners: Quad
    """The face's top-left, top-right, bottom-right and bottom-left corners, in frame pixels."""
    score: float


class CardIdentifier:
    """Identifies known faces at any angle, in perspective and in a mirror. Threads may share it."""

    def __init__(
        self,
        faces: Sequence[Face],
        *,
        masks: Masks = edge_masks,
        by_keypoints: bool = True,
        judge: Judge = strict_judge,
    ) -> None:
        """`masks` suit the cards' edge. `by_keypoints` is slower, but finds cards with a broken outline."""
        self._faces, self._masks, self._by_keypoints, self._judge = faces, masks, by_keypoints, judge
        self._thumbnails = np.array([_unit(face.thumbnail) for face in self._faces])

    def find(self, frame: Array, printed: Mapping[int, Quad] | None = None) -> list[Sighting]:
        """Return the cards in an RGB frame, the clearest first.

        `printed` has, for some faces, a place in the frame that shows the picture but is no card.
        """
        frame, to_small = limit_area(frame, _FRAME_PIXELS)
        printed = {face: project(to_small, quad).astype(np.float32) for face, quad in (printed or {}).items()}
        named: list[Sighting] = []
        unnamed: list[Sighting] = []
        for quad in self._proposals(frame, printed):
            if not _lies_on(quad, named) and (sighting := self._identify(frame, quad)):
                (unnamed if sighting.index is None else named).append(sighting)
        found = sorted(named, key=lambda sighting: -sighting.score)
        for sighting in unnamed:
            if not _lies_on(sighting.corners, found):
                found.append(sighting)
        to_frame = np.linalg.inv(to_small)
        return [replace(each, corners=project(to_frame, each.corners).astype(np.float32)) for each in found]

    def _proposals(self, frame: Array, printed: Mapping[int, Quad]) -> Iterator[Quad]:
        quads = [outline.quad for outline in find_outlines(frame, self._masks) if not outline.is_round]
        yield from quads
        # Where a card's edge does not show against the table, its window still does.
        for left, top, right, bottom in {face.window for face in self._faces} - {WHOLE}:
            across, down = 1 / (right - left), 1 / (bottom - top)
            yield from (
                enlarged(quad, growth) for quad in quads for growth in ((across, down), (down, across))
            )
        if self._by_keypoints:
            seen = detect(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), np.eye(3), 3500)
            for keypoints in (seen, seen.mirrored()):
                for index, owners in self._keypoints:
                    yield from _keypoint_proposals(keypoints, index, owners, printed)

    @cached_property
    def _keypoints(self) -> list[tuple[KeypointIndex, Array]]:
        """The faces' keypoints in their thumbnails' coordinates, and the face that each belongs to.

        Each layout has its own index, or a picture and the card that frames it would be rivals.
        """
        layouts: defaultdict[Window, dict[int, Keypoints]] = defaultdict(dict)
        for number, face in enumerate(self._faces):
            grey = cv2.cvtColor(face.picture, cv2.COLOR_RGB2GRAY)
            layouts[face.window][number] = detect(grey, scaling(_SQUARE, face.size), 200)
        return [
            (
                KeypointIndex(joined([*parts.values()])),
                np.repeat([*parts], [len(p.points) for p in parts.values()]),
            )
            for parts in layouts.values()
        ]

    def _identify(self, frame: Array, quad: Quad) -> Sighting | None:
        square = straighten(frame, quad, *_SQUARE)
        # Transposing a square reverses the order of its corners, but for the first.
        sides = ((square, quad), (square.transpose(1, 0, 2), quad[[0, 3, 2, 1]]))
        turns = [(np.rot90(side, n), np.roll(order, -n, axis=0)) for side, order in sides for n in range(4)]
        scores = self._scores([turned for turned, _ in turns])
        turn, best = divmod(int(scores.argmax()), len(self._faces))
        if scores[turn, best] < _WORTH_ALIGNING:
            return None
        quad = self._faces[best].align(frame, turns[turn][1], blur=7)
        scores = self._scores([straighten(frame, quad, *_SQUARE)])[0]
        if scores.max() < _LIKE_THE_DECK:
            return None
        matches = []
        worth_judging = scores > max(scores.max() - _RIVAL_GAP, _WORTH_JUDGING)
        for index in np.argsort(-scores)[: min(_MOST_RIVALS, worth_judging.sum())]:
            corners = self._faces[index].align(frame, quad)
            found = self._faces[index].match_at(frame, corners, self._judge)
            if found and found.visible > _LEAST_VISIBLE:
                matches.append((found.misfit, Sighting(int(index), corners, found.score)))
        matches.sort(key=lambda match: match[0])
        if len(matches) == 1 or (matches and matches[0][0] < _CLEAR_LEAD * matches[1][0]):
            return matches[0][1]
        return Sighting(None, quad, 0)

    def _scores(self, squares: list[Array]) -> Array:
        """Return the correlation of each straightened card (rows) with each face's thumbnail (columns)."""
        scores = np.array([_unit(local_contrast(square)) for square in squares]) @ self._thumbnails.T
        for index, face in enumerate(self._faces):
            if face.mask is not None:
                masked = [_unit(local_contrast(square, face.mask)) for square in squares]
                scores[:, index] = masked @ self._thumbnails[index]
        return np.asarray(scores)


def _keypoint_proposals(
    seen: Keypoints, index: KeypointIndex, owners: Array, printed: Mapping[int, Quad]
) -> Iterator[Quad]:
    """Yield a place for each face with matches. A deck shares a layout, so a wrong face may serve too."""
    ours, theirs = index.match(seen, same_place=1.5, ratio=0.8)
    is_on_a_card = [
        face not in printed or cv2.pointPolygonTest(printed[face], point, False) < 0
        for face, point in zip(owners[theirs].tolist(), seen.points[ours].tolist(), strict=True)
    ]
    ours, theirs = ours[is_on_a_card], theirs[is_on_a_card]
    known, shown, votes = index.points[theirs], seen.points[ours], np.bincount(owners[theirs])
    for face in np.argsort(-votes)[: min(16, (votes >= 4).sum())]:
        own = np.flatnonzero(owners[theirs] == face)
        # A board may show a part of the picture again, and more sharply than the card does.
        for _ in range(_PLACES_FOR_A_FACE):
            affine, agree = cv2.estimateAffine2D(
                known[own], shown[own], ransacReprojThreshold=4, maxIters=1000
            )
            if affine is None or agree.sum() < 4:
                break
            if (quad := _quad_near(np.vstack([affine, [0, 0, 1]]), known, shown)) is not None:
                yield quad
            if len(own := own[agree.ravel() == 0]) < 4:
                break


def _quad_near(pose: Array, known: Array, shown: Array) -> Quad | None:
    """Return a face's corners from all the matches that fit a rough pose, or None if no card lies so."""
    slack = 2.25 * math.sqrt(abs(np.linalg.det(pose)))
    near = np.linalg.norm(project(pose, known) - shown, axis=1) < slack
    exact = cv2.findHomography(known[near], shown[near], cv2.RANSAC, 3)[0] if near.sum() >= 12 else None
    if exact is not None and Pose(_SQUARE, exact).is_plausible():
        pose = exact
    quad = project(pose, rectangle(*_SQUARE)).astype(np.float32)
    return quad if Pose(_SQUARE, pose).is_plausible() and cv2.contourArea(quad) > _SMALLEST_AREA else None


def _unit(thumbnail: Array) -> Array:
    return np.asarray(thumbnail.ravel() / (np.linalg.norm(thumbnail) + 1e-6))


def _lies_on(quad: Quad, cards: Iterable[Sighting]) -> bool:
    """Return whether the quad's centre is within any of the cards."""
    centre = tuple(quad.mean(axis=0).tolist())
    return any(cv2.pointPolygonTest(card.corners, centre, False) > 0 for card in cards)
