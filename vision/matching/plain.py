"""Plain agreement: a place that repeats the whole card so closely that no judge need be asked."""

import math

import cv2
import numpy as np

from vision.matching import thresholds
from vision.matching.board import Board
from vision.matching.candidate import Candidate
from vision.matching.compute import Array
from vision.matching.detail import NOISE, SHADING, blur, correlation, evidence_of
from vision.matching.pair import allowed_cast, finest_grid, lies_within, stands_out
from vision.matching.pyramid import Pyramid
from vision.matching.scope import compose
from vision.matching.subject import Subject, in_one_channel

_FEWEST_CELLS = 28  # Across the picture whose detail is compared, which is about as many as a `Pair` has.


def plain_match(board: Board, subject: Subject, pose: Array) -> Candidate | None:
    """Return the place as a match if much detail agrees, and no spot differs in any colour.

    Most cards that are there pass this test, which costs a third of what judging a `Pair` does.
    """
    # On the board, blur mixes the outermost pixels with what lies beyond the card.
    matrix, shape = finest_grid(subject, pose, rim=1)
    to_board = compose(pose, matrix)
    if subject.mask is not None or not lies_within(to_board, shape, board):
        return None
    card, seen = subject.colour_view(matrix, shape), board.colour.view(to_board, *shape)
    level = max(int(math.log2(math.sqrt(shape[0] * shape[1]) / _FEWEST_CELLS)), 0)
    greys = (Pyramid(in_one_channel(picture, subject.channel)).level(level) for picture in (card, seen))
    details = [blur(grey, NOISE) - blur(grey, SHADING) for grey in greys]
    score = correlation(*details)
    if score < thresholds.FLAWLESS_SCORE:
        return None
    evidence, gain = evidence_of(*details), cv2.norm(details[1]) / cv2.norm(details[0])
    if evidence < thresholds.PLAIN_EVIDENCE or max(gain, 1 / gain) > thresholds.PLAIN_CONTRAST_RATIO:
        return None
    gap = cv2.addWeighted(seen, 1, card, -gain, 0, dtype=cv2.CV_32F)
    cast = allowed_cast(gap, seen)
    squares = cv2.pyrDown(cv2.pyrDown(np.square(cv2.subtract(gap, cast))))
    worst = float(squares.max())
    if worst > thresholds.PLAIN_COLOUR_GAP**2 or stands_out(worst, sum(cv2.mean(squares)) / 3):
        return None
    colour_error = cv2.norm(cv2.subtract(cv2.pyrDown(gap), cast), cv2.NORM_L1) / (255 * gap.size / 4)
    return Candidate(subject, pose, score=score, evidence=evidence, colour_error=colour_error)
