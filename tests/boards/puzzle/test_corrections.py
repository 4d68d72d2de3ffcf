from dataclasses import replace

import numpy as np
import pytest

from boards.from_picture.corrections import choose_candidate, place_target
from boards.grid import Box, Grid
from boards.importing.editing import drop_card, name_card
from boards.pack import Card, Pack, Picture, Place, Puzzle, pack_to_zip, read_pack
from boards.review import Review, Unplaced
from common.errors import InputError

FIRST, SECOND = Place.from_box(10, 10, 50, 50), Place.from_box(100, 100, 180, 160)


@pytest.fixture
def pack():
    """A puzzle with one doubtful target, and one that has no place."""
    board, small = (Picture.from_pixels(np.full((side, side, 3), 200, np.uint8)) for side in (400, 30))
    puzzle = Puzzle(Box(0, 0, 400, 300), {1: Box(10, 320, 40, 350), 2: Box(60, 320, 90, 350)})
    review = Review(
        {1: ("Unsure.",)},
        (Unplaced(2, "the key", "Not found.", "green", small.data, "tiger"),),
        candidates={1: (FIRST, SECOND), 2: (FIRST, SECOND)},
    )
    made = Pack("Page", board, Grid(), (Card(1, small, "green", 1, (FIRST,)),), puzzle=puzzle)
    return read_pack(pack_to_zip(review.attached_to(made)))


@pytest.mark.parametrize("target", [1, 2])
def test_a_chosen_candidate_settles_a_target(pack, target):
    placed = choose_candidate(pack, target, 1)
    review = Review.of(placed)
    assert placed.card(target).places == (SECOND,)
    assert placed.card(target).zone == placed.zone_of(SECOND.x, SECOND.y)
    assert set(review.candidates) == {3 - target}
    assert target not in review.doubts


def test_a_tap_takes_a_candidates_outline_only_near_its_centre(pack):
    assert place_target(pack, 2, 145, 135).card(2).places == (SECOND,)
    card = place_target(pack, 2, 175, 155).card(2)
    assert (card.places[0].x, card.places[0].y, card.name) == (175, 155, "tiger")


def test_a_target_is_never_placed_in_the_key(pack):
    with pytest.raises(InputError, match="outside the picture"):
        place_target(pack, 2, 70, 330)


def test_a_dropped_target_leaves_the_key(pack):
    assert set(drop_card(pack, 1).puzzle.key) == {2}


def test_an_unplaced_target_can_be_named(pack):
    assert Review.of(name_card(pack, 2, "cub")).unplaced[0].name == "cub"


def test_a_scene_off_the_board_is_refused(pack):
    with pytest.raises(InputError, match="puzzle: scene must be"):
        pack_to_zip(replace(pack, puzzle=Puzzle(Box(0, 0, 500, 300))))
