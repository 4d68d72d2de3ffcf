"""Comparing a card with a screenshot pixel by pixel. Where the rest is identical, no difference is noise."""

import math

import cv2
import numpy as np

from vision.matching import thresholds
from vision.matching.compute import Array
from vision.matching.pair import Pair

_SAME_PIXEL, _OTHER_PIXEL = 3, 64  # Levels.
_WIDEST_CARET = 3
_EDGES = (np.s_[[0, -1]], np.s_[:, [0, -1]])


def changed_pixels(pair: Pair) -> tuple[Array, Array] | None:
    """Return a mask of what has changed inside a place that otherwise has the card's very pixels, or None.

    The second array is the matrix from the mask to the board. What touches the card's outline may be a
    cover, and is left to the network. A text cursor is no change.
    """
    subject, board = pair.subject, pair.board.colour.level(0)
    if subject.whole.mask is not None or not min(pair.likeness_to_a_crop):
        return None
    card, (height, width) = subject.card, subject.card.shape[:2]
    x, y = pair.pose @ (*subject.card_centre, 1) - ((width - 1) / 2, (height - 1) / 2)
    crops = {
        (left, top): board[top : top + height, left : left + width]
        for left in range(max(math.floor(x) - 1, 0), min(math.ceil(x) + 1, board.shape[1] - width) + 1)
        for top in range(max(math.floor(y), 0), min(math.ceil(y), len(board) - height) + 1)
    }
    if not crops:
        return None
    left, top = min(crops, key=lambda corner: cv2.norm(crops[corner], card, cv2.NORM_L1))
    gaps = cv2.absdiff(crops[left, top], card)
    if np.count_nonzero(gaps <= _SAME_PIXEL) < thresholds.IDENTICAL_SHARE * gaps.size:
        return None
    odd = 255 - cv2.inRange(gaps, (0, 0, 0), (_OTHER_PIXEL,) * 3)
    _, labels = cv2.connectedComponents(cv2.dilate(odd, np.ones((5, 5), np.uint8)))
    at_outline = np.unique(np.concatenate([(labels * (odd > 0))[edge].ravel() for edge in _EDGES]))
    counts = np.bincount(labels[odd > 0], minlength=1)
    for label in np.setdiff1d(np.flatnonzero(counts >= thresholds.FEWEST_CHANGED_PIXELS), at_outline):
        part = labels == label
        _, _, across, down = cv2.boundingRect(odd * part)
        is_caret = across <= _WIDEST_CARET and down >= 4 * across and counts[label] >= 0.9 * across * down
        if not is_caret:
            return part.view(np.uint8), np.array([[1.0, 0, left], [0, 1, top]])
    return None
