"""A known picture of a card, and whether a photograph shows it at a given place.

The matcher's judge makes that decision. This module only lines the two pictures up for it.
"""

import cv2
import numpy as np

from common.errors import InputError
from vision.camera.arrays import Array, disc, limit_side, project, size_of
from vision.cards.straightening import Quad, homography_onto, rectangle, side_lengths, straighten
from vision.matching.board import Board
from vision.matching.candidate import Candidate
from vision.matching.judge import Judge
from vision.matching.judge import judge as strict_judge
from vision.matching.pair import Pair
from vision.matching.scope import compose
from vision.matching.subject import Subject, whole_reading

Window = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a picture's width and height."""

WHOLE: Window = (0, 0, 1, 1)
THUMBNAIL = 48
_LONGEST_SIDE = 256
_MARGIN = 0.25  # How much the judge is shown round the card, as a share of its longer side.
_SAME_THUMBNAILS = 0.7  # Two pictures whose thumbnails correlate less are not worth judging.
_RIM = 0.025  # This share of each side is not judged, since its surroundings blur into it.
_NEARLY = 0.6  # A place that scores less differs by more than a thumb.
_COVER_REACH, _MOST_COVERED = 0.08, 0.25  # Shares of the shorter side, and of the area.
_NEVER_COVERED = (0.2, 0.25, 0.8, 0.7)  # What differs here counts, even if it joins a thumb.
_CLEAN_BELIEF = 0.8  # A later frame will do, so a card in doubt is better left unnamed.
_MOST_CAST = 1.2
_WHITE = np.full(3, 255, np.uint8)


class Face:
    """An RGB or RGBA picture of a card. Its transparent parts may show anything."""

    def __init__(self, picture: Array, window: Window = WHOLE) -> None:
        """A `window` holds all that sets the card apart, so a thumb may cover the rest."""
        self.window = window
        self.picture = limit_side(picture, _LONGEST_SIDE)
        self.size = size_of(self.picture)
        square = cv2.resize(self.picture, (THUMBNAIL, THUMBNAIL), interpolation=cv2.INTER_AREA)
        self.mask: Array | None = (square[..., 3] > 200).view(np.uint8) if square.shape[2] == 4 else None
        self.thumbnail = local_contrast(square[..., :3], self.mask)

    def align(self, photo: Array, quad: Quad, blur: int = 3) -> Quad:
        """Return the face's corners in the photograph, refined from rough ones.

        The method is ECC (Evangelidis and Psarakis, 2008). If it fails, the rough corners are returned.
        """
        if self.mask is not None:
            return quad  # ECC goes astray on the thin parts that a mask leaves.
        edge, seen = rectangle(THUMBNAIL, THUMBNAIL), straighten(photo, quad, THUMBNAIL, THUMBNAIL)
        ours, theirs = (each.mean(axis=2) for each in (self.thumbnail, local_contrast(seen)))
        until = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3
        everywhere = np.ones(ours.shape, np.uint8)
        try:
            _, step = cv2.findTransformECC(
                ours, theirs, np.eye(3, dtype=np.float32), cv2.MOTION_HOMOGRAPHY, until, everywhere, blur
            )
        except cv2.error:  # This is how ECC says that nothing lines up.
            return quad
        moved = project(step, edge)
        if np.abs(moved - edge).max() > THUMBNAIL / 4:
            return quad
        return project(homography_onto(quad, THUMBNAIL, THUMBNAIL), moved).astype(np.float32)

    def match_at(self, photo: Array, quad: Quad, judge: Judge = strict_judge) -> Candidate | None:
        """Return the match if the photograph shows the face at exactly these corners, or else None."""
        found = self._judge_part(self.picture, self.window, photo, quad, judge)
        if self.window == WHOLE or found is None:
            return found if found and found.is_match else None
        if not _is_clean(found) and found.score > _NEARLY:
            # A thumb or its shadow may reach into the window. Unlike another hat, it comes from the edge.
            whole = self._judge_part(self.picture, WHOLE, photo, quad, judge)
            if whole and (uncovered := self._uncovered(whole)) is not None:
                picture = np.dstack([self.picture[..., :3], uncovered])
                found = self._judge_part(picture, self.window, photo, quad, judge)
        return found if found and _is_clean(found) else None

    def is_at(self, photo: Array, quad: Quad) -> bool:
        """Return whether the photograph surely shows all of this face near these corners."""
        found = self.match_at(photo, self.align(photo, quad))
        return found is not None and found.is_firm and not found.is_covered

    def is_same_as(self, other: "Face") -> bool:
        """Return whether two opaque faces show the same card, turned by any number of quarters."""
        # The judge forgives a grey card any colours, so it is asked both ways.
        return self._fills(other) and other._fills(self)

    def _fills(self, other: "Face") -> bool:
        scores = [correlation(np.rot90(self.thumbnail, turn), other.thumbnail) for turn in range(4)]
        quad = np.roll(rectangle(*other.size), int(np.argmax(scores)), axis=0)
        return max(scores) > _SAME_THUMBNAILS and self.is_at(other.picture, quad)

    def _judge_part(
        self, picture: Array, window: Window, photo: Array, quad: Quad, judge: Judge
    ) -> Candidate | None:
        left, top, right, bottom = self._box(window)
        try:
            subject = whole_reading(np.ascontiguousarray(picture[top:bottom, left:right]), _WHITE)
        except InputError:
            return None
        # The judge is shown the place from straight above, in no more detail than the photograph has.
        zoom, margin = min(1.0, side_lengths(quad).sum() / (2 * sum(self.size))), _MARGIN * max(self.size)
        width, height = right - left + 2 * margin, bottom - top + 2 * margin
        around, size = rectangle(width, height) - margin, (round(width * zoom), round(height * zoom))
        corners = project(homography_onto(quad, *self.size), np.add(around, (left, top)))
        seen, rim = straighten(photo, corners, *size), max(round(margin * zoom), 1)
        seen = cv2.transform(seen, np.diag(_exposure(seen[rim:-rim, rim:-rim], subject)))
        pose = compose(np.linalg.inv(homography_onto(around, *size))[:2], subject.to_card)
        return Candidate.judged(Pair(Board(seen), subject, pose), judge)

    def _uncovered(self, whole: Candidate) -> Array | None:
        """Return an alpha channel that hides what differs from the face's edge inwards, or None."""
        if whole.differing is None:
            return None
        to_face = compose(whole.subject.to_card, cv2.invertAffineTransform(whole.pose))
        matrix = compose(to_face, whole.differing[1])
        matrix[:, 2] += self._box(WHOLE)[:2]
        parts = cv2.connectedComponents(cv2.warpAffine(whole.differing[0], matrix, self.size))[1]
        reach = round(_COVER_REACH * min(self.size))
        at_edge = parts.copy()
        at_edge[reach:-reach, reach:-reach] = 0
        covered = cv2.dilate(np.isin(parts, at_edge[at_edge > 0]).view(np.uint8), disc(2 * reach))
        left, top, right, bottom = self._box(_NEVER_COVERED)
        covered[top:bottom, left:right] = 0
        return (covered == 0) * np.uint8(255) if 0 < (covered > 0).mean() < _MOST_COVERED else None

    def _box(self, window: Window) -> list[int]:
        """Return the window's edges in pixels, without its rim."""
        inset = np.add(window, np.multiply((1, 1, -1, -1), _RIM))
        return [round(edge) for edge in inset * (self.size * 2)]


