"""The cards in one photograph or scan, each straightened."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from boards.importing.aspects import true_aspects
from boards.importing.frames import Frame, read_frame
from boards.importing.hidden_cards import hidden_cards
from boards.importing.illustration import cut_illustration
from boards.importing.light import white_balance
from boards.importing.outlines import Outline, find_outlines
from vision.camera.arrays import shrink
from vision.camera.straightening import Quad, enlarged, overlap, rectangle, side_lengths, unwarped
from vision.loading import Pixels

_SEARCH_SIDE = 2000
_FACE_SIDE = 640
_PICTURE_SIDE = 360
_PORTRAIT_SIDE = 320

Framed = dict[Outline, Frame]


@dataclass(frozen=True, eq=False)
class SeenCard:
    """`pictures` are its illustration from straight above, any way up: the likeliest cut first.

    `portrait` shows all the card. An `is_odd` one has no like in its photograph, and may be a pattern of
    the table.
    """

    pictures: tuple[Pixels, ...]
    portrait: Pixels
    frame: Frame
    quad: Quad
    is_round: bool
    is_partial: bool
    is_odd: bool


def find_cards(photo: Pixels) -> list[SeenCard]:
    """The cards in reading order, and after them any that are only partly in view."""
    small = shrink(photo, _SEARCH_SIDE)
    outlines = find_outlines(small)
    small = _white_balanced(small, outlines)
    # A scan of a single card may end where the card does.
    outlines.insert(0, Outline(rectangle(*small.shape[1::-1]), 1.0))
    framed = {outline: frame for outline in outlines if (frame := read_frame(small, outline))}
    chosen = _in_reading_order(_choose(framed))

    def face_of(outline: Outline, aspect: float) -> tuple[Pixels, Quad, float]:
        quad = ((outline.quad + 0.5) * photo.shape[1] / small.shape[1] - 0.5).astype(np.float32)
        if aspect > 1:
            quad, aspect = np.roll(quad, 1, axis=0), 1 / aspect
        height = int(np.clip(side_lengths(quad).max(), 200, _FACE_SIDE))
        return unwarped(photo, quad, max(round(height * aspect), 40), height), quad, aspect

    def see(outline: Outline, frame: Frame, aspect: float) -> SeenCard:
        face, quad, aspect = face_of(outline, aspect)
        cuts = [cut_illustration(face, outline.is_round)]
        # Where the table has the frame's colour, the outline may take in a piece of it, and nothing peels.
        if math.prod(cuts[0].shape[:2]) > 0.8 * math.prod(face.shape[:2]):
            for inner in _within(outline, framed)[:2]:
                inner_face = face_of(inner, _aspects([*chosen, inner], small)[-1])[0]
                cuts.append(cut_illustration(inner_face, inner.is_round))
        pictures = tuple(shrink(cut, _PICTURE_SIDE) for cut in cuts)
        around = enlarged(quad, 1.06 if frame.is_inside else 1.6)
        portrait = unwarped(photo, around, max(round(_PORTRAIT_SIDE * aspect), 40), _PORTRAIT_SIDE)
        likes = sum(
            0.55 < other.area / outline.area < 1.8 and _same_shape(outline, [other]) for other in chosen
        )
        is_odd = len(chosen) > 2 and likes < 2
        return SeenCard(pictures, portrait, frame, quad, outline.is_round, outline not in chosen, is_odd)

    aspects = _aspects(chosen, small)
    cards = [see(outline, framed[outline], aspect) for outline, aspect in zip(chosen, aspects, strict=True)]
    for outline, frame in hidden_cards(small, {outline: framed[outline] for outline in chosen}):
        width, height = side_lengths(outline.quad)[:2]
        cards.append(see(outline, frame, width / height))
    return cards


def _white_balanced(photo: Pixels, outlines: list[Outline]) -> Pixels:
    """Take the palest thing on the cards for white, as a warm lamp turns pale blue ink green."""
    on_cards = np.zeros(photo.shape[:2], np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(on_cards, outline.quad.astype(np.int32), (1,))
    colours = photo[::5, ::5][on_cards[::5, ::5] > 0]
    if not len(colours):
        return photo
    return np.asarray(cv2.transform(photo, np.diag(white_balance(colours))), np.uint8)


def _choose(framed: Framed) -> list[Outline]:
    """One outline for each card: its outermost that has the frame's colour."""
    single = [
        outline for outline in framed if not _holds_cards(outline, framed) and not _is_loose(outline, framed)
    ]
    coloured = _apart([outline for outline in single if framed[outline].colour])
    plain = [outline for outline in single if framed[outline].is_inside and not framed[outline].colour]
    if not coloured:
        return _of_one_size(_apart(plain))
    cards = _of_one_size(coloured)
    usual = float(np.median([card.area for card in cards]))
    alike = [outline for outline in plain if 0.7 < outline.area / usual < 1.4]
    return _apart([*cards, *(outline for outline in alike if _same_shape(outline, cards))])


