"""A verified pose: the verdict on it, how it ranks, and its form as a `Match`."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from vision.geometry import Point
from vision.matching import thresholds
from vision.matching.compute import Array
from vision.matching.detail import Agreement
from vision.matching.match import Match, NearMiss
from vision.matching.scope import scale_of, unstretched
from vision.matching.subject import Subject
from vision.matching.verify import Comparison

_UNSTRETCHED = 1.03

DETAIL_DIFFERS = "its detail differs"
TOO_PLAIN = "it has too little detail to be sure"
TOO_HIDDEN = "too little of it is seen"
SWAPPED = "its red and blue are swapped, as in an array from OpenCV"
COLOURS_DIFFER = "its colours differ"
PART_DIFFERS = "a part of it differs"
MIRRORED = "its mirror image fits better"


class Fit(IntEnum):
    """How well a place fits. The better it is, the sooner a search may stop."""

    NONE = 0
    BORDERLINE = 1  # A match only if the whole search meets no rival.
    FAIR = 2  # A match.
    GOOD = 3  # The slow rounds are not worth their cost.
    VERY_GOOD = 4  # Only a near twin could fit better, and a wide round would have met that.
    NEAR_EXACT = 5  # No other place could fit much better.


@dataclass(frozen=True, eq=False)
class Find:
    subject: Subject
    pose: Array
    comparison: Comparison
    objection: str | None = None
    """A reason against it that its own comparison does not show."""

    @cached_property
    def reason(self) -> str | None:
        """Why it is no match; None if it is one."""
        seen = self.comparison
        if self.objection or self.agrees_as_a_whole or self.agrees_where_seen:
            return self._objection()
        if seen.whole.score >= thresholds.LEAST_CUT_OUT_SCORE:
            return self._objection() or TOO_PLAIN
        is_hidden = (
            seen.seen.score >= thresholds.LOOK_ALIKE_SCORE and seen.seen.evidence >= thresholds.GOOD[1]
        )
        return self._objection() or TOO_HIDDEN if is_hidden else DETAIL_DIFFERS

    def _objection(self) -> str | None:
        colours = self.comparison.colours
        if not colours.agree:
            return SWAPPED if colours.are_swapped else COLOURS_DIFFER
        return self.objection or (PART_DIFFERS if self.comparison.is_altered else None)

    @property
    def is_match(self) -> bool:
        return self.reason is None

    @property
    def is_look_alike(self) -> bool:
        """No match, though most of its detail agrees."""
        return not self.is_match and (self.agrees_as_a_whole or self.agrees_where_seen)

    @cached_property
    def agrees_as_a_whole(self) -> bool:
        score, evidence = self.comparison.whole.score, self.comparison.whole.evidence
        is_slight_cut_out = self.subject.mask is not None and evidence < thresholds.AMPLE_EVIDENCE
        if score < (thresholds.LEAST_CUT_OUT_SCORE if is_slight_cut_out else thresholds.LEAST_SCORE):
            return False
        if self.comparison.stretch > thresholds.SQUARE_ON:
            return evidence >= thresholds.EVIDENCE_IF_STRETCHED
        scores, needed = thresholds.EVIDENCE_BY_SCORE
        return evidence >= needed[0] or evidence >= float(np.interp(score, scores, needed))

    @property
    def agrees_where_seen(self) -> bool:
        seen = self.comparison
        scores, needed = thresholds.SEEN_EVIDENCE_BY_SCORE
        return (
            seen.parts is not None
            and self._is_enough_seen()
            and _reaches(seen.seen, scores[0], float(np.interp(seen.seen.score, scores, needed)))
        )

    def _is_enough_seen(self) -> bool:
        is_figure = self.subject.mask is not None or self.subject.has_plain_border
        return self.comparison.visible >= (
            thresholds.LEAST_FIGURE_VISIBLE if is_figure else thresholds.LEAST_VISIBLE
        )

    def _nearly_agrees(self) -> bool:
        seen = self.comparison
        if seen.stretch <= thresholds.SQUARE_ON and _reaches(seen.whole, *thresholds.BORDERLINE):
            return True
        score, evidence = thresholds.BORDERLINE_COVERED
        if seen.stretch > thresholds.SQUARE_ON:
            evidence = thresholds.EVIDENCE_IF_STRETCHED
        return self._is_enough_seen() and (
            _reaches(seen.whole, *thresholds.BORDERLINE_STRETCHED) or _reaches(seen.seen, score, evidence)
        )

    @cached_property
    def fit(self) -> Fit:
        seen = self.comparison
        if not self.is_match:
            is_borderline = self.subject.mask is None and not self._objection() and self._nearly_agrees()
            return Fit.BORDERLINE if is_borderline else Fit.NONE

        def reaches(misfit: float, evidence: float) -> bool:
            return self.misfit <= misfit and self.evidence >= evidence

        if seen.parts is None and (reaches(*thresholds.NEAR_EXACT) or self.misfit <= thresholds.EXACT):
            return Fit.NEAR_EXACT
        if reaches(*(thresholds.VERY_GOOD if self.subject.mask is None else thresholds.VERY_GOOD_CUT_OUT)):
            return Fit.VERY_GOOD
        return Fit.GOOD if reaches(*thresholds.GOOD) else Fit.FAIR

    @property
    def score(self) -> float:
        return min(self.comparison.whole.score, 1.0)

    @property
    def evidence(self) -> float:
        seen = self.comparison
        return max(
            seen.whole.evidence, seen.seen.evidence if seen.visible >= thresholds.LEAST_VISIBLE else 0.0
        )

    @cached_property
    def misfit(self) -> float:
        """What ranks one place below another."""
        seen = self.comparison
        shortfall = 1 - seen.whole.score
        if seen.parts and self.agrees_where_seen:
            hidden = thresholds.MISFIT_OF_HIDDEN * (1 - seen.parts.visible)
            shortfall = min(shortfall, 1 - seen.seen.score + hidden)
        return shortfall + self.misfit_beside_detail

    @property
    def misfit_beside_detail(self) -> float:
        seen = self.comparison
        return (
            thresholds.MISFIT_OF_COLOUR_ERROR * seen.colours.error
            + thresholds.MISFIT_OF_TINT * seen.colours.tint
            + thresholds.MISFIT_OF_LOG_STRETCH * math.log(seen.stretch)
            + self.subject.handicap
        )

    @cached_property
    def match(self) -> Match:
        """As a true match, whatever the verdict."""
        subject = self.subject
        pose = unstretched(self.pose, subject.middle) if self.comparison.stretch < _UNSTRETCHED else self.pose
        (a, b, x), (c, d, y) = pose.tolist()

        def on_board(card_x: float, card_y: float) -> Point:
            u, v = subject.from_card(card_x, card_y)
            return x + a * u + b * v, y + c * u + d * v

        right, bottom = subject.card_width - 0.5, subject.card_height - 0.5
        corners = on_board(-0.5, -0.5), on_board(right, -0.5), on_board(right, bottom), on_board(-0.5, bottom)
        angle = round(math.degrees(math.atan2(b - c, a + d)), 3)
        return Match(
            *on_board((right - 0.5) / 2, (bottom - 0.5) / 2),
            corners,
            180.0 if angle == -180 else angle + 0.0,
            scale_of(self.pose) / subject.reduction,
            self.score,
            self.comparison.visible,
        )

    def as_judged(self) -> Match:
        """With its reason, and where it differs, if it is no match."""
        if self.is_match:
            return self.match
        fields: dict[str, Any] = vars(self.match) | {"reason": self.reason}
        return NearMiss(**fields, differences=self.comparison.differences())

    def distance_to(self, other: "Find") -> float:
        """Between centres, as a share of the shorter side."""
        ours, theirs = self.match, other.match
        side = min(ours.scale, theirs.scale) * min(*self.subject.extent, *other.subject.extent)
        return math.hypot(ours.x - theirs.x, ours.y - theirs.y) / side


def _reaches(agreement: Agreement, score: float, evidence: float) -> bool:
    return agreement.score >= score and agreement.evidence >= evidence


def best_match(finds: list[Find]) -> Find | None:
    return min((find for find in finds if stands(find, finds)), key=lambda find: find.misfit, default=None)


def stands(find: Find, finds: list[Find]) -> bool:
    """Whether it is a match that no look-alike explains away."""
    return find.is_match and not any(
        _explains_away(other, find)
        for other in finds
        if other.reason == PART_DIFFERS and other.subject.handicap <= find.subject.handicap
    )


def _explains_away(look_alike: Find, find: Find) -> bool:
    """It is a closer look at the same place, or shows that the card itself, if covered, would fit better."""
    if look_alike.score > find.score and find.distance_to(look_alike) < thresholds.SAME_PLACE:
        return True
    is_far_ahead = look_alike.evidence > thresholds.LOOK_ALIKE_LEAD * find.evidence
    return is_far_ahead and find.comparison.parts is not None


def unrivalled(finds: list[Find]) -> Find | None:
    """After a full search, the other places show what chance gives for this card on this board."""
    borderline = (find for find in finds if find.fit is Fit.BORDERLINE)
    leader = max(borderline, key=lambda find: find.evidence, default=None)
    if leader is None:
        return None
    for rival in finds:
        if leader.distance_to(rival) > thresholds.SAME_FIT:
            if rival.evidence * thresholds.CLEAR_LEAD > leader.evidence:
                return None
        elif rival.evidence > leader.evidence and rival.reason not in (DETAIL_DIFFERS, TOO_PLAIN, TOO_HIDDEN):
            return None
    return leader
