from dataclasses import replace

import numpy as np

from boards.importing.deck import TAKEN, Deck, Sighting
from boards.importing.frames import Frame
from boards.importing.locating import WEAK, Location
from boards.pack import Picture
from boards.review import Review


def sighting(picture, places, *doubts):
    encoded = Picture.from_pixels(picture)
    return Sighting(
        "a.jpg", Frame("green", True, True), Location(picture, places, doubts), None, encoded, b"x"
    )


def test_a_near_relation_on_the_same_spot_is_listed_and_not_taken_for_a_repeat(app_pack):
    card = app_pack.cards[0]
    picture = card.picture.pixels
    hatted, darker = picture.copy(), (picture * (0.8, 0.8, 0.7, 1)).astype(np.uint8)
    hatted[: len(hatted) // 3, :, :3] = (0, 0, 255)
    sightings = [
        sighting(hatted, card.places, WEAK),
        sighting(picture, card.places),
        sighting(darker, card.places),
    ]
    for order in (sightings, [sightings[1], sightings[0], sightings[2]]):
        deck = Deck(replace(app_pack, cards=()))
        for seen in order:
            deck.add(seen)
        pack = deck.finish([])
        assert [kept.picture for kept in pack.cards] == [sightings[1].picture]
        assert [lost.reason for lost in Review.of(pack).unplaced] == [TAKEN]
        assert Review.of(pack).notes[0].startswith("1 of the cards had been photographed before")
