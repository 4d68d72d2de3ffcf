"""Deciding whether the board really shows the subject at a pose."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.colour import MOST_COLOUR_ERROR, colour_error
from vision.matching.compute import Array, kernel
from vision.matching.scope import compose, scale_of, stretch_of
from vision.matching.subject import Subject

_FINEST = 64
_LEAST_VISIBLE = 0.85
_NOISE, _SHADING = 0.8, 3.0
_BLURS = (0.6, 1.0, 1.5, 2.2, 3.0)


@dataclass(frozen=True)
class Comparison:
    detail: float
    """Correlation of the band-passed pictures, once the sharper is blurred to match the other."""
    freedom: float
    """About how many independent things had to agree."""
    colour_error: float
    stretch: float
    visible: float
    """The share of the subject that lies on the board."""

    @property
    def colours_agree(self) -> bool:
        return self.colour_error <= MOST_COLOUR_ERROR

    @property
    def evidence(self) -> float:
        """Fisher's z: standard deviations above chance."""
        return math.atanh(min(max(self.detail, 0.0), 0.998)) * math.sqrt(self.freedom)


def compare(board: Board, subject: Subject, pose: Array) -> Comparison | None:
    """Return None where too much of the subject would lie off the board."""
    size = min(subject.size * min(scale_of(pose), 1.0), _FINEST)
    matrix, width, height = subject.grid(size)
    to_board = compose(pose, matrix)
    coverage = subject.coverage(matrix, width, height)
    weights = (coverage > 230).astype(np.float32)
    visible = _drop_outside(weights, to_board, board.width, board.height)
    if visible < _LEAST_VISIBLE:
        return None
    card = subject.grey.view(matrix, width, height).astype(np.float32)
    seen = board.grey.view(to_board, width, height).astype(np.float32)
    if subject.mask is not None:
        # Blur lets the ground into a cut-out's rim, so give the card the ground that the board has here.
        bare = 1 - coverage.astype(np.float32) / 255
        ground = float((seen * bare).sum() / (bare.sum() + 1e-6))
        card += bare * (ground - subject.ground_grey)
    band = _band_pass(None if subject.mask is None else weights)
    ours, theirs = band(card), band(seen)
    detail, freedom, sharper = _agreement(ours, theirs, weights)
    for blur in _BLURS if detail < 0.97 else ():
        if sharper > 1:
            ours = band(_blur(card, blur))
        else:
            theirs = band(_blur(seen, blur))
        blurred_detail, blurred_freedom, _ = _agreement(ours, theirs, weights)
        if blurred_detail < detail + 0.002:
            break
        detail, freedom = blurred_detail, blurred_freedom
    return Comparison(detail, freedom, colour_error(board, subject, pose), stretch_of(pose), visible)


def _blur(picture: Array, sigma: float) -> Array:
    return cv2.sepFilter2D(picture, cv2.CV_32F, _gaussian(sigma), _gaussian(sigma))


@cache
def _gaussian(sigma: float) -> Array:
    return cv2.getGaussianKernel(2 * math.ceil(2 * sigma) + 1, sigma, cv2.CV_32F)


def _band_pass(weights: Array | None) -> Callable[[Array], Array]:
    """A filter that takes out noise, and the broad shading that unrelated places share."""
    if weights is None:
        return lambda picture: _blur(picture, _NOISE) - _blur(picture, _SHADING)
    fine, broad = (weights / (_blur(weights, sigma) + np.float32(1e-6)) for sigma in (_NOISE, _SHADING))
    return lambda picture: (
        _blur(picture * weights, _NOISE) * fine - _blur(picture * weights, _SHADING) * broad
    )


@kernel
def _drop_outside(weights: Array, matrix: Array, width: int, height: int) -> float:
    """Zero the weights that fall off the board, and return the share that is left."""
    before, after = 1e-9, 0.0
    for v in range(weights.shape[0]):
        for u in range(weights.shape[1]):
            x = matrix[0, 0] * u + matrix[0, 1] * v + matrix[0, 2]
            y = matrix[1, 0] * u + matrix[1, 1] * v + matrix[1, 2]
            before += weights[v, u]
            weights[v, u] *= (x > -1) & (x < width) & (y > -1) & (y < height)
            after += weights[v, u]
    return after / before


@kernel
def _agreement(card: Array, seen: Array, weights: Array) -> tuple[float, float, float]:
    """Return the correlation, the degrees of freedom behind it, and how much sharper the card is."""
    both = xx = yy = xy = seen_slope = card_fourth = 0.0
    card_energy = seen_energy = 1e-3
    for y in range(card.shape[0] - 1):
        for x in range(card.shape[1] - 1):
            w = weights[y, x] * weights[y, x + 1] * weights[y + 1, x] * weights[y + 1, x + 1]
            c, s = card[y, x] * w, seen[y, x] * w
            both += c * s
            card_energy += c * c
            seen_energy += s * s
            card_fourth += (c * c) ** 2
            falling, rising = (card[y + 1, x + 1] - card[y, x]) * w, (card[y, x + 1] - card[y + 1, x]) * w
            xx += falling * falling
            yy += rising * rising
            xy += falling * rising
            seen_slope += (
                (seen[y + 1, x + 1] - seen[y, x]) ** 2 + (seen[y, x + 1] - seen[y + 1, x]) ** 2
            ) * w
    busy_area = 3 * card_energy**2 / (card_fourth + 1e-9)
    features_per_pixel = math.sqrt(max(xx * yy - xy * xy, 0.0)) / card_energy / (2 * math.pi)
    sharper = (xx + yy) / card_energy / (seen_slope / seen_energy + 1e-9)
    return both / math.sqrt(card_energy * seen_energy), busy_area * features_per_pixel, sharper
