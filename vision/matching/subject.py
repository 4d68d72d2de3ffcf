"""The part of a card that is looked for, cropped and reduced to a working size."""

import copy
import math
from functools import cached_property

import cv2
import numpy as np

from common.errors import InputError
from vision.matching.backdrop import border_is_plain, peel, runs_off
from vision.matching.compute import Array
from vision.matching.pyramid import PackedPyramid, Pyramid
from vision.matching.scope import compose

Grid = tuple[Array, int, int]
SMALLEST_CARD = 8
FLAT = "the card is one flat colour: nothing to match on"
_WORKING_SIDE = 88  # A subject's shorter side ends up between this and twice this.
_FAINTEST_DETAIL = 1.5
_LOW_CONTRAST, _COLOUR_OVER_LIGHTNESS = 10.0, 6.0
_COLOUR_NOISE, _STRONGEST_CAST, _PAPER_TINT = 12, 1.35, 70
_PEELED, _PIERCED = 0.01, 0.06  # Handicaps.


class Subject:
    """One reading of a card: all of it, or what is left without its background."""

    def __init__(
        self,
        card: Array,
        mask: Array | None,
        ground: Array,
        channel: int | None = None,
        handicap: float = 0.0,
        whole: "Subject | None" = None,
    ) -> None:
        """`mask` is 1 where the card counts, and has the card's size; the rest is painted `ground`.

        Its detail is that of its lightness, or else of one `channel`.
        A reading that leaves out more fits more places, so its places rank lower by `handicap`.
        `whole` is the reading that it was peeled from.
        """
        self.card, self.channel, self.handicap = card, channel, handicap
        self.card_mask, self._whole = mask, whole
        self.runs_off = False
        """For a peeled reading: whether the card's edge cuts it, so that the card is probably a crop."""
        self.card_height, self.card_width = card.shape[:2]
        left, top, width, height = (0, 0, *card.shape[1::-1]) if mask is None else cv2.boundingRect(mask)
        self.extent = (width, height)
        self.reduction = 1 << (min(width, height) // (2 * _WORKING_SIDE)).bit_length()
        self.height, self.width = height // self.reduction, width // self.reduction
        self.span = max(self.width, self.height)
        box = np.s_[top : top + self.height * self.reduction, left : left + self.width * self.reduction]
        self.colour = self._reduce(card[box])
        self.mask = None
        if mask is not None:
            self.mask = (self._reduce(mask[box] * np.uint8(255)) > 250).astype(np.uint8)
            self.colour = cv2.copyTo(self.colour, self.mask, np.tile(ground, (self.height, self.width, 1)))
        self._corner = (left + (self.reduction - 1) / 2, top + (self.reduction - 1) / 2)
        self.to_card = np.array(
            [[self.reduction, 0, self._corner[0]], [0, self.reduction, self._corner[1]]], float
        )
        area = self.width * self.height if self.mask is None else cv2.countNonZero(self.mask)
        self.size = math.sqrt(area)
        self.grey = PackedPyramid(in_one_channel(self.colour, channel))
        self.middle = ((self.width - 1) / 2, (self.height - 1) / 2)
        self.card_centre = self.from_card((self.card_width - 1) / 2, (self.card_height - 1) / 2)

    def _reduce(self, picture: Array) -> Array:
        while len(picture) > self.height:  # OpenCV halves much faster than it shrinks by any other factor.
            picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return np.ascontiguousarray(picture)

    def from_card(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._corner[0]) / self.reduction, (y - self._corner[1]) / self.reduction

    def matrix_to(self, other: "Subject") -> Array:
        """From this reading's pixels to those of another reading of the card."""
        zoom, (x, y) = self.reduction / other.reduction, other.from_card(*self._corner)
        return np.array([[zoom, 0, x], [0, zoom, y]])

    def to_card_mask(self, mask: Array) -> Array:
        """Enlarge a mask of the working size to the card's."""
        return cv2.warpAffine(
            mask, self.to_card, (self.card_width, self.card_height), flags=cv2.INTER_NEAREST
        )

    @property
    def whole(self) -> "Subject":
        """The card as it was given."""
        return self._whole or self

    def halves(self, ground: Array) -> list["Subject"]:
        """Return the left, right, upper and lower half of the card, each if it has any detail."""
        height, width = self.card_height, self.card_width
        halves = []
        for box in (
            np.s_[:, : width // 2],
            np.s_[:, width // 2 :],
            np.s_[: height // 2],
            np.s_[height // 2 :],
        ):
            mask = np.zeros((height, width), np.uint8)
            mask[box] = 1 if self.card_mask is None else self.card_mask[box]
            if mask.any():
                halves.append(Subject(self.card, mask, ground, self.channel))
        return [half for half in halves if not half.is_flat]

    def with_red_and_blue_swapped(self) -> "Subject":
        """Return a copy for the judge, which reads the card's colours from `card_pyramid` alone."""
        swapped = copy.copy(self)
        swapped._whole = self._whole and self._whole.with_red_and_blue_swapped()
        swapped.card_pyramid = Pyramid(cv2.cvtColor(self.card_pyramid.level(0), cv2.COLOR_RGB2BGR))
        return swapped

    @cached_property
    def card_pyramid(self) -> Pyramid:
        return Pyramid(np.ascontiguousarray(self.card))

    def grey_view(self, matrix: Array, shape: tuple[int, int]) -> Array:
        """Resample it, from the card's own pixels if the view is finer than the working size."""
        if matrix[0, 0] >= 1:
            return self.grey.view(matrix, *shape)
        return in_one_channel(self.card_pyramid.view(compose(self.to_card, matrix), *shape), self.channel)

    def colour_view(self, matrix: Array, shape: tuple[int, int]) -> Array:
        """Do as `grey_view` does, in colour."""
        if matrix[0, 0] >= 1:
            return Pyramid(self.colour).view(matrix, *shape)
        return self.card_pyramid.view(compose(self.to_card, matrix), *shape)

    @cached_property
    def is_grey(self) -> bool:
        """Whether it has no colour of its own: grey, perhaps under a cast or in sepia."""
        soft, inner = cv2.blur(self.colour, (5, 5)), self.inner_mask()
        means = np.array(cv2.mean(soft, inner)[:3]) + 1
        return means.max() < _STRONGEST_CAST * means.min() and is_grey(
            cv2.transform(soft, np.diag(means.min() / means)), inner
        )

    @cached_property
    def contrast(self) -> float:
        """The standard deviation of its detail, or 0 if it is too small to have any."""
        if self.size < SMALLEST_CARD / 2 or min(self.width, self.height) < 3:
            return 0.0
        grey = self.grey.level(0)
        mean, spread = (float(value[0, 0]) for value in cv2.meanStdDev(grey, mask=self.mask))
        if spread < 8 * _FAINTEST_DETAIL:  # It may be only noise, which blurring takes out.
            filled = (
                grey if self.mask is None else cv2.copyTo(grey, self.mask, np.full_like(grey, round(mean)))
            )
            spread = float(cv2.meanStdDev(cv2.blur(filled, (3, 3)), mask=self.mask)[1][0, 0])
        return spread

    @property
    def is_flat(self) -> bool:
        return self.contrast < _FAINTEST_DETAIL

    @cached_property
    def has_plain_border(self) -> bool:
        return self.mask is None and border_is_plain(self.colour)

    @property
    def is_pierced(self) -> bool:
        return self.handicap == _PIERCED

    @cached_property
    def is_on_paper(self) -> bool:
        """Whether what was peeled off round it is white, grey or black. A colour there may mean something."""
        if self._whole is None or self.card_mask is None:
            return False
        near, far = (
            cv2.dilate(self.card_mask, np.ones((side * self.reduction,) * 2, np.uint8)) for side in (5, 9)
        )
        return bool(np.ptp(cv2.mean(self.card_pyramid.level(0), far - near)[:3]) < _PAPER_TINT)

    @cached_property
    def is_solid_figure_on_paper(self) -> bool:
        """Whether its ground does not matter. Between thin strokes it does: an E holds all of an F."""
        if self.mask is None or not self.is_on_paper:
            return False
        depths = cv2.distanceTransform(np.pad(self.mask, 1), cv2.DIST_L1, 3)
        return bool(np.count_nonzero(depths > self.span / 16) > 0.4 * self.size**2)

    def inner_mask(self) -> Array | None:
        """Where a slight blur brings in nothing of the ground."""
        return None if self.mask is None else cv2.erode(self.mask, np.ones((3, 3), np.uint8))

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

    def counted_cells(self, matrix: Array, shape: tuple[int, int]) -> Array:
        """Return a mask of the cells of a view that lie wholly on the subject. The view is not turned."""
        (a, b, x), (_, _, y) = matrix.tolist()
        step = a + b
        across, down = (
            slice(
                max(math.ceil((step / 2 - 0.51 - at) / step), 0), max(int((side - 0.49 - at) / step + 0.5), 0)
            )
            for at, side in ((x, self.width), (y, self.height))
        )
        cells = np.zeros(shape[::-1], np.uint8)
        cells[(down, across) if a else (across, down)] = 1
        if self.mask is not None:
            coverage = self.coverage(matrix, *shape) * cells
            cells &= coverage > 0.8 * int(coverage.max())
        return cells

    @cached_property
    def _mask_pyramid(self) -> Pyramid:
        assert self.mask is not None
        return Pyramid(self.mask * np.uint8(255))


def in_one_channel(colour: Array, channel: int | None) -> Array:
    """The lightness, or else that channel."""
    return (
        cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY) if channel is None else cv2.extractChannel(colour, channel)
    )


def is_grey(colour: Array, mask: Array | None = None) -> bool:
    """Return whether no pixel has more colour than compression would give a grey picture."""
    red, green, blue = cv2.split(colour)
    return all(cv2.norm(each, green, cv2.NORM_INF, mask) <= _COLOUR_NOISE for each in (red, blue))


def whole_reading(card: Array, ground: Array, *, may_be_flat: bool = False) -> Subject:
    """Return all of an RGB card, or the opaque part of an RGBA one."""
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
    if whole.contrast < _LOW_CONTRAST:  # Its colours may be about equally light.
        spreads = cv2.meanStdDev(cv2.blur(whole.colour, (3, 3)), mask=whole.inner_mask())[1].ravel()
        if spreads.max() > _COLOUR_OVER_LIGHTNESS * max(whole.contrast, _FAINTEST_DETAIL):
            whole = Subject(card, mask, ground, int(spreads.argmax()))
    if whole.is_flat and not (may_be_flat and mask is None):
        raise InputError(FLAT)
    return whole


def peeled_readings(card: Array, whole: Subject, ground: Array) -> list[Subject]:
    """What is left of the card as each plain layer round it comes off."""
    subjects = []
    for mask, is_pierced in (
        peel(whole.colour, whole.mask) if whole.has_plain_border or whole.mask is not None else ()
    ):
        handicap = _PIERCED if is_pierced else _PEELED
        subject = Subject(card[..., :3], whole.to_card_mask(mask), ground, whole.channel, handicap, whole)
        subject.runs_off = runs_off(mask)
        subjects.append(subject)
    return [subject for subject in subjects if not subject.is_flat]
