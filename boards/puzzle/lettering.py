"""Telling a key's titles, numbers and captions from its targets, by their shapes."""

from dataclasses import dataclass

import cv2
import numpy as np

from boards.puzzle.marks import Mark, cut
from vision.camera.arrays import Array
from vision.loading import Pixels

_TALLEST_WORD = 0.035  # As a share of the page. In taller print each letter is a mark.
_TALLEST_BLURRED = 0.02  # The letters of a smaller word may run together.
_BOLD = 0.085  # A stroke's width over its letter's height.


@dataclass(frozen=True)
class _Print:
    """How a mark is printed."""

    ink: Array
    is_letter: bool
    """Whether it is one thick stroke in one colour, with few holes."""
    is_word: bool
    """Whether it is a row of upright strokes, which no long line joins."""


def find_lettering(page: Pixels, marks: list[Mark]) -> dict[Mark, bool]:
    """Return the marks that seem to be letters or words, each with whether that is certain."""
    if not marks:
        return {}
    prints = [_print_of(page, mark) for mark in marks]
    left, top, right, bottom = np.array([mark.box for mark in marks], np.float32).T
    height, is_letter = bottom - top, np.array([each.is_letter for each in prints])
    is_small = height < _TALLEST_WORD * max(page.shape) / 2
    taller, shorter = np.maximum.outer(height, height), np.minimum.outer(height, height)
    apart = np.maximum.outer(left, left) - np.minimum.outer(right, right)
    above = np.maximum.outer(top, top) - np.minimum.outer(bottom, bottom)
    tops, bottoms = (np.abs(np.subtract.outer(edge, edge)) for edge in (top, bottom))
    in_line = (above < -0.6 * shorter) & (taller < 1.8 * shorter) & (apart > -0.3 * shorter)
    in_line &= ~np.eye(len(marks), dtype=bool)
    is_plain = is_letter | is_small
    plain = in_line & np.outer(is_plain, is_plain) & (apart < 0.35 * taller)
    plain &= np.minimum(tops, bottoms) < 0.2 * taller
    # Outlined or patterned letters are known only by how evenly they are set.
    even = in_line & (apart < 0.15 * taller) & (bottoms < 0.08 * taller)
    is_within_row = even.sum(axis=1) > 1
    is_certain = plain.any(axis=1)
    is_text = is_certain | is_within_row | even[is_within_row].any(axis=0)
    is_text |= [each.is_word for each in prints]
    # A blurred word is known by the words on its line.
    on_line = (np.maximum(tops, bottoms) < 0.35 * shorter) & (taller < 1.4 * shorter)
    is_text |= is_small & (right - left > 1.3 * height) & on_line[is_text & is_small].any(axis=0)
    # A title's number may stand alone, but it is near the words and in their ink. A thin one is level too.
    inks = np.array([each.ink for each in prints])
    is_near = (np.maximum(apart, above) < 0.7 * height[:, None]) & (height > 0.4 * height[:, None])
    is_near &= is_letter[:, None] | (np.maximum(tops, bottoms) < 0.1 * taller)
    for lone in np.flatnonzero(~is_text):
        is_text[lone] = (is_near[lone] & is_text & (np.abs(inks - inks[lone]).max(axis=1) < 40)).any()
    return {mark: bool(is_certain[number]) for number, mark in enumerate(marks) if is_text[number]}


def _print_of(page: Pixels, mark: Mark) -> _Print:
    pixels = cut(page, mark.box)
    within = np.zeros(pixels.shape[:2], np.uint8)
    cv2.drawContours(
        within, [mark.outline], 0, (1,), cv2.FILLED, offset=(-int(mark.box[0]), -int(mark.box[1]))
    )
    contrast = np.abs(pixels - paper_round(page, mark)).max(axis=2).astype(np.uint8) * within
    level, ink = cv2.threshold(contrast, 0, 1, cv2.THRESH_OTSU)
    if not ink.any():
        return _Print(np.zeros(3), False, False)
    depths = cv2.distanceTransform(np.pad(ink, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    core = pixels[depths >= min(2, depths.max())]
    colour = np.median(core, axis=0)
    outlines = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    stroke = 2 * ink.sum() / sum(map(len, outlines))
    letters = max(mark.width / mark.height / 0.7, 1)
    is_one_ink = np.percentile(np.abs(core - colour).max(axis=1), 90) < 35
    is_letter = is_one_ink and len(outlines) <= 3 * letters and stroke > _BOLD * mark.height
    is_letter &= depths.max() < 0.24 * mark.height
    share = mark.height / max(page.shape)
    is_word = mark.width > 1.3 * mark.height and _longest_run(ink) < 1.2 * mark.height
    if share > _TALLEST_WORD:
        is_word &= bool(is_letter) and mark.width > 2 * mark.height
    pieces = cv2.connectedComponentsWithStats((contrast > 0.6 * level).view(np.uint8))[2][1:]
    is_apart = pieces[:, cv2.CC_STAT_WIDTH].max() < 0.6 * mark.width
    strokes = _strokes(ink) * mark.height / mark.width
    is_word &= (is_apart and strokes > 1) or (strokes > 1.2 and (share < _TALLEST_BLURRED or bool(is_letter)))
    return _Print(colour, bool(is_letter), bool(is_word))


def _steps(ink: Array) -> Array:
    return np.diff(np.pad(ink, ((0, 0), (1, 1))).astype(np.int8))


def _longest_run(ink: Array) -> int:
    steps = _steps(ink)
    return int((np.flatnonzero(steps < 0) - np.flatnonzero(steps > 0)).max())


def _strokes(ink: Array) -> float:
    """Return how many strokes a line along the middle crosses."""
    third = len(ink) // 3
    return float((_steps(ink[third : len(ink) - third]) > 0).sum(axis=1).mean())


def paper_round(page: Pixels, mark: Mark) -> Array:
    """Return the colour of the paper just outside a mark."""
    points = cv2.convexHull(mark.outline)[:, 0]
    outwards = points - points.mean(axis=0)
    beside = points + 2 * outwards / (np.linalg.norm(outwards, axis=1, keepdims=True) + 1e-6)
    x, y = beside.round().astype(int).clip(0, np.subtract(page.shape[1::-1], 1)).T
    return np.asarray(np.median(page[y, x], axis=0))
