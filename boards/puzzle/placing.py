"""Placing targets in a scene that is known to hide them: turned, resized or in other colours.

Places are ranked by *evidence*: how well the directions of the edges agree, weighed by how many there are.
"""

import math
import statistics
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np

from boards.grid import Box
from boards.pack import Place
from boards.progress import Progress, silent
from boards.puzzle.marks import cut
from common.errors import InputError
from vision.camera.arrays import Array, limit_area, project, resized, size_of
from vision.cards.straightening import rectangle
from vision.cores import in_parallel
from vision.loading import Pixels
from vision.matching import Match, Matcher
from vision.matching.board import Board
from vision.matching.outline import outline_poses, outline_scores
from vision.matching.scope import Range, compose
from vision.matching.subject import whole_reading

OFFERED = 4
_SCENE_PIXELS = 1.6e6
_PLAIN_EVIDENCE = 32.0  # A match with this much needs no search for rivals.
_SURE_EVIDENCE, _SURE_LEAD, _LIKELY_LEAD = 15.0, 1.3, 1.08
_COPY = 0.8  # A further match with this share of the best one's evidence is a copy.
_SHARES = (0.035, 0.25)  # The usual target's length over the scene's, when nothing else is known.
_LEEWAY = 1.9  # How much larger or smaller than the others a target may be hidden.
_UPRIGHT_DEGREES, _UPRIGHT_BONUS = 8, 1.1
_MATCH_BONUS = 1.1


@dataclass(frozen=True)
class Placing:
    """A target's `places`, if it has any, and the `candidates` to offer unless it `is_sure`."""

    places: tuple[Place, ...] = ()
    is_sure: bool = False
    candidates: tuple[Place, ...] = ()
    is_match: bool = False
    """Whether it has the key's colours and details too."""


@dataclass(frozen=True, eq=False)
class _Spot:
    """A place in the reduced scene."""

    corners: Array
    evidence: float
    score: float = 0.0
    is_match: bool = False

    def scale_of(self, picture: Pixels) -> float:
        return math.sqrt(cv2.contourArea(self.corners) / math.prod(picture.shape[:2]))


