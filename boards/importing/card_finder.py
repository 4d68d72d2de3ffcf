"""Finding and straightening the cards in one photograph or scan."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from boards.importing.choosing import choose_cards, within
from boards.importing.frames import NO_FRAME, Frame, is_blank, read_frame, table_colour
from boards.importing.hidden_cards import hidden_cards
from boards.importing.illustration import cut_illustration
from boards.importing.light import white_balance
from boards.importing.zone_numbers import read_zone
from vision.camera.arrays import limit_side, size_of
from vision.cards.aspects import true_aspects
from vision.cards.outlines import Outline, find_outlines
from vision.cards.straightening import Quad, enlarged, overlap, rectangle, side_lengths, straighten
from vision.loading import Pixels
from vision.masks import dim_edge_masks

_SEARCH_SIDE = 2000
_FACE_SIDE = 640
PICTURE_SIDE = 360
_PORTRAIT_SIDE = 400
_LARGEST_LOOSE = 600


@dataclass(frozen=True, eq=False)
class SeenCard:
    """One card in a photograph. `pictures` are cuts of its illustration, any way up, the likeliest first.

    `portrait` shows all the card, and `zone` is the number printed in its corner. An `is_odd` one has no
    like in its photograph, and may be a pattern of the table. An `is_loose` one is a file as it came.
    """

    pictures: tuple[Pixels, ...]
    portrait: Pixels
    frame: Frame
    quad: Quad
    is_round: bool = False
    is_partial: bool = False
    is_odd: bool = False
    is_loose: bool = False
    in_framed_deck: bool = False
    zone: int | None = None
    name: str | None = None


def loose_card(picture: Pixels, portrait: Pixels) -> SeenCard:
    """Return a card for a picture that is already just its illustration."""
    pictures, edge = (limit_side(picture, 2 * PICTURE_SIDE),), rectangle(*size_of(picture))
    return SeenCard(pictures, limit_side(portrait, _PORTRAIT_SIDE), NO_FRAME, edge, is_loose=True)


class Spread:
    """A photograph of cards on a table, and the outlines that were found in it."""

    def __init__(self, photo: Pixels) -> None:
        small = limit_side(photo, _SEARCH_SIDE)
        self._photo, self._zoom = photo, photo.shape[1] / small.shape[1]
        outlines = [outline for outline in _outlines(small) if not is_blank(small, outline)]
        self._gains = _white_balance(small, outlines)
        self._small = self._balanced(small)
        # A scan of a single card may end where the card does.
        edge = Outline(rectangle(*size_of(small)), 1.0)
        frame = read_frame(self._small, edge, inside_only=True)
        if frame and frame.colour and frame.saturation > 0.3 and _has_window(edge, outlines):
            outlines.insert(0, edge)
        self._frames = {outline: read_frame(self._small, outline) for outline in outlines}
        choice = choose_cards(self._frames, size_of(small))
        self._chosen, self._odd = _in_reading_order(choice.cards), choice.odd
        self._table = table_colour(self._small, self._chosen)
        coloured = sum(bool(self._own_frame(outline).colour) for outline in self._chosen)
        # A few cards with a band of some colour are no deck that is graded by its frames.
        self._is_framed = coloured > 0.6 * len(self._chosen)

    @property
    def is_plainly_cards(self) -> bool:
        """Whether the outlines are surely cards, and not things within one picture."""
        shares = [outline.area / math.prod(self._small.shape[:2]) for outline in self._chosen]
        banded = sum(self._frames[outline] is not None for outline in self._chosen)
        return len(shares) > 1 and sum(shares) > 0.08 and banded >= 0.8 * len(shares)

    @property
    def is_one_picture(self) -> bool:
        """Whether it is too small for a photograph of a table, and shows no card with a coloured frame."""
        return max(self._photo.shape) <= _LARGEST_LOOSE and not self.is_one_framed_card

    @property
    def is_one_framed_card(self) -> bool:
        cornered = sum(outline.area for outline in self._chosen if not outline.is_round)
        return self._is_framed and cornered > 0.5 * math.prod(self._small.shape[:2])

    def cards(self) -> list[SeenCard]:
        """Return the cards in reading order, followed by any that are odd or only partly in view."""
        whole = [*self._chosen, *(self._odd if self._is_framed else ())]
        cards = [
            replace(self._see(outline, self._frame(outline), aspect), is_odd=outline in self._odd)
            for outline, aspect in zip(whole, self._aspects(whole), strict=True)
        ]
        for outline, frame in hidden_cards(self._small, {outline: self._frame(outline) for outline in whole}):
            width, height = side_lengths(outline.quad)[:2]
            cards.append(replace(self._see(outline, frame, width / height), is_partial=True, zone=None))
        return cards

    def outline_at(self, x: float, y: float) -> tuple[Quad, bool]:
        """Return the likeliest outline of a card that a person has tapped, and whether it is round."""
        point = (x / self._zoom, y / self._zoom)
        nearest = min(self._chosen, key=lambda card: math.dist(card.centre, point), default=None)
        under = [one for one in self._frames if cv2.pointPolygonTest(one.quad, point, False) > 0]
        fitting = [one for one in under if not nearest or 0.5 < one.area / nearest.area < 2]
        if found := next(iter([one for one in under if one in self._chosen] + fitting), None):
            return self._in_photo(found), found.is_round
        side = min(self._small.shape[:2]) / 4
        like = nearest or Outline(rectangle(side, 1.4 * side), 0)
        return self._in_photo(replace(like, quad=like.quad - like.centre + point)), like.is_round

    def card_in(self, quad: Quad, is_round: bool) -> SeenCard:
        """Return the card whose corners a person has given."""
        outline = Outline(((quad + 0.5) / self._zoom - 0.5).astype(np.float32), 1.0, is_round)
        frame = read_frame(self._small, outline, inside_only=True) or NO_FRAME
        card = self._see(outline, frame, self._aspects([*self._chosen, outline])[-1])
        return replace(card, in_framed_deck=self._is_framed or bool(frame.colour))

    def _own_frame(self, outline: Outline) -> Frame:
        """Return the outline's frame. A band outside it counts unless the table has the same colour."""
        frame = self._frames[outline]
        if frame and not frame.is_inside and frame.colour in (None, self._table):
            frame = read_frame(self._small, outline, inside_only=True)
        return frame or NO_FRAME

    def _frame(self, outline: Outline) -> Frame:
        if not self._is_framed:
            return NO_FRAME
        frame = self._own_frame(outline)
        return frame if frame.colour else self._frames[outline] or NO_FRAME

    def _in_photo(self, outline: Outline) -> Quad:
        return np.asarray((outline.quad + 0.5) * self._zoom - 0.5, np.float32)

    def _balanced(self, picture: Pixels) -> Pixels:
        return np.asarray(cv2.transform(picture, np.diag(self._gains)), np.uint8)

    def _face(self, outline: Outline, aspect: float) -> tuple[Pixels, Quad, float]:
        quad = self._in_photo(outline)
        if aspect > 1:
            quad, aspect = np.roll(quad, 1, axis=0), 1 / aspect
        height = int(np.clip(side_lengths(quad).max(), 200, _FACE_SIDE))
        face = straighten(self._photo, quad, max(round(height * aspect), 40), height)
        return self._balanced(face), quad, aspect

    def _see(self, outline: Outline, frame: Frame, aspect: float) -> SeenCard:
        face, quad, aspect = self._face(outline, aspect)
        cuts = [cut_illustration(face, outline.is_round, is_framed=bool(frame.colour))]
        # Where the table has the frame's colour, the outline may take in a piece of it, and nothing peels.
        if frame.colour and math.prod(cuts[0].shape[:2]) > 0.8 * math.prod(face.shape[:2]):
            windows = [one for one in within(outline, list(self._frames)) if one.area > 0.25 * outline.area]
            for inner in [one for one in windows if self._frames[one]][:2]:
                inner_face = self._face(inner, self._aspects([*self._chosen, inner])[-1])[0]
                cuts.append(cut_illustration(inner_face, inner.is_round))
        around = enlarged(quad, 1.06 if frame.is_inside else 1.6)
        portrait = straighten(self._photo, around, max(round(_PORTRAIT_SIDE * aspect), 40), _PORTRAIT_SIDE)
        return SeenCard(
            tuple(limit_side(cut, PICTURE_SIDE) for cut in cuts),
            portrait,
            frame,
            quad,
            outline.is_round,
            in_framed_deck=self._is_framed,
            zone=None if outline.is_round else read_zone(face if frame.is_inside else portrait),
        )

    def _aspects(self, outlines: Sequence[Outline]) -> list[float]:
        """Return each card's true proportions. Cards are cut alike, so a bent one takes its neighbours'."""
        cornered = [outline for outline in outlines if not outline.is_round]
        if not cornered:
            return [1.0] * len(outlines)
        logs = np.log(true_aspects([outline.quad for outline in cornered], size_of(self._small)))
        sizes = np.abs(logs)
        agreed = {
            outline: float(np.exp(np.sign(log) * np.median(sizes[np.abs(sizes - abs(log)) < 0.07])))
            for outline, log in zip(cornered, logs, strict=True)
        }
        return [agreed.get(outline, 1.0) for outline in outlines]


