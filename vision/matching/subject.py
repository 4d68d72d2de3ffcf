"""The part of a card that is looked for, cropped and reduced to a working size."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.errors import InputError
from vision.matching.backdrop import peel
from vision.matching.compute import Array, kernel
from vision.matching.pyramid import Pyramid

Grid = tuple[Array, int, int]
SMALLEST_CARD = 8
_WORKING_SIDE = 88  # A subject's shorter side ends up between this and twice this.
_FAINTEST_DETAIL = 1.5
_COLOUR_NOISE = 3.0
_PEELED, _PIERCED = 0.01, 0.06  # Handicaps.


class Subject:
    """One reading of a card: all of it, or what is left without its background."""

    def __init__(self, card: Array, mask: Array | None, ground: Array, handicap: float = 0.0) -> None:
        """`mask` is 1 where the card counts, and has the card's size; the rest is painted `ground`.

        A reading that leaves out more fits more places, so its finds rank lower by `handicap`.
        """
        self.handicap = handicap
        self.card_height, self.card_width = card.shape[:2]
        left, top, width, height = (0, 0, *card.shape[1::-1]) if mask is None else cv2.boundingRect(mask)
        self.extent = (width, height)
        self.reduction = max(1, min(width, height) // _WORKING_SIDE)
        self.height, self.width = height // self.reduction, width // self.reduction
        self.span = max(self.width, self.height)
        box = np.s_[top : top + self.height * self.reduction, left : left + self.width * self.reduction]
        self.colour = self._reduce(card[box])
        self.mask = None
        self.ground_grey = float(ground @ (0.299, 0.587, 0.114))
        if mask is not None:
            self.mask = (self._reduce(mask[box] * np.uint8(255)) > 250).astype(np.uint8)
            self.colour = cv2.copyTo(self.colour, self.mask, np.tile(ground, (self.height, self.width, 1)))
        self._corner = (left + (self.reduction - 1) / 2, top + (self.reduction - 1) / 2)
        area = self.width * self.height if self.mask is None else cv2.countNonZero(self.mask)
        self.size = math.sqrt(area)
        self.grey = Pyramid(cv2.cvtColor(self.colour, cv2.COLOR_RGB2GRAY))
        self.middle = ((self.width - 1) / 2, (self.height - 1) / 2)
        self.card_centre = self.from_card((self.card_width - 1) / 2, (self.card_height - 1) / 2)

    def _reduce(self, picture: Array) -> Array:
        if self.reduction == 1:
            return np.ascontiguousarray(picture)
        return cv2.resize(picture, (self.width, self.height), interpolation=cv2.INTER_AREA)

    def from_card(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._corner[0]) / self.reduction, (y - self._corner[1]) / self.reduction

    def to_card_mask(self, mask: Array) -> Array:
        """Enlarge a mask of the working size to the card's."""
        step = self.reduction
        matrix = np.array([[step, 0, self._corner[0]], [0, step, self._corner[1]]], float)
        size = (self.card_width, self.card_height)
        return cv2.warpAffine(mask, matrix, size, flags=cv2.INTER_NEAREST)

    @cached_property
    def colours(self) -> tuple[Grid, Array, Array] | None:
        """A coarse grid, which of its cells count, and their colours; None for a grey card."""
        grid = matrix, width, height = self.grid(18 if self.mask is None else 28)
        coverage = cv2.blur(self.coverage(*grid), (3, 3))
        counts = coverage >= 0.95 * coverage.max()
        pixels = cv2.blur(Pyramid(self.colour).view(matrix, width, height), (3, 3))[counts]
        if self.mask is None:
            return None if is_grey(pixels) else (grid, counts, pixels)
        own = cv2.blur(self.colour, (3, 3))[::3, ::3][cv2.erode(self.mask, np.ones((3, 3)))[::3, ::3] > 0]
        return None if not len(own) or is_grey(own) else (grid, counts, pixels)

    @cached_property
    def has_detail(self) -> bool:
        if self.size < SMALLEST_CARD / 2 or min(self.width, self.height) < 3:
            return False
        grey = self.grey.levels[0]
        mean, spread = (float(value[0, 0]) for value in cv2.meanStdDev(grey, mask=self.mask))
        if spread < 8 * _FAINTEST_DETAIL:  # It may be only noise, which blurring takes out.
            filled = (
                grey if self.mask is None else cv2.copyTo(grey, self.mask, np.full_like(grey, round(mean)))
            )
            spread = float(cv2.meanStdDev(cv2.blur(filled, (3, 3)), mask=self.mask)[1][0, 0])
        return spread >= _FAINTEST_DETAIL

    def grid(self, size: float) -> Grid:
        """A centred grid on which the subject measures `size`: its matrix, width and height."""
        step = min(self.size / size, min(self.width, self.height) / 4)
        width, height = int(self.width / step + 1e-6), int(self.height / step + 1e-6)
        left, top = self.middle[0] - (width - 1) * step / 2, self.middle[1] - (height - 1) * step / 2
        return np.array([[step, 0, left], [0, step, top]]), width, height

    def coverage(self, matrix: Array, width: int, height: int) -> Array:
        """How much of each pixel of a view counts, from 0 to 255."""
        if self.mask is None:
            return np.full((height, width), 255, np.uint8)
        return self._mask_pyramid.view(matrix, width, height)

    @cached_property
    def _mask_pyramid(self) -> Pyramid:
        assert self.mask is not None
        return Pyramid(self.mask * np.uint8(255))


