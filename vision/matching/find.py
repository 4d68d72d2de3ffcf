"""A verified pose, the bar that it must clear, and its form as a `Match`."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.matching.compute import Array
from vision.matching.match import Match
from vision.matching.scope import scale_of, unstretched
from vision.matching.subject import Subject
from vision.matching.verify import Comparison

_SQUARE_ON = 1.1
_UNSTRETCHED = 1.03
_LEAST_DETAIL = 0.7
_LEAST_CUT_OUT_DETAIL = 0.8  # Unrelated figures agree in their outlines.
# Just above the best that absent cards reach. A plain card gives little evidence, so it must fit closely.
_EVIDENCE_BY_DETAIL = ((0.8, 0.9, 0.95, 0.98, 0.995), (12.0, 12.0, 9.0, 7.0, 3.0))
_EVIDENCE_IF_STRETCHED = 14.0
_EVIDENCE_IF_UNRIVALLED = 8.5
_AMPLE_EVIDENCE = 16.5
_CLEAR_LEAD = 1.5


@dataclass(frozen=True, eq=False)
class Find:
    subject: Subject
    pose: Array
    comparison: Comparison

    @cached_property
    def is_match(self) -> bool:
        seen = self.comparison
        if not seen.colours_agree:
            return False
        is_slight_cut_out = self.subject.mask is not None and seen.evidence < _AMPLE_EVIDENCE
        if seen.detail < (_LEAST_CUT_OUT_DETAIL if is_slight_cut_out else _LEAST_DETAIL):
            return False
        if seen.stretch > _SQUARE_ON:
            return seen.evidence >= _EVIDENCE_IF_STRETCHED
        return seen.evidence >= float(np.interp(seen.detail, *_EVIDENCE_BY_DETAIL))

    @property
    def is_plausible(self) -> bool:
        """Short of a match, but enough for a place that has no rival."""
        seen = self.comparison
        is_square_on = self.subject.mask is None and seen.stretch <= _SQUARE_ON
        return (
            is_square_on
            and seen.colours_agree
            and seen.detail >= 0.6
            and seen.evidence >= _EVIDENCE_IF_UNRIVALLED
        )

    def is_sure(self) -> bool:
        """No other place could fit much better."""
        return self.is_match and self.misfit <= 0.05 and self.comparison.evidence >= 14

    def is_convincing(self) -> bool:
        """Good enough that only a near twin could fit better, and a wide look would have met that."""
        close_enough = 0.2 if self.subject.mask is None else 0.12
        is_ample = self.comparison.evidence >= _AMPLE_EVIDENCE
        return self.is_sure() or (self.is_match and is_ample and self.misfit <= close_enough)

    def is_adequate(self) -> bool:
        """Good enough not to pay for slanted views or a sweep."""
        return self.is_match and self.misfit <= 0.2 and self.comparison.evidence >= _EVIDENCE_BY_DETAIL[1][0]

    @property
    def misfit(self) -> float:
        """What ranks one place below another. Boards are mostly seen square on, so stretch counts against."""
        seen = self.comparison
        return (
            1 - seen.detail + 0.5 * seen.colour_error + 0.05 * math.log(seen.stretch) + self.subject.handicap
        )

    @cached_property
    def match(self) -> Match:
        subject = self.subject
        pose = unstretched(self.pose, subject.middle) if self.comparison.stretch < _UNSTRETCHED else self.pose
        (a, b, x), (c, d, y) = pose.tolist()

        def on_board(card_x: float, card_y: float) -> tuple[float, float]:
            u, v = subject.from_card(card_x, card_y)
            return x + a * u + b * v, y + c * u + d * v

        right, bottom = subject.card_width - 0.5, subject.card_height - 0.5
        corners = (
            on_board(-0.5, -0.5),
            on_board(right, -0.5),
            on_board(right, bottom),
            on_board(-0.5, bottom),
        )
        angle = round(math.degrees(math.atan2(b - c, a + d)), 3)
        centre_x, centre_y = on_board((right - 0.5) / 2, (bottom - 0.5) / 2)
        scale = scale_of(self.pose) / subject.reduction
        return Match(
            centre_x,
            centre_y,
            corners,
            180.0 if angle == -180 else angle + 0.0,
            scale,
            min(self.comparison.detail, 1.0),
        )


def best_match(finds: list[Find]) -> Find | None:
    return min((find for find in finds if find.is_match), key=lambda find: find.misfit, default=None)


def unrivalled(finds: list[Find]) -> Find | None:
    """After a full search, the other places show what chance gives for this card on this board."""
    leader = max(finds, key=lambda find: find.comparison.evidence, default=None)
    if leader is None or not leader.is_plausible:
        return None
    reach = 0.1 * leader.match.scale * min(leader.subject.extent)
    for rival in finds:
        is_elsewhere = math.hypot(rival.match.x - leader.match.x, rival.match.y - leader.match.y) > reach
        if is_elsewhere and rival.comparison.evidence * _CLEAR_LEAD > leader.comparison.evidence:
            return None
    return leader
