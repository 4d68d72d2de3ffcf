import json
from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from boards.difficulty import deal_colours
from boards.from_picture import Wishes, add_box_card, pack_from_picture
from boards.from_picture.deck import pack_of_things
from boards.from_picture.things import find_things
from boards.grid import Box, Grid
from boards.importing.board_reader import read_board
from boards.pack import Place
from boards.review import Review
from common.errors import InputError
from zoomin.cli import main


def meadow(app_pack, things, sides=(70,) * 8):
    """A plain picture with these cards' illustrations far apart, and the box round each."""
    picture, boxes = Image.new("RGB", (800, 480), (170, 215, 140)), []
    for number, (index, side) in enumerate(zip(things, sides, strict=False)):
        thing = Image.fromarray(app_pack.cards[index].picture.pixels)
        thing = ImageOps.contain(thing.crop(thing.getbbox()), (side, side))
        left, top = 110 + 195 * (number % 4) - thing.width // 2, 125 + 230 * (number // 4) - thing.height // 2
        picture.paste(thing, (left, top), thing)
        boxes.append(Box(left, top, left + thing.width, top + thing.height))
    return picture, boxes


def cards_on(pack, thing):
    return [
        card
        for card in pack.cards
        if Place.from_box(*thing).distance_to(card.places[0].x, card.places[0].y) == 0
    ]


def holds(card, thing, slack):
    (left, top), _, (right, bottom), _ = card.places[0].corners
    return (np.subtract((left, top, right, bottom), thing) * (-1, -1, 1, 1) > -slack).all()


def test_a_busy_picture_gives_cards_in_every_zone_graded_by_difficulty(app_pack, tmp_path):
    Image.fromarray(app_pack.board.pixels).save(tmp_path / "busy.png")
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
        place = card.places[0]
        left, top = (round(edge + 0.5) for edge in place.corners[0])
        shown = app_pack.board.pixels[top : top + card.picture.height, left : left + card.picture.width]
        assert np.array_equal(shown, card.picture.pixels)


def test_things_of_every_size_are_one_whole_card_each(app_pack, tmp_path):
    picture, things = meadow(app_pack, range(8), (50, 150, 60, 130, 140, 55, 160, 65))
    picture.save(tmp_path / "meadow.png")
    pack = pack_from_picture(tmp_path / "meadow.png")
    found = [cards_on(pack, thing) for thing in things]
    assert sum(map(len, found)) == len(pack.cards) and max(map(len, found)) == 1
    assert (
        sum(holds(card, thing, 5) for cards, thing in zip(found, things, strict=True) for card in cards) >= 7
    )

    board, seen = read_board(tmp_path / "meadow.png", crop=False), find_things(np.asarray(picture))
    for size, chosen in {"larger": (1, 3, 4, 6), "smaller": (0, 2, 5, 7)}.items():
        pack = pack_of_things(board, seen, Wishes(cards=3, size=size))
        assert sum(len(cards_on(pack, things[index])) for index in chosen) == len(pack.cards) == 3
        assert not any("The deck has" in note for note in Review.of(pack).notes)


@pytest.mark.slow
def test_the_forests_large_animals_come_out_whole(shared_data):
    """The boxes are model-labelled."""
    animals = [(330, 85, 597, 445), (72, 840, 495, 1460), (570, 1178, 925, 1522), (1325, 1050, 1732, 1460)]
    animals += [(1583, 633, 1885, 975), (1802, 1215, 2095, 1500)]
    pack = pack_from_picture(shared_data / "pictures" / "forest.jpg")
    whole = [len(cards := cards_on(pack, box)) == 1 and holds(cards[0], box, 15) for box in animals]
    assert sum(whole) >= 5


@pytest.mark.parametrize("cards", ["0", "2001"])
def test_an_impossible_number_of_cards_is_refused(cards, tmp_path, capsys):
    assert main(["board", "from-picture", "any.png", str(tmp_path / "pack"), "--cards", cards]) == 2
    assert f"a deck has 1 to 2000 cards, not {cards}" in capsys.readouterr().err


def test_a_plain_picture_gives_a_small_deck_and_says_why(app_pack, tmp_path, capsys):
    meadow(app_pack, range(8))[0].save(tmp_path / "meadow.png")
    assert (
        main(["board", "from-picture", str(tmp_path / "meadow.png"), str(tmp_path / "pack"), "--json"]) == 0
    )
    printed = capsys.readouterr()
    cards = json.loads(printed.out)["cards"]
    assert 4 <= len(cards) <= 8
    assert f"The deck has {len(cards)} cards, not 120: " in printed.err


def test_copies_are_one_card_with_all_its_places_and_a_word_is_none(app_pack, tmp_path):
    picture, things = meadow(app_pack, [3, 4, 3, 5, 6, 3, 9])
    picture.paste(ImageOps.mirror(picture.crop(things[2])), things[2][:2])
    ImageDraw.Draw(picture).text((695, 355), "ZOO", "navy", ImageFont.load_default(44), "mm", stroke_width=2)
    picture.save(tmp_path / "meadow.png")
    pack = pack_from_picture(tmp_path / "meadow.png")
    answers = [
        [card.id for card in pack.cards if card.is_at(*np.reshape(box, (2, 2)).mean(0))] for box in things
    ]
    assert len(answers[0]) == 1 and answers[0] == answers[2] == answers[5]
    assert sorted(len(card.places) for card in pack.cards) == [1, 1, 1, 1, 3]


@pytest.mark.slow
def test_real_things_that_are_alike_are_one_card(shared_data):
    """The groups are model-labelled."""
    pack = pack_from_picture(shared_data / "pages" / "pennies.jpg")
    groups = json.loads((shared_data / "pages" / "truth.json").read_text())["pennies.jpg"]["alike"]
    for points in groups.values():
        (card,) = (card for card in pack.cards if all(card.is_at(*point) for point in points))
        assert len(card.places) == len(points)


def test_a_blank_picture_is_refused(tmp_path):
    Image.new("RGB", (600, 220), "white").save(tmp_path / "blank.png")
    with pytest.raises(InputError, match=r"blank\.png is unsuitable: .*plain"):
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
