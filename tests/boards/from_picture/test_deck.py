import json
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from boards.difficulty import deal_colours
from boards.from_picture import add_box_card, pack_from_picture
from boards.from_picture.details import find_details
from boards.grid import Box, Grid
from boards.review import Review
from vision.errors import InputError
from zoomin.cli import main


def meadow(app_pack, things):
    """A plain picture with these cards' illustrations far apart, and the box round each."""
    picture, boxes = Image.new("RGB", (1100, 800), (170, 215, 140)), []
    for number, index in enumerate(things):
        thing = Image.fromarray(app_pack.cards[index].picture.pixels)
        thing.thumbnail((60, 60))
        left, top = 120 + 260 * (number % 4), 180 + 350 * (number // 4)
        picture.paste(thing, (left, top), thing)
        boxes.append(Box(left, top, left + thing.width, top + thing.height))
    return picture, boxes


def test_a_busy_picture_gives_cards_in_every_zone_graded_by_difficulty(app_pack, tmp_path):
    Image.fromarray(app_pack.board.pixels[:400, :600]).save(tmp_path / "busy.png")
    pack = pack_from_picture(tmp_path / "busy.png", grid=Grid(3, 2))
    assert len(pack.cards) >= 15
    assert {card.zone for card in pack.cards} == set(range(1, 7))
    assert Counter(c.colour for c in pack.cards) == Counter(
        colour for colour, _ in deal_colours(range(len(pack.cards)))
    )
    assert max(c.difficulty for c in pack.cards if c.colour == "green") <= min(
        c.difficulty for c in pack.cards if c.colour == "purple"
    )
    for card in pack.cards:
        (place,) = card.places
        left, top = (round(edge + 0.5) for edge in place.corners[0])
        shown = app_pack.board.pixels[top : top + card.picture.height, left : left + card.picture.width]
        assert np.array_equal(shown, card.picture.pixels)


def test_the_best_details_are_whole_things(app_pack):
    picture, things = meadow(app_pack, range(8))
    details = [detail.box for detail in find_details(np.asarray(picture))[:8]]
    whole = [
        any((np.subtract(box, thing) * (-1, -1, 1, 1) > -4).all() for box in details) for thing in things
    ]
    assert sum(whole) >= 7


def test_a_plain_picture_gives_a_small_deck_without_twins_and_says_why(app_pack, tmp_path, capsys):
    picture, things = meadow(app_pack, [0, 0, 1, 2, 3, 4, 5, 6])
    picture.save(tmp_path / "meadow.png")
    assert (
        main(["board", "from-picture", str(tmp_path / "meadow.png"), str(tmp_path / "pack"), "--json"]) == 0
    )
    printed = capsys.readouterr()
    cards = json.loads(printed.out)["cards"]
    assert 4 <= len(cards) <= 8
    assert not any(card["y"] < 300 and card["x"] < things[1].right + 20 for card in cards)
    assert f"The deck has {len(cards)} cards, not 120: " in printed.err


def test_a_blank_picture_is_refused(tmp_path):
    Image.new("RGB", (1200, 300), "white").save(tmp_path / "blank.png")
    with pytest.raises(InputError, match=r"no card can be made from blank\.png: .*plain"):
        pack_from_picture(tmp_path / "blank.png")


def test_a_box_makes_a_card_whichever_way_it_was_dragged(pack_to_review):
    pack = add_box_card(pack_to_review, Box(460.2, 390, 400, 320))
    card = pack.cards[-1]
    assert (card.id, card.zone, card.places[0].x, card.places[0].y) == (26, 5, 429.5, 354.5)
    assert np.array_equal(card.picture.pixels, pack.board.pixels[320:390, 400:460])
    assert Review.of(pack) == Review.of(pack_to_review)


@pytest.mark.parametrize(
    ("box", "message"), [(Box(5, 5, 9, 90), "too small"), (Box(-9, -9, 9e3, 9e3), "too large")]
)
def test_an_unusable_box_is_refused(box, message, app_pack):
    with pytest.raises(InputError, match=message):
        add_box_card(app_pack, box)