def _outlines(photo: Pixels) -> list[Outline]:
    """Return the photograph's outlines, the largest first, with those that show only as dim edges."""
    plain = find_outlines(photo)
    dim = [
        one
        for one in find_outlines(photo, dim_edge_masks)
        if all(overlap(one.quad, other.quad) < 0.6 * max(one.area, other.area) for other in plain)
    ]
    return sorted(plain + dim, key=lambda outline: -outline.area)


def _white_balance(photo: Pixels, outlines: list[Outline]) -> np.typing.NDArray[np.float64]:
    """Return the gains that make the palest thing on the cards white."""
    on_cards = np.zeros(photo.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(on_cards, outline.quad.astype(np.int32), (1,))
    colours = photo[::5, ::5][on_cards[::5, ::5] > 0]
    return white_balance(colours) if len(colours) else np.ones(3)


def _has_window(edge: Outline, outlines: list[Outline]) -> bool:
    """Return whether the largest outline is square to the picture, as a scanned card's window is."""
    if not outlines or outlines[0].area < 0.25 * edge.area:
        return False
    quad = outlines[0].quad
    slant = np.abs(np.roll(quad, -1, axis=0) - quad).min(axis=1).max() / side_lengths(quad).max()
    return outlines[0].is_round or bool(slant < 0.02)


def _in_reading_order(outlines: list[Outline]) -> list[Outline]:
    rows: list[list[Outline]] = []
    for outline in sorted(outlines, key=lambda outline: float(outline.centre[1])):
        if not rows or outline.centre[1] - rows[-1][0].centre[1] > 0.6 * outline.area**0.5:
            rows.append([])
        rows[-1].append(outline)
    return [outline for row in rows for outline in sorted(row, key=lambda outline: float(outline.centre[0]))]