class SceneSearch:
    """The scene of a page, prepared for its targets. Places are in the page's pixels."""

    def __init__(self, page: Pixels, scene: Box, key: Sequence[Box] = ()) -> None:
        """No place is in `key`, whose boxes may reach into the scene's."""
        page = page.copy() if key else page
        for box in key:
            cut(page, box)[:] = np.median(cut(page, box, 3)[0], axis=0)
        picture, reduction = limit_area(cut(page, scene), _SCENE_PIXELS)
        self._zoom = float(reduction[0, 0])
        self._to_page = np.array([(1, 0, scene.left), (0, 1, scene.top), (0, 0, 1)]) @ np.linalg.inv(
            reduction
        )
        self._matcher = Matcher(picture)
        self._board = Board(self._matcher.picture)

    def place(
        self, targets: Sequence[Pixels], progress: Progress = silent, usual: float | None = None
    ) -> list[Placing]:
        """Return each target's placing. They share about one scale, which is `usual` if that is known."""
        pictures = [resized(target, self._zoom)[0] for target in targets]
        scales, matches = self._scales(pictures, usual), []
        for spots in in_parallel(lambda picture: self._matches(picture, scales), pictures):
            matches.append(spots)
            progress(0.3 * len(matches) / len(pictures), "Finding the targets")
        usual = _usual_scale(pictures, matches, _PLAIN_EVIDENCE * 0.7) or usual
        scales, found = self._scales(pictures, usual), []

        def search(number: int) -> list[_Spot]:
            spots = matches[number]
            return spots if _is_plain(spots) else self._candidates(pictures[number], scales, spots)

        for spots in in_parallel(search, range(len(pictures))):
            found.append(spots)
            progress(0.3 + 0.7 * len(found) / len(pictures), "Finding the targets")
        leaders = [spots if _is_plain(spots) or _leads(spots, _SURE_LEAD) else [] for spots in found]
        usual = _usual_scale(pictures, leaders, _SURE_EVIDENCE) or usual
        return [self._placing(*each, usual) for each in zip(pictures, found, strict=True)]

    def _scales(self, pictures: list[Pixels], usual: float | None) -> Range:
        if usual:
            return usual / _LEEWAY, usual * _LEEWAY
        ratio = max(self._matcher.picture.shape) / statistics.median(max(size_of(one)) for one in pictures)
        return _SHARES[0] * ratio, _SHARES[1] * ratio

    def _matches(self, picture: Pixels, scales: Range) -> list[_Spot]:
        with suppress(InputError):  # It is blank, or too small.
            return self._weighed(picture, self._matcher.find_all(picture, scales=scales)[: 10 * OFFERED])
        return []

    def _candidates(self, picture: Pixels, scales: Range, known: list[_Spot]) -> list[_Spot]:
        with suppress(InputError):
            matches = self._matcher.candidates(picture, 2 * OFFERED, scales=scales)
            known = known + self._weighed(picture, matches)
            if matches and matches[0].reason is None:  # With a match, `candidates` does not try outlines.
                whole = whole_reading(picture, self._board.ground)
                own = (scales[0] * whole.reduction, scales[1] * whole.reduction)
                poses, scores = outline_poses(self._board, whole, own, (0, math.pi), None, 2 * OFFERED)
                corners = cv2.transform(
                    rectangle(*size_of(picture))[None], cv2.invertAffineTransform(whole.to_card)
                )
                known += [_Spot(cv2.transform(corners, p)[0], s) for p, s in zip(poses, scores, strict=True)]
        return _apart(known)

    def _weighed(self, picture: Pixels, matches: list[Match]) -> list[_Spot]:
        if not matches:
            return []
        whole, edge = whole_reading(picture, self._board.ground), rectangle(*size_of(picture))
        quads = [np.array(match.corners, np.float32) for match in matches]
        poses = [compose(cv2.getAffineTransform(edge[:3], quad[:3]), whole.to_card) for quad in quads]
        evidence = outline_scores(self._board, whole, np.array(poses))
        return _apart(
            [
                _Spot(quad, float(each), match.score, match.reason is None)
                for quad, each, match in zip(quads, evidence, matches, strict=True)
            ]
        )

    def _placing(self, picture: Pixels, spots: list[_Spot], usual: float | None) -> Placing:
        def oddness(spot: _Spot) -> float:
            return abs(math.log(spot.scale_of(picture) / usual)) if usual else 0.0

        def merit(spot: _Spot) -> float:
            bonus = _UPRIGHT_BONUS if abs(_angle(spot.corners)) < _UPRIGHT_DEGREES else 1
            bonus *= _MATCH_BONUS if spot.is_match else 1
            return spot.evidence * bonus * math.exp(-(oddness(spot) ** 2))

        spots = sorted((spot for spot in spots if spot.evidence > 0), key=merit, reverse=True)
        if not spots:
            return Placing()
        best = spots[0]
        copies = [best]
        if best.is_match and best.evidence > _SURE_EVIDENCE:
            copies += [spot for spot in spots[1:] if spot.is_match and spot.evidence > _COPY * best.evidence]
        rival = max((merit(spot) for spot in spots if spot not in copies), default=0.0)
        # An outline can fit by chance, which is likelier if no other target has been found.
        least = _SURE_EVIDENCE if usual or best.is_match else _PLAIN_EVIDENCE
        if best.evidence > least and merit(best) > _SURE_LEAD * rival:
            return Placing(tuple(self._place(picture, spot) for spot in copies), True, (), best.is_match)
        offered = tuple(self._place(picture, spot) for spot in spots[:OFFERED])
        is_of_size = usual and (best.is_match or oddness(best) < math.log(1.4))
        is_likely = is_of_size and merit(best) > _LIKELY_LEAD * rival
        return Placing(offered[:1] if is_likely else (), False, offered)

    def _place(self, picture: Pixels, spot: _Spot) -> Place:
        width, height = size_of(self._matcher.picture)
        x, y = project(self._to_page, spot.corners.mean(axis=0).clip(0, (width - 1, height - 1))).tolist()
        corners = tuple((u, v) for u, v in project(self._to_page, spot.corners).round(2).tolist())
        # A score of 1 would say that a person had placed it.
        fit = round(_angle(spot.corners), 2), round(spot.scale_of(picture), 4), min(max(spot.score, 0), 0.999)
        return Place(round(x, 2), round(y, 2), corners, *fit)


def _angle(corners: Array) -> float:
    x, y = corners[1] - corners[0]
    return math.degrees(math.atan2(-y, x))


def _is_plain(spots: list[_Spot]) -> bool:
    return bool(spots) and spots[0].is_match and spots[0].evidence > _PLAIN_EVIDENCE


def _leads(spots: list[_Spot], lead: float) -> bool:
    return bool(spots) and all(spots[0].evidence > lead * spot.evidence for spot in spots[1:])


def _apart(spots: list[_Spot]) -> list[_Spot]:
    """Return the spots by their evidence, without those that lie on a better one."""
    kept: list[_Spot] = []
    # A match stands for its place, unless another pose there is much better.
    for spot in sorted(spots, key=lambda spot: -spot.evidence * (_MATCH_BONUS if spot.is_match else 1)):
        x, y = spot.corners.mean(axis=0).tolist()
        if all(cv2.pointPolygonTest(other.corners, (x, y), False) < 0 for other in kept):
            kept.append(spot)
    return sorted(kept, key=lambda spot: -spot.evidence)


def _usual_scale(pictures: list[Pixels], found: list[list[_Spot]], least: float) -> float | None:
    scales = [
        spots[0].scale_of(picture)
        for picture, spots in zip(pictures, found, strict=True)
        if spots and spots[0].evidence > least
    ]
    return statistics.median(scales) if len(scales) > 1 else None
