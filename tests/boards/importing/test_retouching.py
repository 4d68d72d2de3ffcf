import math
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from boards.grid import Box
from boards.importing.editing import drop_card, name_card, recolour_card
from boards.importing.importer import add_cards, import_game
from boards.importing.retouching import add_outlined_card, crop_card, recut_board
from boards.pack import pack_to_zip, read_pack
from boards.review import Review
from common.errors import InputError
from vision.loading import load_picture


@pytest.fixture(scope="module")
def imported(photographed_game):
    """The pack, and its photographs by key."""
    kept = {}
    pack = import_game(
        photographed_game / "board.png", [photographed_game / "first.jpg"], keep=kept.__setitem__
    )
    return read_pack(pack_to_zip(pack)), kept


def spot(card):
    return card.places[0].x, card.places[0].y


def test_the_photographs_are_outlined_and_are_not_in_the_pack(imported):
    pack, kept = imported
    board, cards = Review.of(pack).photographs
    assert kept.keys() == {board.key, cards.key}
    assert [outline.card for outline in cards.outlines] == [card.id for card in pack.cards]
    assert not set(kept.values()) & set(pack.extras.values())


def test_another_photograph_keeps_corrections_and_dropped_cards(imported, photographed_game, tmp_path):
    corrected = name_card(recolour_card(drop_card(imported[0], 6), 2, "yellow", "+3"), 3, "Crab")
    with Image.open(photographed_game / "first.jpg") as photo:
        photo.rotate(90, expand=True).save(tmp_path / "again.jpg", quality=90)
    again = add_cards(corrected, [photographed_game / "first.jpg", tmp_path / "again.jpg"])
    assert [card.id for card in again.cards] == [card.id for card in corrected.cards]
    # Only a card in doubt may give way to a better photograph of itself.
    assert all(
        again.card(one.id) == one for one in corrected.cards if one.id not in Review.of(corrected).doubts
    )
    assert (again.card(2).yellow_kind, again.card(3).name) == ("+3", "Crab")
    assert (Review.of(again).unplaced, Review.of(again).doubts.get(2)) == ((), None)


def test_a_card_is_added_by_its_corners_in_any_order(imported):
    pack, kept = imported
    photograph = Review.of(pack).photographs[1]
    first, second, third, fourth = photograph.outlines[0].corners
    without, photo = drop_card(pack, 1), load_picture(kept[photograph.key])
    added = add_outlined_card(without, photograph, photo, (third, first, second, fourth), False).card(7)
    assert added.colour == pack.card(1).colour
    assert math.dist(spot(added), spot(pack.card(1))) < 2
    with pytest.raises(InputError, match="too close together"):
        add_outlined_card(without, photograph, photo, (first, first, second, third), False)


def test_a_crop_is_found_on_the_board(imported):
    pack = imported[0]
    lost = replace(pack.card(1), places=pack.card(2).places)
    cropped = crop_card(replace(pack, cards=(lost, *pack.cards[1:])), 1, Box(0.12, 0.23, 0.88, 0.81)).card(1)
    assert cropped.picture != lost.picture
    assert math.dist(spot(cropped), spot(pack.card(1))) < 5


def test_cards_keep_their_spots_when_the_boards_corners_move(imported):
    pack, kept = imported
    key = Review.of(pack).photographs[0].key
    edge = min(card.places[0].x for card in pack.cards) + 1
    upside_down = ((899.5, 599.5), (edge, 599.5), (edge, -0.5), (899.5, -0.5))
    recut = recut_board(pack, key, load_picture(kept[key]), upside_down)
    assert (len(recut.cards), len(Review.of(recut).unplaced)) == (5, 1)
    for card in recut.cards:
        assert np.add(spot(card), spot(pack.card(card.id))) == pytest.approx((899, 599), abs=1.5)
    restored = recut_board(recut, key, load_picture(kept[key]), Review.of(pack).photographs[0].board)
    for card in pack.cards:
        assert math.dist(spot(restored.card(card.id)), spot(card)) < 2
