"""A pack's cards as photographs add to them: each kept once, and none lost."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np

from boards.difficulty import YELLOWS
from boards.importing.card_finder import SeenCard
from boards.importing.locating import Location
from boards.importing.review import Review, Unplaced
from boards.pack import Card, Pack, Picture, Place, YellowKind
from vision.loading import Pixels, flatten, load_picture

UNSURE_COLOUR = "Check its colour: the frame was hard to read."
UNSURE_KIND = "Check which kind of yellow card it is."
TWO_COLOURS = "Check its colour: it was seen twice, with different frames."
COLOUR_DOUBTS = (UNSURE_COLOUR, UNSURE_KIND, TWO_COLOURS)


@dataclass(frozen=True)
class Sighting:
    source: str
    card: SeenCard
    location: Location
    yellow_kind: YellowKind | None


class Deck:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        review = Review.of(pack)
        self._cards = {card.id: card for card in pack.cards}
        self._doubts, self._portraits = dict(review.doubts), dict(review.portraits)
        self._unplaced = {card.id: card for card in review.unplaced}
        self._next_id = review.next_id(pack)
        self.repeats = 0

    def add(self, sighting: Sighting) -> None:
        if sighting.location.places:
            self._add_placed(sighting)
        else:
            picture = Picture.from_pixels(sighting.location.picture).data
            colour = sighting.card.frame.colour or "green"
            number = self._take_id()
            self._unplaced[number] = Unplaced(
                number, sighting.source, sighting.location.remarks[0], colour, picture
            )
            self._keep_portrait(number, sighting)

    def finish(self, notes: list[str]) -> Pack:
        known = [_likeness(card.picture.pixels) for card in self._cards.values()] if self._unplaced else []
        unplaced = []
        for card in self._unplaced.values():
            turns = [_likeness(np.rot90(load_picture(card.picture), turn)) for turn in range(4)]
            if known and (np.array(known) @ np.array(turns).T).max() > 0.93:
                self.repeats += 1
            else:
                unplaced.append(card)
                known.append(turns[0])
        if self.repeats:
            notes = [*notes, f"{self.repeats} of the cards had been photographed before. Each is kept once."]
        review = Review(self._doubts, tuple(unplaced), tuple(notes), self._portraits)
        return review.attached_to(replace(self._pack, cards=tuple(self._cards.values())))

    def _add_placed(self, sighting: Sighting) -> None:
        location, frame = sighting.location, sighting.card.frame
        colour, place = frame.colour or "green", location.places[0]
        doubts = location.remarks + (UNSURE_COLOUR,) * (not frame.is_sure)
        twin = next(
            (card for card in self._cards.values() if any(_is_same(place, p) for p in card.places)), None
        )
        if twin:
            self.repeats += 1
            earlier = self._doubts.get(twin.id, ())
            if len(doubts) >= len(set(earlier) - {UNSURE_KIND}):
                if twin.colour != colour and frame.is_sure and TWO_COLOURS not in earlier:
                    self._doubts[twin.id] = (*earlier, TWO_COLOURS)
                return
        kind = sighting.yellow_kind
        if colour == "yellow" and kind is None:
            kind, doubts = self._scarcest_kind(), (*doubts, UNSURE_KIND)
        number = twin.id if twin else self._take_id()
        picture = Picture.from_pixels(location.picture, photo=True)
        self._cards[number] = Card(
            number, picture, colour, self._pack.zone_of(place.x, place.y), location.places, kind
        )
        self._doubts[number] = doubts
        self._keep_portrait(number, sighting)

    def _take_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def _keep_portrait(self, number: int, sighting: Sighting) -> None:
        upright = np.rot90(sighting.card.portrait, sighting.location.quarter_turns)
        self._portraits[number] = Picture.from_pixels(upright, photo=True).data

    def _scarcest_kind(self) -> YellowKind:
        """The kind that the deck most lacks of the usual nine."""
        have = Counter(card.yellow_kind for card in self._cards.values())
        return max(YELLOWS, key=lambda kind: YELLOWS.count(kind) - have[kind])


def _is_same(first: Place, second: Place) -> bool:
    """Two cards may show neighbours, or a thing and a detail of it: they differ in centre or in size."""
    one, other = (math.dist(place.corners[0], place.corners[2]) for place in (first, second))
    return math.dist((first.x, first.y), (second.x, second.y)) < 0.1 * one and 0.8 * one < other < 1.25 * one


def _likeness(picture: Pixels) -> np.typing.NDArray[np.float64]:
    """A unit vector that two photographs of one illustration nearly share."""
    small = cv2.resize(flatten(np.ascontiguousarray(picture)), (20, 20), interpolation=cv2.INTER_AREA).astype(
        float
    )
    detail = (small - cv2.blur(small, (7, 7))).ravel()
    return np.asarray(detail / (np.linalg.norm(detail) + 1e-6), np.float64)
