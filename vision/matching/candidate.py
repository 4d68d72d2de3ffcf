"""A judged pose: how it ranks among the others, and its form as a `Match`."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2

from vision.geometry import Point
from vision.matching import thresholds
from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.judge import Finding, Judge
from vision.matching.match import Match, NearMiss
from vision.matching.pair import Pair
from vision.matching.scope import compose, scale_of, stretch_of, unstretched
from vision.matching.subject import Subject

SAME_PLACE = 0.3  # The distance between centres, as a share of the shorter side.
_UNSTRETCHED = 1.03
_COVERED = 0.9  # With less of its detail in sight, a match ranks below every clean one.
_STRETCH_COST = 0.05  # Boards are mostly seen square on.

REASONS = {
    Finding.UNRELATED: "its detail differs",
    Finding.CHANGED: "a part of it differs",
    Finding.RECOLOURED: "its colours differ",
    Finding.FAINT: "it is much fainter there",
    Finding.INVERTED: "its light and dark are swapped",
    Finding.HIDDEN: "too little of it is seen",
}
TOO_PLAIN = "it has too little detail to be sure"
SWAPPED = "its red and blue are swapped, as in an array from OpenCV"
MIRRORED = "its mirror image fits better"


@dataclass(frozen=True, eq=False)
class Candidate:
    """The defaults describe a copy that has the card's very pixels."""

    subject: Subject
    pose: Array
    finding: Finding = Finding.SAME
    belief: float = 1.0
    score: float = 1.0
    """Of the subject, which may be less than the whole card."""
    evidence: float = math.inf
    colour_error: float = 0.0
    on_board: float = 1.0
    visible: float = 1.0
    differing: tuple[Array, Array] | None = None
    """A mask of what is changed or covered, and the matrix from it to the board."""
    is_mirrored: bool = False
    """Whether the card's mirror image fits the place better."""

    @classmethod
    def judged(cls, pair: Pair, judge: Judge) -> "Candidate":
        verdict = judge(pair)
        visible = pair.on_board * (
            1 - pair.share_of_detail(verdict.differing and pair.cells_of(*verdict.differing))
        )
        measures = (pair.score, pair.evidence, pair.colour_error, pair.on_board, visible)
        return cls(pair.subject, pair.pose, verdict.finding, verdict.belief, *measures, verdict.differing)

    @property
    def is_match(self) -> bool:
        return self.finding is Finding.SAME and not self.is_mirrored

    @property
    def is_exact(self) -> bool:
        return self.evidence == math.inf

    @property
    def is_sure(self) -> bool:
        """Whether it is a match that no other place could much improve on."""
        is_plain = self.score >= thresholds.PLAIN_SCORE and self.evidence >= thresholds.PLAIN_EVIDENCE
        return self.is_firm and is_plain and self.differing is None

    @property
    def is_close(self) -> bool:
        return self.score >= thresholds.CLOSE_SCORE

    @property
    def is_firm(self) -> bool:
        """Whether it is a match that the judge has no doubt of."""
        return self.is_match and self.belief >= thresholds.FIRM_BELIEF

    @property
    def is_look_alike(self) -> bool:
        """Whether it is no match, though it has much in common with the card."""
        return not self.is_match and self.finding is not Finding.UNRELATED

    @property
    def is_too_plain(self) -> bool:
        """Whether it fits well, but so might any place by chance."""
        return self.finding is Finding.UNRELATED and self.score >= thresholds.PLAIN_SCORE

    @property
    def is_covered(self) -> bool:
        return self.visible < _COVERED * self.on_board

    @cached_property
    def misfit(self) -> float:
        stretching = _STRETCH_COST * math.log(stretch_of(self.pose))
        return 1 - self.score + self.colour_error + stretching + self.subject.handicap

    @property
    def rank(self) -> tuple[bool, bool, bool, float, float]:
        """What sorts the best first: exact copies, then clean matches, then the rest by belief."""
        is_clean = self.is_match and not self.is_covered and (self.is_firm or self.is_close)
        doubt = 0.0 if self.is_firm else 1 - self.belief
        return not self.is_match, not self.is_exact, not is_clean, 0.0 if is_clean else doubt, self.misfit

    @cached_property
    def centre(self) -> Point:
        """Where the middle of the subject lies on the board."""
        x, y = self.pose @ (*self.subject.middle, 1)
        return float(x), float(y)

    @property
    def angle(self) -> float:
        (a, b, _), (c, d, _) = self.pose.tolist()
        return math.atan2(b - c, a + d)

    @cached_property
    def scale(self) -> float:
        return scale_of(self.pose) / self.subject.reduction

    def distance_to(self, other: "Candidate") -> float:
        """Return the distance between the centres, as a share of the shorter side."""
        side = min(self.scale, other.scale) * min(*self.subject.extent, *other.subject.extent)
        return math.dist(self.centre, other.centre) / side

    def as_match(self, board: Board, judge: Judge) -> Match:
        """Describe the whole card as it was given. A place that is no match gets its reason."""
        subject, whole = self.subject, self.subject.whole
        board = board.in_channel(subject.channel)
        pose = unstretched(self.pose, subject.middle) if stretch_of(self.pose) < _UNSTRETCHED else self.pose
        score, visible = self.score, self.visible
        if subject is not whole:
            pair = Pair(board, whole, compose(self.pose, whole.matrix_to(subject)))
            score, visible = pair.score, visible * (1 - pair.share_of_detail(pair.unseen_beside(subject)))
        (a, b, x), (c, d, y) = pose.tolist()

        def on_board(card_x: float, card_y: float) -> Point:
            u, v = subject.from_card(card_x, card_y)
            return x + a * u + b * v, y + c * u + d * v

        right, bottom = subject.card_width - 0.5, subject.card_height - 0.5
        corners = on_board(-0.5, -0.5), on_board(right, -0.5), on_board(right, bottom), on_board(-0.5, bottom)
        angle = round(math.degrees(self.angle), 3)
        place = (
            *on_board((right - 0.5) / 2, (bottom - 0.5) / 2),
            corners,
            180.0 if angle == -180 else angle + 0.0,
        )
        fit = (self.scale, min(score, 1.0), visible)
        if self.is_match:
            return Match(*place, *fit)
        return NearMiss(*place, *fit, reason=self._reason(board, judge), differences=self._differences())

    def _reason(self, board: Board, judge: Judge) -> str:
        if self.is_mirrored:
            return MIRRORED
        if self.is_too_plain:
            return TOO_PLAIN
        if self.finding is Finding.RECOLOURED:
            swapped = Pair(board, self.subject.with_red_and_blue_swapped(), self.pose)
            if swapped.colour_error < self.colour_error / 2 and judge(swapped).finding is Finding.SAME:
                return SWAPPED
        return REASONS[self.finding]

    def _differences(self) -> tuple[tuple[Point, ...], ...]:
        """Return the outlines, on the board, of the parts that differ."""
        if self.differing is None:
            return ()
        mask, matrix = self.differing
        return tuple(
            tuple((x, y) for x, y in (outline[:, 0] @ matrix[:, :2].T + matrix[:, 2]).tolist())
            for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        )