def _is_clean(found: Candidate) -> bool:
    """Return whether it is a match with no part in doubt."""
    return found.is_firm or (found.is_match and found.belief > _CLEAN_BELIEF and found.differing is None)


def _exposure(seen: Array, subject: Subject) -> Array:
    """Return the gains that make the light parts of `seen` as light as the face's, as a camera would."""
    ours, theirs = (cv2.resize(each, (24, 24), interpolation=cv2.INTER_AREA) for each in (subject.card, seen))
    counts = np.s_[:] if subject.card_mask is None else cv2.resize(subject.card_mask, (24, 24)).ravel() > 0
    ours, theirs = (np.percentile(each.reshape(-1, 3)[counts], 90, axis=0) + 1 for each in (ours, theirs))
    gain = ours.sum() / theirs.sum()
    return np.asarray(np.clip(ours / theirs, gain / _MOST_CAST, gain * _MOST_CAST))


def local_contrast(square: Array, mask: Array | None = None) -> Array:
    """Return each pixel's difference from its surroundings, over how much they vary. Light cancels out."""
    values = square.astype(np.float32)
    if mask is not None:
        values[mask == 0] = cv2.mean(values, mask)[:3]
    detail = cv2.GaussianBlur(values, (0, 0), 0.8) - cv2.blur(values, (9, 9))
    energy = cv2.blur(cv2.transform(detail * detail, np.full((1, 3), 1 / 3)), (11, 11))
    weights = (1 if mask is None else mask) / np.sqrt(energy + 0.1 * energy.mean() + 1)
    return np.asarray(detail * weights[..., None], np.float32)


def correlation(first: Array, second: Array) -> float:
    return float(np.vdot(first, second) / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))
