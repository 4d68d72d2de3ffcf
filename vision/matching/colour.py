"""Whether a place has the subject's colours, allowing for a cast and for fading."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.matching.board import Board
from vision.matching.compute import Array, kernel
from vision.matching.scope import compose
from vision.matching.subject import Subject
from vision.matching.thresholds import (
    BEYOND_A_CAST,
    FULL_TINT,
    LEAST_RAW_COLOUR_ERROR,
    MOST_COLOUR_ERROR,
    MOST_PART_COLOUR_ERROR,
    MOST_SWAPPED_ERROR,
    SATURATION_RANGE,
    STRONGEST_CAST,
)

_FLARE = 20  # Keeps a dark picture's gains finite.


class Colours(NamedTuple):
    error: float = 0.0
    """The share of the colour that is left unexplained; 0 where the card or the board is grey."""
    tint: float = 0.0
    """For a grey card, how colourful the place is, up to 1."""
    are_swapped: bool = False
    """Whether they would agree with red and blue swapped."""
    odd_part: tuple[Array, Array] | None = None
    """An inner part that has quite another colour: its mask, and the matrix from that to the board."""

    @property
    def agree(self) -> bool:
        return self.error <= MOST_COLOUR_ERROR


def compare_colours(board: Board, subject: Subject, pose: Array, part: Array | None = None) -> Colours:
    """`part` is a mask, of any size, of what counts."""
    if board.is_grey:
        return Colours()
    (matrix, width, height), counts, ours = subject.colours
    to_board = compose(pose, matrix)
    theirs = cv2.blur(board.colour.view(to_board, width, height), (3, 3))
    if part is not None:
        counts = counts * (cv2.blur(cv2.resize(part * np.uint8(255), (width, height)), (3, 3)) > 220)
        if not counts.any():
            return Colours()
    if subject.is_grey:
        tints = np.ptp(theirs[counts > 0] - ours[counts > 0].astype(np.int16), axis=1)
        return Colours(tint=min(float(tints.mean()) / FULL_TINT, 1.0))
    errors, work = np.zeros((height, width), np.float32), np.empty((4, 3))
    error = _unexplained(ours, theirs, counts, work, errors)
    if error > MOST_COLOUR_ERROR:
        swapped = _unexplained(cv2.cvtColor(ours, cv2.COLOR_RGB2BGR), theirs, counts, work, errors)
        return Colours(error, are_swapped=swapped < MOST_SWAPPED_ERROR)
    worst = float(errors.max())
    if worst < MOST_PART_COLOUR_ERROR:
        return Colours(error)
    # Another ground behind a figure passes for a cast, which then puts the figure's own colours out.
    gap = (theirs.astype(np.float32) - ours).reshape(-1, 3)[errors.argmax()]
    if np.linalg.norm(gap - np.roll(gap, 1)) < LEAST_RAW_COLOUR_ERROR:
        return Colours(error)
    odd = errors > 0.6 * worst
    is_inner = np.count_nonzero(odd[1:-1, 1:-1]) == np.count_nonzero(odd)
    return Colours(error, odd_part=(odd.view(np.uint8), to_board) if is_inner else None)


@kernel
def _unexplained(card: Array, seen: Array, counts: Array, work: Array, errors: Array) -> float:
    """Also fill in each cell's error, in levels."""
    height, width = counts.shape
    card_means, seen_means, gains, tints = work[0], work[1], work[2], work[3]
    card_spread = seen_spread = 1.0
    for c in range(3):
        count = ours = theirs = our_squares = their_squares = 0.0
        for y in range(height):
            for x in range(width):
                weight, u, v = float(counts[y, x]), float(card[y, x, c]), float(seen[y, x, c])
                count, ours, theirs = count + weight, ours + weight * u, theirs + weight * v
                our_squares, their_squares = our_squares + weight * u * u, their_squares + weight * v * v
        card_means[c], seen_means[c] = ours / count, theirs / count
        card_spread += (our_squares - ours * card_means[c]) / count
        seen_spread += (their_squares - theirs * seen_means[c]) / count
    contrast = math.sqrt(seen_spread / card_spread)
    lift = _FLARE + (seen_means[0] + seen_means[1] + seen_means[2]) / 3
    lift -= contrast * (card_means[0] + card_means[1] + card_means[2]) / 3
    least_saturation, most_saturation = SATURATION_RANGE
    for c in range(3):
        wanted = (seen_means[c] + _FLARE) / max(lift + contrast * card_means[c], 1.0)
        gains[c] = min(max(wanted, 1 / STRONGEST_CAST), STRONGEST_CAST)
        if (
            not BEYOND_A_CAST < wanted < 1 / BEYOND_A_CAST
        ):  # A full cast and full fading together explain too much.
            least_saturation = most_saturation = 1.0
    saturation = 1.0
    for _ in range(2):  # The first pass finds the saturation.
        both = card_colour = seen_colour = 0.0
        for y in range(height):
            for x in range(width):
                if not counts[y, x]:
                    continue
                for c in range(3):
                    tints[c] = (lift + contrast * card[y, x, c]) * gains[c]
                squares = 0.0
                for c in range(3):
                    ours = tints[c] - tints[(c + 1) % 3]
                    theirs = float(seen[y, x, c]) - float(seen[y, x, (c + 1) % 3])
                    both += ours * theirs
                    card_colour += ours * ours
                    seen_colour += theirs * theirs
                    squares += (theirs - saturation * ours) * (theirs - saturation * ours)
                errors[y, x] = math.sqrt(squares)
        saturation = min(max(both / (card_colour + 1e-9), least_saturation), most_saturation)
    expected = saturation * saturation * card_colour
    noise = count * (0.15 * seen_spread + 100)
    return (seen_colour - 2 * saturation * both + expected) / (seen_colour + expected + noise)
