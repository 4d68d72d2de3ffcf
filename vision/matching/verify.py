"""Deciding whether the board really shows the subject at a pose."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array, kernel
from vision.matching.scope import scale_of, stretch_of
from vision.matching.subject import Subject

FINEST = 64
_BLURS = (0.9, 1.5, 2.2, 3.0)


@dataclass(frozen=True)
class Comparison:
    detail: float
    """Correlation of the band-passed pictures, once the sharper is blurred to match the other."""
    freedom: float
    """About how many independent things had to agree."""
    colour_error: float
    stretch: float
    blur: float
    size: float

    @property
    def evidence(self) -> float:
        """Fisher's z: standard deviations above chance."""
        return math.atanh(min(max(self.detail, 0.0), 0.998)) * math.sqrt(self.freedom)


def compose(pose: Array, matrix: Array) -> Array:
    both: Array = pose[:, :2] @ matrix
    both[:, 2] += pose[:, 2]
    return both


def compare(board: Board, subject: Subject, pose: Array) -> Comparison | None:
    """Return None where too much of the subject would lie off the board."""
    size = min(subject.size * min(scale_of(pose), 1.0), FINEST)
    matrix, width, height = subject.grid(size)
    to_board = compose(pose, matrix)
    weights = (subject.coverage(matrix, width, height) > 230).astype(np.float32)
    if _drop_outside(weights, to_board, board.width, board.height) < 0.9:
        return None
    card = _band(subject.grey.view(matrix, width, height), weights, subject.mask is not None)
    seen = _band(board.grey.view(to_board, width, height), weights, subject.mask is not None)
    detail, freedom, sharper = _agreement(card, seen, weights)
    used = 0.0
    for blur in _BLURS if detail < 0.97 else ():
        pair = (_blur(card, blur), seen) if sharper > 1 else (card, _blur(seen, blur))
        blurred_detail, blurred_freedom, _ = _agreement(*pair, weights)
        if blurred_detail < detail + 0.005:
            break
        detail, freedom, used = blurred_detail, blurred_freedom, blur
    return Comparison(detail, freedom, _colour_error(board, subject, pose), stretch_of(pose), used, size)


def _blur(picture: Array, sigma: float) -> Array:
    side = 2 * math.ceil(2 * sigma) + 1
    return cv2.GaussianBlur(picture, (side, side), sigma)


def _band(grey: Array, weights: Array, is_masked: bool) -> Array:
    """Take out noise, and the broad shading that unrelated places share."""
    picture = grey.astype(np.float32)
    if not is_masked:
        return _blur(picture, 0.8) - _blur(picture, 3.0)
    picture *= weights
    fine, broad = (_blur(picture, sigma) / (_blur(weights, sigma) + np.float32(1e-6)) for sigma in (0.8, 3.0))
    return (fine - broad) * weights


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


def _colour_error(board: Board, subject: Subject, pose: Array) -> float:
    if board.colour is None or subject.colours is None:
        return 0.0
    matrix, width, height = subject.grid(min(16, subject.size * scale_of(pose) / 3))
    coverage = subject.coverage(matrix, width, height)
    counts = coverage >= 0.9 * coverage.max()
    card = subject.colours.view(matrix, width, height)
    seen = board.colour.view(compose(pose, matrix) / 2, width, height)
    return _unexplained_colour(_blur(card, 0.8)[counts], _blur(seen, 0.8)[counts])


@kernel
def _unexplained_colour(card: Array, seen: Array) -> float:
    """The share of the colour that neither a cast nor a change of saturation explains; 0 for a grey card."""
    count = len(card)
    moments = np.zeros((4, 3))
    for k in range(count):
        for c in range(3):
            moments[0, c] += card[k, c] / count
            moments[1, c] += seen[k, c] / count
            moments[2, c] += float(card[k, c]) ** 2 / count
            moments[3, c] += float(seen[k, c]) ** 2 / count
    card_mean = seen_mean = 1.0
    card_spread = seen_spread = 1.0
    for c in range(3):
        card_mean += moments[0, c] / 3
        seen_mean += moments[1, c] / 3
        card_spread += moments[2, c] - moments[0, c] ** 2
        seen_spread += moments[3, c] - moments[1, c] ** 2
    contrast = math.sqrt(seen_spread / card_spread)
    gains, tints = np.empty(3), np.empty(3)
    for c in range(3):
        wanted = (seen_mean + (moments[1, c] - seen_mean) + 20) / (
            seen_mean + (moments[0, c] - card_mean) * contrast + 20 + 1e-9
        )
        gains[c] = min(max(wanted, 1 / 1.3), 1.3)
    both = card_colour = seen_colour = 0.0
    for k in range(count):
        for c in range(3):
            tints[c] = (seen_mean + (card[k, c] - card_mean) * contrast + 20) * gains[c]
        for c in range(3):
            ours = tints[c] - tints[(c + 1) % 3]
            theirs = float(seen[k, c]) - float(seen[k, (c + 1) % 3])
            both += ours * theirs
            card_colour += ours * ours
            seen_colour += theirs * theirs
    saturation = min(max(both / (card_colour + 1e-9), 0.6), 1.8)
    error = seen_colour - 2 * saturation * both + saturation**2 * card_colour
    return error / (seen_colour + saturation**2 * card_colour + count * (0.15 * seen_spread + 100))
