from dataclasses import replace

import numpy as np
import pytest

from boards.grid import Grid
from boards.importing.editing import confirm_card, drop_card, move_card, recolour_card, set_grid, turn_card
from boards.pack import Place, pack_to_zip, read_pack
from boards.review import Review
from common.errors import InputError


def test_the_review_travels_with_the_pack(pack_to_review):
    review = Review.of(read_pack(pack_to_zip(pack_to_review)))
    assert (list(review.doubts), [card.id for card in review.unplaced], set(review.portraits)) == (
        [3],
        [25],
        {3, 25},
    )


def test_moving_a_card_changes_its_zone_and_settles_the_doubt(pack_to_review):
    pack = move_card(pack_to_review, 3, 850, 550)
    assert pack.card(3).zone == 6
    assert pack.card_at(850, 550, among=[3]).id == 3
    assert Review.of(pack).doubts == {}


def test_choosing_one_copy_keeps_its_exact_place(app_pack):
    copies = (Place.from_box(10, 10, 50, 50), Place.from_box(400, 400, 440, 440))
    pack = replace(app_pack, cards=(replace(app_pack.cards[0], places=copies),))
    assert move_card(pack, 1, 405, 431).card(1).places == copies[1:]


def test_an_unplaced_card_can_be_placed_or_dropped(pack_to_review):
    placed, dropped = move_card(pack_to_review, 25, 100, 100), drop_card(pack_to_review, 25)
    assert (placed.card(25).colour, placed.card(25).zone, placed.card(25).is_at(108, 108)) == (
        "blue",
        1,
        True,
    )
    assert Review.of(placed).unplaced == Review.of(dropped).unplaced == ()
    assert dropped.cards == pack_to_review.cards
    assert [name for name in dropped.extras if "25" in name] == ["review-dropped-25.png"]


def test_a_card_placed_by_hand_turns_with_its_box(pack_to_review):
    pack = move_card(pack_to_review, 25, 100, 100)
    before, after = pack.card(25), turn_card(pack, 25).card(25)
    assert np.array_equal(after.picture.pixels, np.rot90(before.picture.pixels, -1))
    (left, top), _, (right, bottom), _ = before.places[0].corners
    assert np.allclose(after.places[0].corners, Place.from_box(top, left, bottom, right).corners, atol=0.02)


def test_turning_a_matched_card_keeps_its_outline_on_the_board(pack_to_review):
    place = replace(pack_to_review.card(3).places[0], score=0.9)
    pack = replace(pack_to_review, cards=(replace(pack_to_review.card(3), places=(place,)),))
    assert turn_card(pack, 3).card(3).places[0].corners == (place.corners[3], *place.corners[:3])


def test_a_new_colour_leaves_a_doubt_about_the_place(pack_to_review):
    pack = recolour_card(pack_to_review, 3, "yellow", "-1/45")
    assert pack.card(3).yellow_kind == "-1/45"
    assert recolour_card(pack, 3, "blue", "+2").card(3).yellow_kind is None
    assert list(Review.of(pack).doubts) == [3]
    assert Review.of(confirm_card(pack, 3)).doubts == {}


def test_a_new_grid_renumbers_every_card(app_pack):
    pack = set_grid(app_pack, Grid.parse("3x2", "6,5,4,3,2,1"))
    assert [card.zone for card in pack.cards] == [7 - card.zone for card in app_pack.cards]


def test_the_last_card_stays(app_pack):
    with pytest.raises(InputError, match="at least one card"):
        drop_card(replace(app_pack, cards=app_pack.cards[:1]), 1)