def _within(outer: Outline, framed: Framed) -> list[Outline]:
    """The outlines that may be this card's own edge, or its window, largest first."""
    return [
        outline
        for outline in framed
        if 0.25 < outline.area / outer.area < 0.93 and overlap(outer.quad, outline.quad) > 0.9 * outline.area
    ]


def _is_loose(outer: Outline, framed: Framed) -> bool:
    """Whether this runs round a card and a neighbour of its colour, with gaps where it bridges them."""
    return any(
        framed[inner].colour == framed[outer].colour
        and inner.support > outer.support + 0.1
        and not inner.is_round
        for inner in (_within(outer, framed) if outer.support < 0.88 else ())
    )


def _holds_cards(outer: Outline, framed: Framed) -> bool:
    """Whether this is a sheet, mat or table, with several like things on it."""
    inner = [
        outline
        for outline in framed
        if 0.008 < outline.area / outer.area < 0.55 and overlap(outer.quad, outline.quad) > 0.9 * outline.area
    ]
    coloured = [outline for outline in inner if framed[outline].colour]
    whole = [outline for outline in coloured if framed[outline].is_inside]
    # Two shapes may well be one drawing, such as a pair of dice, unless they fill it or have frames.
    for things, fewest, least_share in (
        (coloured, 3, 0.1),
        (coloured, 2, 0.3),
        (whole, 2, 0.16),
        (inner, 3, 0.3),
    ):
        areas = np.array([outline.area for outline in _apart(things)]) / outer.area
        for area in areas:
            alike = areas[(areas <= area) & (areas > 0.45 * area)]
            if len(alike) >= fewest and alike.sum() > least_share:
                return True
    return False


def _apart(outlines: list[Outline]) -> list[Outline]:
    """Those that do not lie mostly on an earlier one."""
    kept: list[Outline] = []
    for outline in outlines:
        if all(overlap(outline.quad, other.quad) < 0.5 * min(outline.area, other.area) for other in kept):
            kept.append(outline)
    return kept


def _of_one_size(outlines: list[Outline]) -> list[Outline]:
    """Without specks. Of some cards only the window is seen, so sizes may still differ severalfold."""
    if not outlines:
        return []
    areas = np.sort([outline.area for outline in outlines])
    usual = areas[np.searchsorted(areas.cumsum(), areas.sum() / 2)]
    return [outline for outline in outlines if outline.area > 0.2 * usual]


def _same_shape(outline: Outline, cards: list[Outline]) -> bool:
    def elongation(one: Outline) -> float:
        return float(side_lengths(one.quad).max() / side_lengths(one.quad).min())

    return any(
        c.is_round == outline.is_round and abs(elongation(c) - elongation(outline)) < 0.15 for c in cards
    )


def _in_reading_order(outlines: list[Outline]) -> list[Outline]:
    rows: list[list[Outline]] = []
    for outline in sorted(outlines, key=lambda outline: float(outline.centre[1])):
        if not rows or outline.centre[1] - rows[-1][0].centre[1] > 0.6 * outline.area**0.5:
            rows.append([])
        rows[-1].append(outline)
    return [outline for row in rows for outline in sorted(row, key=lambda outline: float(outline.centre[0]))]


def _aspects(outlines: list[Outline], photo: Pixels) -> list[float]:
    """Each card's true proportions. Cards are cut alike, so one that is bent takes its neighbours' shape."""
    cornered = [outline for outline in outlines if not outline.is_round]
    if not cornered:
        return [1.0] * len(outlines)
    logs = np.log(true_aspects([outline.quad for outline in cornered], (photo.shape[1], photo.shape[0])))
    agreed = {
        outline: float(np.exp(np.sign(log) * np.median(np.abs(logs)[np.abs(np.abs(logs) - abs(log)) < 0.07])))
        for outline, log in zip(cornered, logs, strict=True)
    }
    return [agreed.get(outline, 1.0) for outline in outlines]