def is_grey(colour: Array) -> bool:
    """Whether the picture has no colour of its own: grey, perhaps under a cast or in sepia."""
    return _is_grey(np.ascontiguousarray(colour).reshape(-1, 3))


@kernel
def _is_grey(pixels: Array) -> bool:
    light = light_squared = 0.0
    means, squares, with_light = np.zeros(3), np.zeros(3), np.zeros(3)
    share = 1 / len(pixels)
    for k in range(len(pixels)):
        grey = float(pixels[k, 0]) + float(pixels[k, 1]) + float(pixels[k, 2])
        light += grey * share
        light_squared += grey * grey * share
        for c in range(3):
            means[c] += pixels[k, c] * share
            squares[c] += float(pixels[k, c]) ** 2 * share
            with_light[c] += pixels[k, c] * grey * share
    own = 0.0
    for c in range(3):  # What lightness does not predict.
        own += (
            squares[c]
            - means[c] ** 2
            - (with_light[c] - means[c] * light) ** 2 / (light_squared - light**2 + 1)
        )
    is_pale = max(means[0], means[1], means[2]) < 1.6 * min(means[0], means[1], means[2]) + 10
    return bool(own < _COLOUR_NOISE**2 and is_pale)


def whole_reading(card: Array, ground: Array) -> Subject:
    """All of an RGB card, or the opaque part of an RGBA one."""
    height, width = card.shape[:2]
    if min(height, width) < SMALLEST_CARD:
        raise InputError(f"the card is only {width} x {height} pixels; it needs {SMALLEST_CARD} each way")
    mask = None
    if card.shape[2] == 4:
        alpha, card = cv2.extractChannel(card, 3), cv2.cvtColor(card, cv2.COLOR_RGBA2RGB)
        faintest, fullest, _, _ = cv2.minMaxLoc(alpha)
        if fullest == 0:
            raise InputError("the card is fully transparent: nothing to match on")
        if faintest < 0.5 * fullest:
            mask = (alpha >= 0.5 * fullest).astype(np.uint8)
    whole = Subject(card, mask, ground)
    if not whole.has_detail:
        raise InputError("the card is one flat colour: nothing to match on")
    return whole


def peeled_readings(card: Array, whole: Subject, ground: Array) -> list[Subject]:
    """What is left of the card as each plain layer round it comes off."""
    subjects = (
        Subject(card[..., :3], whole.to_card_mask(mask), ground, _PIERCED if is_pierced else _PEELED)
        for mask, is_pierced in peel(whole.colour, whole.mask)
    )
    return [subject for subject in subjects if subject.has_detail]
