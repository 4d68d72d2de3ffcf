"""A pack's cards as photographs add to them: each kept once, and none lost."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from boards.difficulty import YELLOWS
from boards.importing.card_finder import SeenCard
from boards.importing.frames import Frame
from boards.importing.likeness import Look, agree_on_board
from boards.importing.locating import Location
from boards.importing.yellow_kind import read_yellow_kind
from boards.pack import Card, Pack, Picture, Place, YellowKind
from boards.review import Review, Unplaced
from vision.loading import load_picture

UNSURE_COLOUR = "Check its colour: the frame was hard to read."
UNSURE_KIND = "Check which kind of yellow card it is."
TWO_COLOURS = "Check its colour: it was seen twice, with different frames."
TAKEN = "The spot that looks most like it belongs to another card."
CONTESTED = "Another card fits this spot too, and is listed as not placed."
COLOUR_DOUBTS = (UNSURE_COLOUR, UNSURE_KIND, TWO_COLOURS)


@dataclass(frozen=True)
class Sighting:
    """A card as it was seen and located, with its pictures encoded for the pack."""

    source: str
    frame: Frame
    location: Location
    yellow_kind: YellowKind | None
    picture: Picture
    portrait: bytes

    @classmethod
    def of(cls, source: str, card: SeenCard, location: Location) -> Self:
        kind = read_yellow_kind(card.portrait) if card.frame.colour == "yellow" else None
        portrait = Picture.from_pixels(np.rot90(card.portrait, location.quarter_turns), photo=True)
        picture = Picture.from_pixels(location.picture, photo=bool(location.places))
        return cls(source, card.frame, location, kind, picture, portrait.data)


class Deck:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        review = Review.of(pack)
        self._cards = {card.id: card for card in pack.cards}
        self._looks = {card.id: Look(card.picture.pixels) for card in pack.cards}
        self._doubts, self._portraits = dict(review.doubts), dict(review.portraits)
        self._unplaced = {card.id: card for card in review.unplaced}
        self._sources: dict[int, str] = {}
        self._next_id = review.next_id(pack)
        self._repeats = 0

    def add(self, sighting: Sighting) -> None:
        if sighting.location.places:
            self._add_placed(sighting)
        else:
            self._add_unplaced(sighting, sighting.location.remarks[0])

    def finish(self, notes: list[str]) -> Pack:
        known, unplaced = list(self._looks.values()), []
        for card in self._unplaced.values():
            look = Look(load_picture(card.picture))
            if any(map(look.is_like, known)):
                self._repeats += 1
            else:
                unplaced.append(card)
                known.append(look)
        if self._repeats:
            notes = [*notes, f"{self._repeats} of the cards had been photographed before. Each is kept once."]
        review = Review(self._doubts, tuple(unplaced), tuple(notes), self._portraits)
        return review.attached_to(replace(self._pack, cards=tuple(self._cards.values())))

    def _add_unplaced(self, sighting: Sighting, reason: str) -> None:
        number, colour = self._take_id(), sighting.frame.colour or "green"
        self._unplaced[number] = Unplaced(number, sighting.source, reason, colour, sighting.picture.data)
        self._portraits[number] = sighting.portrait

    def _add_placed(self, sighting: Sighting) -> None:
        location, frame, look = sighting.location, sighting.frame, Look(sighting.location.picture)
        colour, place = frame.colour or "green", location.places[0]
        doubts = location.remarks + (UNSURE_COLOUR,) * (not frame.is_sure)
        other, is_twin = self._twin_or_rival(location, look)
        if other:
            earlier = self._doubts.get(other.id, ())
            lead = len(set(earlier) - {UNSURE_KIND}) - len(doubts)
            if is_twin:
                self._repeats += 1
                if lead <= 0 and other.colour != colour and frame.is_sure:
                    self._doubt(other, TWO_COLOURS)
            elif lead > 0:
                self._unplace(other)
            else:
                self._add_unplaced(sighting, TAKEN)
                if lead == 0:
                    self._doubt(other, CONTESTED)
            if lead <= 0:
                return
        kind = sighting.yellow_kind
        if colour == "yellow" and kind is None:
            kind, doubts = self._scarcest_kind(), (*doubts, UNSURE_KIND)
        number, zone = (
            other.id if other and is_twin else self._take_id(),
            self._pack.zone_of(place.x, place.y),
        )
        self._cards[number] = Card(number, sighting.picture, colour, zone, location.places, kind)
        self._looks[number], self._doubts[number] = look, doubts
        self._portraits[number], self._sources[number] = sighting.portrait, sighting.source

    def _twin_or_rival(self, location: Location, look: Look) -> tuple[Card | None, bool]:
        """The same card from another photograph (True), or another card that has this one's place."""
        place, rival = location.places[0], None
        for card in self._cards.values():
            spot = next((other for other in card.places if _is_same(place, other)), None)
            was_moved = card.places[0].score == 1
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


def _is_same(first: Place, second: Place) -> bool:
    """Two cards may show neighbours, or a thing and a detail of it: they differ in centre or in size."""
    one, other = (math.dist(place.corners[0], place.corners[2]) for place in (first, second))
    return math.dist((first.x, first.y), (second.x, second.y)) < 0.1 * one and 0.8 * one < other < 1.25 * one
