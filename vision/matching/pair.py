"""A card and a place on the board, sampled on one grid so that they can be compared cell by cell."""

import copy
import math
from functools import cached_property

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array
from vision.matching.detail import NOISE, SHADING, blur, correlation, dot, evidence_of, sharpness
from vision.matching.pyramid import Pyramid
from vision.matching.scope import compose, scale_of, stretch_of
from vision.matching.subject import Subject, in_one_channel

# The grids that the judge reads, as width and height. A tall card lies on its side.
SHAPES = ((40, 40), (64, 64), (80, 56), (96, 48), (128, 40), (160, 32))
MARGIN = 8  # Cells round the card, in which a cover can be seen to go on.
PLANES, FACTS = 13, 12
_BLURS = (0.6, 1.0, 1.5, 2.2, 3.0)
_SHARP_ENOUGH = 0.97
_AGREES = 0.3
_CAST = 0.17  # The share by which one channel may be off, in coloured light.
_SQUARE = np.ones((3, 3), np.uint8)
_WINDOW = 2.0  # The blur that gathers the cells round one.


class Pair:
    """The two pictures on the grid, their fine detail, and how well that agrees."""

    def __init__(
        self, board: Board, subject: Subject, pose: Array, grid: tuple[Array, tuple[int, int]] | None = None
    ) -> None:
        """`grid` is a matrix from cells to the subject's pixels, and a shape. The default fits the card."""
        self.board, self.subject, self.pose = board, subject, pose
        self.to_subject, self.shape = grid or _grid_round(subject, pose)
        self.to_board = compose(pose, self.to_subject)
        self.card = _view(subject.whole.card_pyramid, compose(subject.to_card, self.to_subject), self.shape)
        self.seen = _view(board.colour, self.to_board, self.shape)
        if board.is_grey:
            self.card = _in_grey(self.card)
        figure = subject.counted_cells(self.to_subject, self.shape)
        self._within_board = _cells_within(self.to_board, self.shape, board)
        self.weights: Array = (figure & self._within_board).astype(np.float32)
        """1 for each cell that shows the subject and lies on the board, otherwise 0."""
        self.area = float(cv2.countNonZero(self.weights))
        self.on_board = self.area / max(cv2.countNonZero(figure), 1)
        self._shares = [self.weights / (blur(self.weights, s) + np.float32(1e-6)) for s in (NOISE, SHADING)]
        greys = [
            in_one_channel(picture, subject.channel) * self.weights for picture in (self.card, self.seen)
        ]
        self.card_detail, self.seen_detail, self.score = self._match_sharpness(*greys)
        """`score` is the correlation of the two pictures' detail."""

    @cached_property
    def evidence(self) -> float:
        """How many standard deviations the score lies above chance."""
        return evidence_of(self.card_detail, self.seen_detail, self.weights)

    @cached_property
    def agreeing(self) -> Array:
        """A mask of the cells round which the detail agrees."""
        return np.asarray((self.disagreement < _AGREES) & (self.weights > 0)).view(np.uint8)

    @cached_property
    def best_evidence(self) -> float:
        """The evidence of the whole, or of the part that agrees if that is more, as under a cover."""
        part = self.agreeing.astype(np.float32)
        return max(self.evidence, evidence_of(self.card_detail, self.seen_detail, part))

    @cached_property
    def contrasts(self) -> tuple[float, float]:
        """The root mean square of the card's detail and of the place's, in levels."""
        card, seen = (
            math.sqrt(dot(d, d) / (self.area + 1)) + 0.2 for d in (self.card_detail, self.seen_detail)
        )
        return card, seen

    @cached_property
    def residual(self) -> Array:
        """The detail that the card does not explain, in units of the place's contrast."""
        card, seen = self.contrasts
        return cv2.addWeighted(self.seen_detail, 1 / seen, self.card_detail, -1 / card, 0)

    @cached_property
    def disagreement(self) -> Array:
        """For each cell, 0 where the detail round it agrees and about 1 where it is unrelated."""
        card, seen = self.contrasts
        energy = cv2.addWeighted(self.seen_detail**2, seen**-2, self.card_detail**2, card**-2, 0.3)
        return np.asarray(blur(self.residual**2, _WINDOW) / blur(energy, _WINDOW))

    @cached_property
    def colour_residual(self) -> Array:
        """The place minus the card, in levels, after a fit of contrast, brightness and a cast."""
        agreeing = self.agreeing
        if cv2.countNonZero(agreeing) < 0.1 * self.area:
            agreeing = self.weights.astype(np.uint8)
        card, seen = (cv2.norm(d, cv2.NORM_L2, agreeing) + 1 for d in (self.card_detail, self.seen_detail))
        gain = min(max(seen / card, 0.4), 2.5)
        gap = blur(cv2.addWeighted(self.seen, 1, self.card, -gain, 0, dtype=cv2.CV_32F), NOISE)
        return cv2.subtract(gap, allowed_cast(gap, self.seen, agreeing))

    @cached_property
    def colour_error(self) -> float:
        """The mean size of `colour_residual`, as a share of the full range."""
        return cv2.norm(self.colour_residual, cv2.NORM_L1, self.weights.astype(np.uint8)) / (
            765 * self.area + 1
        )

    def in_grey(self) -> "Pair":
        """Return the same pair without its colours."""
        grey = Pair(self.board, self.subject, self.pose, (self.to_subject, self.shape))
        grey.card, grey.seen = _in_grey(self.card), _in_grey(self.seen)
        return grey

    def without_ground(self) -> "Pair":
        """Return the same pair as if what was peeled off the card were transparent."""
        bare = copy.copy(self)
        bare.given = self.weights.astype(np.uint8)
        return bare

    def cells_of(self, mask: Array, to_board: Array) -> Array:
        """Return a mask as one of this grid's cells, given the matrix from it to the board."""
        to_cells = compose(cv2.invertAffineTransform(self.to_board), to_board)
        return cv2.warpAffine(mask, to_cells, self.shape, flags=cv2.INTER_NEAREST)

    def as_subject_mask(self, cells: Array) -> Array:
        """Return a mask of cells as a small mask that spans the subject."""
        matrix, width, height = self.subject.grid(48)
        to_mask = compose(cv2.invertAffineTransform(matrix), self.to_subject)
        return cv2.warpAffine(cells, to_mask, (width, height), flags=cv2.INTER_NEAREST)

    def share_of_detail(self, part: Array | None) -> float:
        """Return the share of the card's detail that lies in a mask of cells."""
        if part is None:
            return 0.0
        detail = np.sqrt(blur(self.card_detail**2, _WINDOW)) * self.weights
        detail = np.minimum(detail, 1.5 * detail.sum() / (self.area + 1))  # No one bold line counts for much.
        return float(detail[part > 0].sum() / (detail.sum() + 1e-6))

    def unseen_beside(self, peeled: Subject) -> Array:
        """Return a mask of the cells that were peeled off the card and disagree, such as its frame."""
        kept = peeled.counted_cells(compose(self.subject.matrix_to(peeled), self.to_subject), self.shape)
        return np.asarray((self.disagreement > 0.5) & (blur(kept, SHADING) < 0.02))

    @cached_property
    def given(self) -> Array:
        """A mask of the cells that show the card as it was given, with what was peeled off it."""
        subject, figure = self.subject, self.weights.astype(np.uint8)
        if subject is subject.whole:
            return figure
        to_whole = compose(subject.matrix_to(subject.whole), self.to_subject)
        return np.asarray(subject.whole.counted_cells(to_whole, self.shape) & self._within_board | figure)

    def planes(self) -> Array:
        """Return what the judge sees: `PLANES` pictures of bytes, in which 128 means nothing."""
        card, tint = (
            cv2.copyTo(picture, self.given, np.full_like(picture, 128))
            for picture in (self.card, _as_bytes(self.colour_residual, 1.5))
        )
        # Outside the card, its peeled ground, or the subject.
        roles = cv2.addWeighted(self.given, 64, self.weights, 64, 64, dtype=cv2.CV_8U)
        detail = _as_bytes(self.card_detail, 40 / self.contrasts[0])
        disagreement = _as_bytes(np.sqrt(self.disagreement) * self.weights, 100)
        return cv2.merge([card, self.seen, tint, roles, detail, _as_bytes(self.residual, 60), disagreement])

    @property
    def likeness_to_a_crop(self) -> tuple[float, float]:
        """How nearly the card lies upright, and how nearly at its own size, each from 0 to 1."""
        (a, b, _), (c, d, _) = self.pose.tolist()
        turn, zoom = math.atan2(b - c, a + d), math.log(scale_of(self.pose) / self.subject.reduction)
        return max(1 - abs(turn) / 0.1, 0), max(1 - abs(zoom) / 0.05, 0)

    def facts(self) -> Array:
        """Return what the planes do not show. A chance fit, unlike a true one, is seldom upright."""
        card, seen = self.contrasts
        tints = [np.diff(cv2.mean(each, self.given)[:3]) for each in (self.card, self.seen)]
        facts = (
            math.atanh(min(max(self.score, -0.998), 0.998)) - 1,
            math.log1p(self.evidence) - 2,
            min(math.log(stretch_of(self.pose)) * 10, 3),
            *self.likeness_to_a_crop,
            math.log(scale_of(self.to_board)),
            math.log(seen / card),
            math.log(card / 10),
            3 * (math.log1p(self.best_evidence) - 2.3),
            3 * (cv2.countNonZero(self.agreeing) / (self.area + 1) - 0.7),
            math.log(self.colour_error + 0.005) + 3,
            math.dist(*tints) / 50 - 0.5,
        )
        return np.array(facts, np.float32)

    def close_look(self) -> "Pair | None":
        """Return the spot that differs most, at full resolution, or None if no spot stands out.

        On a large card one digit is smaller than a cell of the grid.
        """
        subject = self.subject
        matrix, shape = finest_grid(subject, self.pose)
        step = matrix[0, 0]
        if scale_of(self.to_subject) < 1.1 * step:
            return None
        card = subject.grey_view(matrix, shape)
        seen = self.board.grey.view(compose(self.pose, matrix), *shape)
        gap = cv2.addWeighted(seen, 1, card, -self.contrasts[1] / self.contrasts[0], 0, dtype=cv2.CV_32F)
        counted = cv2.erode(subject.counted_cells(matrix, shape), _SQUARE, borderValue=(0,))
        gap = cv2.sqrBoxFilter((gap - np.float32(cv2.mean(gap, counted)[0])) * counted, -1, (7, 7))
        _, worst, _, spot = cv2.minMaxLoc(gap)
        if not stands_out(worst, cv2.mean(gap, counted)[0]):
            return None
        matrix[:, 2] += step * (np.subtract(spot, np.array(SHAPES[0]) // 2))
        return Pair(self.board, subject, self.pose, (matrix, SHAPES[0]))

    def _detail(self, weighted: Array, softer: float = 0.0) -> Array:
        """Return the picture without noise and shading. Cells that do not count are kept out."""
        fine, broad = self._shares
        if softer:
            weighted = blur(weighted, softer) * self.weights / (blur(self.weights, softer) + np.float32(1e-6))
        return np.asarray(blur(weighted, NOISE) * fine - blur(weighted, SHADING) * broad)

    def _match_sharpness(self, card: Array, seen: Array) -> tuple[Array, Array, float]:
        """Blur the sharper picture for as long as that improves their agreement."""
        details = [self._detail(card), self._detail(seen)]
        score = correlation(*details)
        if 0.3 < score < _SHARP_ENOUGH:
            sharper = int(sharpness(details[1]) > sharpness(details[0]))
            for sigma in _BLURS:
                soft = self._detail((card, seen)[sharper], sigma)
                tried = correlation(soft, details[1 - sharper])
                if tried < score + 0.002:
                    break
                score, details[sharper] = tried, soft
        return details[0], details[1], score


def allowed_cast(gap: Array, seen: Array, part: Array | None = None) -> Array:
    """Return as much of the mean gap in each channel as other light could explain."""
    offsets, levels = cv2.mean(gap, part)[:3], cv2.mean(seen, part)[:3]
    lift, most = sorted(offsets)[1], _CAST * sum(levels) / 3 + 5
    return np.array([*(min(max(each, lift - most), lift + most) for each in offsets), 0])


def stands_out(worst: float, usual: float) -> bool:
    """Return whether a spot's mean squared gap is more than noise of the usual size would give."""
    return worst >= 25 * usual + 25


def finest_grid(subject: Subject, pose: Array, rim: int = 0) -> tuple[Array, tuple[int, int]]:
    """Return the matrix and shape of a view at full resolution, less `rim` pixels all round."""
    step = _finest_step(subject, pose)
    start = step * (rim + 0.5) - 0.5
    width, height = (max(int(side / step) - 2 * rim, 1) for side in (subject.width, subject.height))
    return np.array([[step, 0, start], [0, step, start]]), (width, height)


def lies_within(matrix: Array, shape: tuple[int, int], board: Board) -> bool:
    """Return whether the matrix takes every cell of a grid onto the board."""
    (a, b, x), (c, d, y) = matrix.tolist()
    corners = ((u, v) for u in (0, shape[0] - 1) for v in (0, shape[1] - 1))
    return all(
        -1 < a * u + b * v + x < board.width and -1 < c * u + d * v + y < board.height for u, v in corners
    )


def _finest_step(subject: Subject, pose: Array) -> float:
    """Return the size, in the subject's pixels, of a pixel of the card or the board, whichever is coarser."""
    return max(1 / subject.reduction, 1 / scale_of(pose))


def _grid_round(subject: Subject, pose: Array) -> tuple[Array, tuple[int, int]]:
    """Return the smallest of the grids that show the subject in most detail."""
    long, short = max(subject.width, subject.height), min(subject.width, subject.height)
    finest = _finest_step(subject, pose)
    step, shape = min(
        ((max(long / (w - 2 * MARGIN), short / (h - 2 * MARGIN), finest), (w, h)) for w, h in SHAPES),
        key=lambda choice: choice[0],
    )
    (x, y), (u, v) = subject.middle, (step * (side - 1) / 2 for side in shape)
    if subject.width >= subject.height:
        return np.array([[step, 0, x - u], [0, step, y - v]]), shape
    return np.array([[0, step, x - v], [step, 0, y - u]]), shape


def _view(picture: Pyramid, matrix: Array, shape: tuple[int, int]) -> Array:
    """Sample twice as finely as the grid and average, so that thin lines do not alias."""
    twice = compose(matrix, np.array([[0.5, 0, -0.25], [0, 0.5, -0.25]]))
    return cv2.resize(picture.view(twice, 2 * shape[0], 2 * shape[1]), shape, interpolation=cv2.INTER_AREA)


def _cells_within(matrix: Array, shape: tuple[int, int], board: Board) -> Array:
    """Return a mask of the cells that the matrix takes onto the board."""
    if lies_within(matrix, shape, board):
        return np.ones(shape[::-1], np.uint8)
    (a, b, x), (c, d, y) = matrix.tolist()
    vs, us = np.ogrid[: shape[1], : shape[0]]
    xs, ys = a * us + b * vs + x, c * us + d * vs + y
    return np.asarray((xs > -1) & (xs < board.width) & (ys > -1) & (ys < board.height), np.uint8)


def _in_grey(picture: Array) -> Array:
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


def _as_bytes(values: Array, gain: float) -> Array:
    return cv2.addWeighted(values, gain, values, 0, 128, dtype=cv2.CV_8U)
