"""The part of a card that is looked for, cropped and reduced to a working size."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.errors import InputError
from vision.matching.backdrop import peel
from vision.matching.compute import Array, kernel
from vision.matching.pyramid import Pyramid

SMALLEST_CARD = 8
_WORKING_SIDE = 88  # A subject's shorter side ends up between this and twice this.
_FAINTEST_DETAIL = 1.5
_COLOUR_NOISE = 3.0


class Subject:
    """One reading of a card: all of it, or what is left without its background."""

    def __init__(self, card: Array, mask: Array | None = None) -> None:
        """`mask` is 1 where the card counts, and has the card's size."""
        self.card_height, self.card_width = card.shape[:2]
        left, top, width, height = (0, 0, *card.shape[1::-1]) if mask is None else cv2.boundingRect(mask)
        self.extent = (width, height)
        self.reduction = max(1, min(width, height) // _WORKING_SIDE)
        self.height, self.width = height // self.reduction, width // self.reduction
        box = np.s_[top : top + self.height * self.reduction, left : left + self.width * self.reduction]
        self.colour = self._reduce(card[box])
        self.mask = None if mask is None else (self._reduce(mask[box] * np.uint8(255)) > 250).astype(np.uint8)
        self._corner = (left + (self.reduction - 1) / 2, top + (self.reduction - 1) / 2)
        area = self.width * self.height if self.mask is None else cv2.countNonZero(self.mask)
        self.size = math.sqrt(area)
        if self.mask is not None and area:
            self.colour = _extend(self.colour, self.mask)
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
    def depth(self) -> Array:
        """Each pixel's distance from the nearest one that does not count."""
        mask = np.ones((self.height, self.width), np.uint8) if self.mask is None else self.mask
        padded = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
        return np.ascontiguousarray(cv2.distanceTransform(padded, cv2.DIST_L2, 3)[1:-1, 1:-1])

    @cached_property
    def thickness(self) -> float:
        """The diameter of the widest disc that fits inside."""
        return min(self.width, self.height) if self.mask is None else 2 * float(self.depth.max())

    @cached_property
    def colours(self) -> Pyramid | None:
        """None for a grey card."""
        pyramid = Pyramid(self.colour)
        return None if is_grey(pyramid.levels[min(2, len(pyramid.levels) - 1)]) else pyramid

    @cached_property
    def has_detail(self) -> bool:
        if self.size < SMALLEST_CARD / 2 or min(self.width, self.height) < 3:
            return False
        _, spread = cv2.meanStdDev(cv2.blur(self.grey.levels[0], (3, 3)), mask=self.mask)
        return bool(spread[0, 0] >= _FAINTEST_DETAIL)

    def grid(self, size: float) -> tuple[Array, int, int]:
        """A centred grid on which the subject measures `size`: its matrix into the subject, width and height."""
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
    sums, products = np.zeros(3), np.zeros((3, 3))
    _moments(colour.reshape(-1, 3), sums, products)
    means = sums / (colour.size // 3)
    spreads = np.linalg.eigvalsh(products / (colour.size // 3) - means[:, None] * means)
    return bool(spreads[0] + spreads[1] < _COLOUR_NOISE**2 and means.max() < 1.6 * means.min() + 10)


@kernel
def _moments(pixels: Array, sums: Array, products: Array) -> None:
    for k in range(len(pixels)):
        for i in range(3):
            sums[i] += pixels[k, i]
            for j in range(3):
                products[i, j] += float(pixels[k, i]) * pixels[k, j]


def _extend(colour: Array, mask: Array) -> Array:
    """Paint over what does not count with the colours near it, so that blurring lets nothing leak in."""
    side = max(mask.shape) // 12 * 2 + 3
    weight = cv2.blur(mask.astype(np.float32), (side, side)) + np.float32(1e-3)
    near = cv2.boxFilter(cv2.bitwise_and(colour, colour, mask=mask), cv2.CV_32F, (side, side))
    near = cv2.add(near, tuple(1e-3 * channel for channel in cv2.mean(colour, mask)))  # type: ignore[call-overload]
    return cv2.copyTo(colour, mask, cv2.divide(near, cv2.merge([weight] * 3), dtype=cv2.CV_8U))


def read_card(card: Array) -> list[Subject]:
    """Return the ways to read an RGB or RGBA card, as it is first and then with each plain layer off."""
    height, width = card.shape[:2]
    if min(height, width) < SMALLEST_CARD:
        raise InputError(f"the card is only {width} x {height} pixels; it needs {SMALLEST_CARD} each way")
    mask = None
    if card.shape[2] == 4:
        alpha, card = cv2.extractChannel(card, 3), cv2.cvtColor(card, cv2.COLOR_RGBA2RGB)
        faintest, fullest, _, _ = cv2.minMaxLoc(alpha)
        if fullest == 0:
            raise InputError("the card is fully transparent: nothing to match on")
        if faintest < 0.9 * fullest:
            mask = (alpha >= 0.9 * fullest).astype(np.uint8)
    whole = Subject(card, mask)
    if not whole.has_detail:
        raise InputError("the card is one flat colour: nothing to match on")
    peeled = (Subject(card, whole.to_card_mask(inner)) for inner in peel(whole.colour, whole.mask))
    return [whole, *(subject for subject in peeled if subject.has_detail)]
