"""A small puzzle, for the tests of its rounds and of its review."""

from dataclasses import replace

import numpy as np
import pytest

from boards.grid import Box
from boards.pack import Picture, Place, Puzzle
from boards.review import Review, Unplaced

SURE, DOUBTFUL, UNPLACED = (1, 2, 3, 4), 5, 6
DECOY = Place.from_box(420, 20, 460, 60)


@pytest.fixture(scope="session")
def solved_puzzle(app_pack):
    """Six of the small pack's cards, with a key under its board."""
    page = np.full((app_pack.height + 120, app_pack.width, 3), 255, np.uint8)
    page[: app_pack.height] = app_pack.board.pixels[..., :3]
    cards = tuple(replace(card, id=id_) for id_, card in enumerate(app_pack.cards[:6], 1))
    key = {card.id: Box(130 * card.id - 40, 630, 130 * card.id + 20, 690) for card in cards}
    puzzle = Puzzle(Box(0, 0, app_pack.width, app_pack.height), key)
    return replace(app_pack, name="Page", board=Picture.from_pixels(page), cards=cards, puzzle=puzzle)


@pytest.fixture(scope="session")
def puzzle_pack(solved_puzzle):
    """That puzzle with one target at a wrong guess, and one unplaced. Their second candidates are right."""
    *sure, doubtful, unplaced = solved_puzzle.cards
    review = Review(
        {DOUBTFUL: ("It may be somewhere else.",)},
        (Unplaced(UNPLACED, "the key", "Not found.", "green", unplaced.picture.data, unplaced.name),),
        candidates={card.id: (DECOY, card.places[0]) for card in (doubtful, unplaced)},
    )
    return review.attached_to(replace(solved_puzzle, cards=(*sure, replace(doubtful, places=(DECOY,)))))