def standing(candidates: list[Candidate]) -> list[Candidate]:
    """Return the candidates, with each match that a twin explains away turned into a look-alike."""
    twins = [each for each in candidates if each.is_look_alike and each.is_close and not each.is_mirrored]
    sure = [each for each in candidates if each.is_sure and not each.is_exact]
    # One place may have been judged twice, at poses a little apart.
    twins = [
        twin
        for twin in twins
        if not any(each.subject is twin.subject and each.distance_to(twin) < SAME_PLACE for each in sure)
    ]
    verdicts = []
    for found in candidates:
        rival = (
            next((twin for twin in twins if _explains_away(twin, found)), None)
            if found.is_match and not found.is_exact
            else None
        )
        verdicts.append(found if rival is None else replace(found, finding=rival.finding))
    return verdicts


def _explains_away(twin: Candidate, found: Candidate) -> bool:
    """Return whether a close look-alike shows that the match is none."""
    # A reading that leaves out more must not overrule what a fuller one saw in the same place.
    saw_more = twin.subject.size * twin.subject.reduction > found.subject.size * found.subject.reduction
    if saw_more and found.distance_to(twin) < SAME_PLACE and not found.subject.is_on_paper:
        return True
    # The card itself would fit about as well as its twin does.
    is_far_ahead = (
        twin.score >= thresholds.PLAIN_SCORE and twin.evidence > thresholds.TWIN_LEAD * found.evidence
    )
    return is_far_ahead and twin.score > found.score and not found.is_sure


def best_match(candidates: list[Candidate]) -> Candidate | None:
    return min(
        (each for each in standing(candidates) if each.is_match), key=lambda each: each.rank, default=None
    )
