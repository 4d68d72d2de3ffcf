"""Collecting a pack's cards from photographs, so that each is kept once and none is lost."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from boards.difficulty import YELLOWS, DifficultyMeter, deal_colours
from boards.importing.card_finder import SeenCard
from boards.importing.frames import Frame
from boards.importing.locating import Location
from boards.importing.yellow_kind import read_yellow_kind
from boards.pack import Card, Pack, Picture, Place, YellowKind
from boards.review import Corners, Photograph, Review, Unplaced
from vision.camera.arrays import project
from vision.cards.faces import Face
from vision.cards.straightening import homography_onto
from vision.loading import Pixels, flatten, load_picture

UNSURE_COLOUR = "Check its colour: the frame was hard to read."
UNSURE_KIND = "Check which kind of yellow card it is."
TWO_COLOURS = "Check its colour: it was seen twice, with different frames."
TAKEN = "The spot that looks most like it belongs to another card."
CONTESTED = "Another card fits this spot too, and is listed as not placed."
COLOUR_DOUBTS = (UNSURE_COLOUR, UNSURE_KIND, TWO_COLOURS)


@dataclass(frozen=True)
class Sighting:
    """A card as it was seen and located, with its pictures encoded for the pack.

    `frame` is None in a deck that has no coloured frames. `zone` is the number printed on it.
    """

    source: str
    frame: Frame | None
    location: Location
    yellow_kind: YellowKind | None
    picture: Picture
    portrait: bytes
    zone: int | None = None
    name: str | None = None

    @classmethod
    def of(cls, source: str, card: SeenCard, location: Location) -> Self:
        kind = read_yellow_kind(card.portrait) if card.frame.colour == "yellow" else None
        portrait = Picture.from_pixels(np.rot90(card.portrait, location.quarter_turns), photo=True)
        picture = Picture.from_pixels(location.picture, photo=bool(location.places))
        frame = card.frame if card.in_framed_deck else None
        return cls(source, frame, location, kind, picture, portrait.data, card.zone, card.name)


class Deck:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._review = pack, Review.of(pack)
        review = self._review
        self._cards = {card.id: card for card in pack.cards}
        self._faces = {card.id: _face_of(card.picture.pixels) for card in pack.cards}
        self._doubts, self._portraits = dict(review.doubts), dict(review.portraits)
        self._printed, self._candidates = dict(review.printed), dict(review.candidates)
        self._unplaced = {card.id: card for card in review.unplaced}
        self._dropped = [(card.place, _face_of(load_picture(card.picture))) for card in review.dropped]
        self._sources: dict[int, str] = {}
        self._ungraded: set[int] = set()
        self._next_id = review.next_id(pack)
        self._repeats = self._kept_out = 0

    def add(self, sighting: Sighting, *, by_hand: bool = False) -> int | None:
        """Add a card and return its id. Return None for a dropped card, unless it is added `by_hand`."""
        face = _face_of(sighting.location.picture)
        if not by_hand and self._was_dropped(sighting.location, face):
            self._kept_out += 1
            return None
        if sighting.location.places:
            number = self._add_placed(sighting, face)
        else:
            number = self._add_unplaced(sighting, sighting.location.remarks[0])
        if sighting.zone is not None:
            self._printed.setdefault(number, sighting.zone)
        if sighting.location.candidates:
            self._candidates[number] = sighting.location.candidates
        return number

    def finish(
        self, notes: Sequence[str], photographs: Sequence[Photograph] = (), *, quietly: bool = False
    ) -> Pack:
        """Return the pack. `photographs` are added to its own, or replace those with the same key.

        Unless `quietly`, the notes count the cards that were not added.
        """
        known, unplaced, same_as = dict(self._faces), [], {}
        sources = self._sources | {card.id: card.source for card in self._unplaced.values()}
        for card in self._unplaced.values():
            face = _face_of(load_picture(card.picture))
            # Two cards that lie side by side are two cards, however alike they look.
            others = (number for number in known if sources.get(number) != card.source)
            if twins := [number for number in others if face.is_same_as(known[number])]:
                same_as[card.id] = twins[0]
            else:
                unplaced.append(card)
                known[card.id] = face
        if (repeats := self._repeats + len(same_as)) and not quietly:
            notes = [*notes, f"{repeats} of the cards had been photographed before. Each is kept once."]
        if self._kept_out:
            notes = [
                *notes,
                f"{self._kept_out} of the cards had been dropped or cropped, and are not added again.",
            ]
        self._grade()
        all_photographs = tuple(
            replace(one, outlines=tuple(replace(o, card=same_as.get(o.card, o.card)) for o in one.outlines))
            for one in {one.key: one for one in (*self._review.photographs, *photographs)}.values()
        )
        review = replace(
            self._review,
            doubts=self._doubts,
            unplaced=tuple(unplaced),
            notes=tuple(notes),
            portraits=self._portraits,
            photographs=all_photographs,
            printed=self._printed,
            candidates=self._candidates,
        )
        return review.attached_to(replace(self._pack, cards=tuple(self._cards.values())))

    def _grade(self) -> None:
        """Give each card that has no coloured frame a colour by its difficulty."""
        if not (ungraded := self._ungraded & self._cards.keys()):
            return
        meter = DifficultyMeter(flatten(self._pack.board.pixels))
        for card in map(self._cards.__getitem__, ungraded):
            difficulty = meter.measure(card.picture.pixels, card.places).overall
            self._cards[card.id] = replace(card, difficulty=difficulty)
        measured = [card for card in self._cards.values() if card.difficulty is not None]
        dealt = deal_colours([card.difficulty or 0 for card in measured])
        for card, (colour, kind) in zip(measured, dealt, strict=True):
            if card.id in ungraded:
                self._cards[card.id] = replace(card, colour=colour, yellow_kind=kind)

    def _was_dropped(self, location: Location, face: Face) -> bool:
        def is_there(dropped: Face, corners: Corners) -> bool:
            x, y = np.mean(corners, axis=0)
            spot = Place(x, y, corners)
            places = (place for place in location.places if is_same_place(place, spot))
            return any(_agree_on_board(face, place, dropped, spot) for place in places)

        return any(face.is_same_as(one) or (at and is_there(one, at)) for at, one in self._dropped)

    def _add_unplaced(self, sighting: Sighting, reason: str) -> int:
        number, colour = self._take_id(), (sighting.frame and sighting.frame.colour) or "green"
        self._unplaced[number] = Unplaced(
            number, sighting.source, reason, colour, sighting.picture.data, sighting.name
        )
        self._portraits[number] = sighting.portrait
        return number

    def _add_placed(self, sighting: Sighting, face: Face) -> int:
        location, frame = sighting.location, sighting.frame
        colour, place = (frame and frame.colour) or "green", location.places[0]
        doubts = location.remarks + (UNSURE_COLOUR,) * bool(frame and not frame.is_sure)
        other, is_twin = self._twin_or_rival(location, face)
        if other:
            is_settled = other.id in self._review.corrected
            lead = (
                -1 if is_settled else len(set(self._doubts.get(other.id, ())) - {UNSURE_KIND}) - len(doubts)
            )
            self._repeats += is_twin
            if is_twin and lead <= 0:
                if not is_settled and other.colour != colour and frame and frame.is_sure:
                    self._doubt(other, TWO_COLOURS)
                return other.id
            if lead <= 0:
                if lead == 0:
                    self._doubt(other, CONTESTED)
                return self._add_unplaced(sighting, TAKEN)
            if not is_twin:
                self._unplace(other)
        kind = sighting.yellow_kind
        if colour == "yellow" and kind is None:
            kind, doubts = self._scarcest_kind(), (*doubts, UNSURE_KIND)
        number = other.id if other and is_twin else self._take_id()
        zone = self._pack.zone_of(place.x, place.y)
        self._cards[number] = Card(
            number, sighting.picture, colour, zone, location.places, kind, name=sighting.name
        )
        self._faces[number], self._doubts[number] = face, doubts
        self._portraits[number], self._sources[number] = sighting.portrait, sighting.source
        if not (frame and frame.colour):
            self._ungraded.add(number)
        return number

    def _twin_or_rival(self, location: Location, face: Face) -> tuple[Card | None, bool]:
        """Return the same card from another photograph and True, or one with its place and False."""
        place, rival = location.places[0], None
        for card in self._cards.values():
            spot = next((other for other in card.places if is_same_place(place, other)), None)
            was_moved = card.places[0].score == 1 or card.id in self._review.corrected
            if (spot or was_moved) and face.is_same_as(self._faces[card.id]):
                return card, True
            if spot and _agree_on_board(face, place, self._faces[card.id], spot):
                return card, True
            if spot is card.places[0]:
                rival = card
        return rival, False

    def _doubt(self, card: Card, doubt: str) -> None:
        self._doubts[card.id] = tuple(dict.fromkeys((*self._doubts.get(card.id, ()), doubt)))

    def _unplace(self, card: Card) -> None:
        del self._cards[card.id], self._faces[card.id]
        source = self._sources.get(card.id, "an earlier photograph")
        self._unplaced[card.id] = Unplaced(card.id, source, TAKEN, card.colour, card.picture.data, card.name)

    def _take_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def _scarcest_kind(self) -> YellowKind:
        """Return the kind of yellow card that the deck most lacks, against the usual nine."""
        have = Counter(card.yellow_kind for card in self._cards.values())
        return max(YELLOWS, key=lambda kind: YELLOWS.count(kind) - have[kind])


def _face_of(picture: Pixels) -> Face:
    return Face(flatten(picture))  # No two photographs of a cut-out have quite the same edge.


def _agree_on_board(face: Face, place: Place, other: Face, other_place: Place) -> bool:
    """Return whether two cards show the same when laid on their places. They may be cut differently."""

    def is_on(one: Face, at: Place, two: Face, two_at: Place) -> bool:
        onto_two = np.linalg.inv(homography_onto(np.array(two_at.corners), *two.size))
        return one.is_at(two.picture, project(onto_two, np.array(at.corners)).astype(np.float32))

    return is_on(face, place, other, other_place) and is_on(other, other_place, face, place)


def is_same_place(first: Place, second: Place) -> bool:
    """Return whether two places have about the same centre and size."""
    one, other = (math.dist(place.corners[0], place.corners[2]) for place in (first, second))
    return math.dist((first.x, first.y), (second.x, second.y)) < 0.1 * one and 0.8 * one < other < 1.25 * one
