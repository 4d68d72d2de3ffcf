"""The subject and a place on one grid, and how well their fine detail agrees."""

import math
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array, kernel
from vision.matching.scope import compose, scale_of
from vision.matching.subject import Subject, is_two_tone

_NOISE, _SHADING = 0.8, 3.0  # The band of detail lies between these blurs, in cells.
_BLURS = (0.6, 1.0, 1.5, 2.2, 3.0)
_ROOMY = 16


class Agreement(NamedTuple):
    score: float
    """Correlation of the band-passed pictures."""
    freedom: float
    """About how many independent things had to agree."""

    @property
    def evidence(self) -> float:
        """Standard deviations above chance, by Fisher's z-transformation (1915)."""
        return math.atanh(min(max(self.score, 0.0), 0.998)) * math.sqrt(self.freedom)


class Overlay:
    """`card` and `seen` in grey, their detail `ours` and `theirs`, and `weights` of 1 where they count."""

    def __init__(self, board: Board, subject: Subject, pose: Array, finest: float) -> None:
        matrix, width, height = subject.grid(min(subject.size * min(scale_of(pose), 1.0), finest))
        self.is_whole = subject.mask is None
        is_pixel_for_pixel = matrix[0, 0] == 1 and pose[0, 0] == 1 and pose[0, 1] == 0
        if self.is_whole and min(width, height) >= _ROOMY and not is_pixel_for_pixel:
            # On the board, blur mixes the outermost cells with what lies beyond the card.
            matrix[:, 2] += matrix[0, 0]
            width, height = width - 2, height - 2
        self._board, self.to_board = board, compose(pose, matrix)
        self.card = subject.grey.view(matrix, width, height).astype(np.float32)
        self.seen = board.grey.view(self.to_board, width, height).astype(np.float32)
        self.weights = np.ones((height, width), np.float32)
        if not self.is_whole:
            coverage = subject.coverage(matrix, width, height)
            self.weights[coverage <= 230] = 0
            # Blur lets the ground into a cut-out's rim, so give the card the ground that the board has here.
            bare = 1 - coverage.astype(np.float32) / 255
            ground = float((self.seen * bare).sum() / (bare.sum() + 1e-6))
            self.card += bare * (ground - subject.ground_grey)
        self.on_board = _drop_outside(self.weights, self.to_board, board.width, board.height)
        if not self.is_whole:
            self._shares = [
                self.weights / (blur(self.weights, s) + np.float32(1e-6)) for s in (_NOISE, _SHADING)
            ]
        self.ours, self.theirs = self._detail(self.card), self._detail(self.seen)

    def agreement(self, weights: Array) -> Agreement:
        return self._measure(self.ours, self.theirs, weights)[0]

    def match_sharpness(self, weights: Array, enough: float) -> None:
        """Blur the sharper picture for as long as that improves their agreement, unless it is `enough`."""
        best, is_card_sharper = self._measure(self.ours, self.theirs, weights)
        sharp = self.card if is_card_sharper else self.seen
        for sigma in _BLURS if best.score < enough else ():
            detail = self._detail(soft := blur(sharp, sigma))
            ours, theirs = (detail, self.theirs) if is_card_sharper else (self.ours, detail)
            tried, _ = self._measure(ours, theirs, weights)
            if tried.score < best.score + 0.002:
                break
            best, self.ours, self.theirs = tried, ours, theirs
            self.card, self.seen = (soft, self.seen) if is_card_sharper else (self.card, soft)

    def shows_two_tones(self) -> bool:
        """Whether the place has only two colours and their blends."""
        seen = self._board.colour.view(self.to_board, *self.seen.shape[::-1])
        return is_two_tone(cv2.blur(seen, (3, 3)))

    def _detail(self, picture: Array) -> Array:
        """Without noise, and without the broad shading that unrelated places share."""
        if self.is_whole:
            return blur(picture, _NOISE) - blur(picture, _SHADING)
        # Normalised convolution (Knutsson and Westin, 1993) keeps the ground out.
        fine, broad = self._shares
        picture = picture * self.weights
        return np.asarray(blur(picture, _NOISE) * fine - blur(picture, _SHADING) * broad)

    @staticmethod
    def _measure(ours: Array, theirs: Array, weights: Array) -> tuple[Agreement, bool]:
        sums = np.empty(8)
        _sum_products(ours.ravel(), theirs.ravel(), weights.ravel(), ours.shape[1], sums)
        both, card, seen, fourth, xx, yy, xy, seen_slope = sums.tolist()
        busy_area = 3 * card**2 / (fourth + 1e-9)
        # The density of a random field's peaks follows from its slopes (Longuet-Higgins, 1957).
        features_per_cell = math.sqrt(max(xx * yy - xy * xy, 0.0)) / card / (2 * math.pi)
        agreement = Agreement(both / math.sqrt(card * seen), busy_area * features_per_cell)
        return agreement, (xx + yy) / card > seen_slope / seen


def blur(picture: Array, sigma: float) -> Array:
    taps = _gaussian(sigma)
    return cv2.sepFilter2D(picture, cv2.CV_32F, taps, taps)


@cache
def _gaussian(sigma: float) -> Array:
    return cv2.getGaussianKernel(2 * math.ceil(2 * sigma) + 1, sigma, cv2.CV_32F)


def _drop_outside(weights: Array, to_board: Array, width: int, height: int) -> float:
    """Zero the weights that fall off the board, and return the share that is left."""
    (a, b, x), (c, d, y) = to_board.tolist()
    rows, columns = weights.shape
    corners = [(u, v) for u in (0, columns - 1) for v in (0, rows - 1)]
    if all(-1 < a * u + b * v + x < width and -1 < c * u + d * v + y < height for u, v in corners):
        return 1.0
    vs, us = np.ogrid[:rows, :columns]
    xs, ys, before = a * us + b * vs + x, c * us + d * vs + y, float(weights.sum())
    weights *= (xs > -1) & (xs < width) & (ys > -1) & (ys < height)
    return float(weights.sum()) / (before + 1e-9)


@kernel
def _sum_products(card: Array, seen: Array, weights: Array, width: int, sums: Array) -> None:
    """Over each square of four cells that count. The pictures are flat, to make one loop that vectorises."""
    both = xx = yy = xy = seen_slope = fourth = np.float32(0)
    card_energy = seen_energy = np.float32(1e-3)
    one, row = np.uint64(1), np.uint64(width)
    for start in range(0, len(card) - width, width):
        for i in range(np.uint64(start), np.uint64(start + width - 1)):
            w = weights[i] * weights[i + one] * weights[i + row] * weights[i + row + one]
            c, s = card[i] * w, seen[i] * w
            both += c * s
            card_energy += c * c
            seen_energy += s * s
            fourth += c * c * c * c
            falling, rising = (card[i + row + one] - card[i]) * w, (card[i + one] - card[i + row]) * w
            xx += falling * falling
            yy += rising * rising
            xy += falling * rising
            falling, rising = seen[i + row + one] - seen[i], seen[i + one] - seen[i + row]
            seen_slope += (falling * falling + rising * rising) * w
    sums[0], sums[1], sums[2], sums[3] = both, card_energy, seen_energy, fourth
    sums[4], sums[5], sums[6], sums[7] = xx, yy, xy, seen_slope
