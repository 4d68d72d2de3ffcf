"""Whether a place has the subject's colours, allowing for a cast and for fading."""

import math

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array, kernel
from vision.matching.scope import compose
from vision.matching.subject import Subject

MOST_COLOUR_ERROR = 0.18
_STRONGEST_CAST = 1.3
_SATURATIONS = (0.6, 1.8)
_FLARE = 20  # Keeps a dark picture's gains finite.


def colour_error(board: Board, subject: Subject, pose: Array) -> float:
    """The share of the colour that is left unexplained; 0 where the card or the board is grey."""
    if board.is_grey or subject.colours is None:
        return 0.0
    (matrix, width, height), counts, ours = subject.colours
    theirs = cv2.blur(board.colour.view(compose(pose, matrix), width, height), (3, 3))[counts]
    return _unexplained(ours, theirs)


@kernel
def _spread(pixels: Array, means: Array) -> float:
    """Fill in each channel's mean, and return the sum of their variances."""
    spread = 1.0
    for c in range(3):
        total = squares = 0.0
        for k in range(len(pixels)):
            total += pixels[k, c]
            squares += float(pixels[k, c]) ** 2
        means[c] = total / len(pixels)
        spread += squares / len(pixels) - means[c] ** 2
    return spread


@kernel
def _unexplained(card: Array, seen: Array) -> float:
    card_means, seen_means, gains, tints = np.empty(3), np.empty(3), np.empty(3), np.empty(3)
    seen_spread = _spread(seen, seen_means)
    contrast = math.sqrt(seen_spread / _spread(card, card_means))
    lift = _FLARE + (seen_means[0] + seen_means[1] + seen_means[2]) / 3
    lift -= contrast * (card_means[0] + card_means[1] + card_means[2]) / 3
    for c in range(3):
        wanted = (seen_means[c] + _FLARE) / max(lift + contrast * card_means[c], 1.0)
        gains[c] = min(max(wanted, 1 / _STRONGEST_CAST), _STRONGEST_CAST)
    both = card_colour = seen_colour = 0.0
    for k in range(len(card)):
        for c in range(3):
            tints[c] = (lift + contrast * card[k, c]) * gains[c]
        for c in range(3):
            ours = tints[c] - tints[(c + 1) % 3]
            theirs = float(seen[k, c]) - float(seen[k, (c + 1) % 3])
            both += ours * theirs
            card_colour += ours * ours
            seen_colour += theirs * theirs
    saturation = min(max(both / (card_colour + 1e-9), _SATURATIONS[0]), _SATURATIONS[1])
    error = seen_colour - 2 * saturation * both + saturation**2 * card_colour
    noise = len(card) * (0.15 * seen_spread + 100)
    return error / (seen_colour + saturation**2 * card_colour + noise)
