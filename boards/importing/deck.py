"""A pack's cards as photographs add to them: each kept once, and none lost."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from boards.difficulty import YELLOWS, DifficultyMeter, deal_colours
from boards.importing.card_finder import SeenCard
from boards.importing.frames import Frame
from boards.importing.likeness import Look, agree_on_board
from boards.importing.locating import Location
from boards.importing.yellow_kind import read_yellow_kind
from boards.pack import Card, Pack, Picture, Place, YellowKind
from boards.review import Corners, Photograph, Review, Unplaced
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

    @classmethod
    def of(cls, source: str, card: SeenCard, location: Location) -> Self:
        kind = read_yellow_kind(card.portrait) if card.frame.colour == "yellow" else None
        portrait = Picture.from_pixels(np.rot90(card.portrait, location.quarter_turns), photo=True)
        picture = Picture.from_pixels(location.picture, photo=bool(location.places))
        frame = card.frame if card.in_framed_deck else None
        return cls(source, frame, location, kind, picture, portrait.data, card.zone)


class Deck:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._review = pack, Review.of(pack)
        review = self._review
        self._cards = {card.id: card for card in pack.cards}
        self._looks = {card.id: Look(card.picture.pixels) for card in pack.cards}
        self._doubts, self._portraits = dict(review.doubts), dict(review.portraits)
        self._printed = dict(review.printed)
        self._unplaced = {card.id: card for card in review.unplaced}
        pictures = [load_picture(card.picture) for card in review.dropped]
        self._dropped = list(zip(review.dropped, pictures, map(Look, pictures), strict=True))
        self._sources: dict[int, str] = {}
        self._ungraded: set[int] = set()
        self._next_id = review.next_id(pack)
        self._repeats = self._kept_out = 0

    def add(self, sighting: Sighting, *, by_hand: bool = False) -> int | None:
        """The id of the card that it is, or None if a person has dropped it and does not add it `by_hand`."""
        look = Look(sighting.location.picture)
        if not by_hand and self._was_dropped(sighting.location, look):
            self._kept_out += 1
            return None
        if sighting.location.places:
            number = self._add_placed(sighting, look)
        else:
            number = self._add_unplaced(sighting, sighting.location.remarks[0])
        if sighting.zone is not None:
            self._printed.setdefault(number, sighting.zone)
        return number

    def finish(
        self, notes: Sequence[str], photographs: Sequence[Photograph] = (), *, quietly: bool = False
    ) -> Pack:
        """`photographs` are added to the pack's own, or replace those of the same key.

        Unless `quietly`, the notes count the cards that were not added.
        """
        known, unplaced, same_as = dict(self._looks), [], {}
        for card in self._unplaced.values():
            look = Look(load_picture(card.picture))
            if twins := [number for number, other in known.items() if look.is_like(other)]:
                same_as[card.id] = twins[0]
            else:
                unplaced.append(card)
                known[card.id] = look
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
        )
        return review.attached_to(replace(self._pack, cards=tuple(self._cards.values())))

    def _grade(self) -> None:
        """Cards with no coloured frame get the colour that their difficulty has among the measured cards."""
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

    def _was_dropped(self, location: Location, look: Look) -> bool:
        def is_at(picture: Pixels, corners: Corners) -> bool:
            x, y = np.mean(corners, axis=0)
            spot = Place(x, y, corners)
            return any(
                is_same_place(place, spot) and agree_on_board(location.picture, place, picture, spot)
                for place in location.places
            )

        return any(
            look.is_like(its_look) or (card.place and is_at(picture, card.place))
            for card, picture, its_look in self._dropped
        )

    def _add_unplaced(self, sighting: Sighting, reason: str) -> int:
        number, colour = self._take_id(), (sighting.frame and sighting.frame.colour) or "green"
        self._unplaced[number] = Unplaced(number, sighting.source, reason, colour, sighting.picture.data)
        self._portraits[number] = sighting.portrait
        return number

    def _add_placed(self, sighting: Sighting, look: Look) -> int:
        location, frame = sighting.location, sighting.frame
        colour, place = (frame and frame.colour) or "green", location.places[0]
        doubts = location.remarks + (UNSURE_COLOUR,) * bool(frame and not frame.is_sure)
        other, is_twin = self._twin_or_rival(location, look)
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
        self._cards[number] = Card(number, sighting.picture, colour, zone, location.places, kind)
        self._looks[number], self._doubts[number] = look, doubts
        self._portraits[number], self._sources[number] = sighting.portrait, sighting.source
        if not (frame and frame.colour):
            self._ungraded.add(number)
        return number

    def _twin_or_rival(self, location: Location, look: Look) -> tuple[Card | None, bool]:
        """The same card from another photograph (True), or another card that has this one's place."""
        place, rival = location.places[0], None
        for card in self._cards.values():
            spot = next((other for other in card.places if is_same_place(place, other)), None)
            was_moved = card.places[0].score == 1 or card.id in self._review.corrected
            if (spot or was_moved) and look.is_like(self._looks[card.id]):
                return card, True
            if spot and agree_on_board(location.picture, place, card.picture.pixels, spot):
                return card, True
            if spot is card.places[0]:
                rival = card
        return rival, False

    def _doubt(self, card: Card, doubt: str) -> None:
        self._doubts[card.id] = tuple(dict.fromkeys((*self._doubts.get(card.id, ()), doubt)))

    def _unplace(self, card: Card) -> None:
        del self._cards[card.id], self._looks[card.id]
        source = self._sources.get(card.id, "an earlier photograph")
        self._unplaced[card.id] = Unplaced(card.id, source, TAKEN, card.colour, card.picture.data)

    def _take_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def _scarcest_kind(self) -> YellowKind:
        """The kind that the deck most lacks of the usual nine."""
        have = Counter(card.yellow_kind for card in self._cards.values())
        return max(YELLOWS, key=lambda kind: YELLOWS.count(kind) - have[kind])


def is_same_place(first: Place, second: Place) -> bool:
    """Two cards may show neighbours, or a thing and a detail of it: they differ in centre or in size."""
    one, other = (math.dist(place.corners[0], place.corners[2]) for place in (first, second))
    return math.dist((first.x, first.y), (second.x, second.y)) < 0.1 * one and 0.8 * one < other < 1.25 * one
