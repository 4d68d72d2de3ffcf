import gzip
import json
import math
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from boards.art.rendering import Drawing, Layer
from boards.difficulty import occluded_fraction
from boards.generator import board_at_scale, card_at_size, generate
from boards.generator.redrawing import SCENE_FILE, scene_file
from boards.generator.scene import Scene, drawing_of
from boards.grid import Box
from boards.pack import Picture, pack_to_zip, read_pack
from boards.review import Review
from common.errors import InputError


def test_the_deck_has_the_games_mix_over_all_zones(generated):
    assert Counter(card.colour for card in generated.cards) == {
        "green": 55,
        "blue": 35,
        "purple": 21,
        "yellow": 9,
    }
    zones = Counter(card.zone for card in generated.cards)
    assert len(zones) == 24 and max(zones.values()) <= 8
    assert len({card.name for card in generated.cards}) == 120


def test_every_card_is_in_plain_view_at_its_place_and_large_enough(generated):
    for card in generated.cards:
        (place,) = card.places
        assert occluded_fraction(generated.board.pixels, card.picture.pixels, place) < 0.2
        assert card.zone == generated.zone_of(place.x, place.y)
        assert min(math.dist(place.corners[0], place.corners[end]) for end in (1, 3)) > 39
        assert place.scale > 1 / 4


def test_a_smaller_deck_says_so(app_pack, monkeypatch):
    drawn = generate.DrawnBoard(app_pack.board.pixels[:50, :50], iter(()), Scene(drawing_of([], 50, 50), ()))
    monkeypatch.setattr(generate, "draw_board", lambda *_: drawn)
    assert Review.of(generate.generate_pack()).notes[0].startswith("The deck has 0 cards, not 120")


def test_progress_runs_from_nothing_to_all(generated, progress_reports):
    shares = [share for share, _ in progress_reports]
    assert (shares[0], shares[-1], max(shares)) == (0, 1, 1) and len(shares) > 120


def test_the_pack_credits_its_art_and_survives_export(generated):
    assert "OpenMoji" in generated.credits[0] and "CC BY-SA 4.0" in generated.credits[0]
    assert read_pack(pack_to_zip(generated)) == generated


def test_every_drawing_of_the_pack_can_be_drawn_again(generated):
    redrawn = board_at_scale(generated, 0.25)
    shrunk = cv2.resize(generated.board.pixels, (600, 400), interpolation=cv2.INTER_AREA)
    assert 0 < np.abs(redrawn.astype(int) - shrunk).mean() < 8
    card = generated.cards[0]
    again = card_at_size(generated, card, max(card.picture.width, card.picture.height))
    assert (np.abs(again.astype(int) - card.picture.pixels)[..., 3] > 60).mean() < 0.01


def test_a_part_of_the_board_can_be_drawn_alone(generated):
    for pack in (generated, replace(generated, extras={})):
        part = board_at_scale(pack, 1, Box(900, 600, 1200, 800))
        assert np.abs(part.astype(int) - generated.board.pixels[600:800, 900:1200]).mean() < 1


def with_drawing(pack, svg):
    board = Picture.from_pixels(np.zeros((10, 10, 3), np.uint8))
    card = replace(pack.cards[0], picture=Picture.from_pixels(np.ones((10, 10, 3), np.uint8)))
    scene = scene_file(
        Drawing(10, 10, "", (Layer(0, 10, svg),)), board, [(card.picture, svg, Box(0, 0, 10, 10))]
    )
    return replace(pack, board=board, cards=(card,), extras={SCENE_FILE: scene})


def test_a_drawing_stays_sharp_when_enlarged(generated):
    pack = with_drawing(generated, '<rect width="10" height="10" fill="#fff"/><rect width="5" height="10"/>')
    for large in (board_at_scale(pack, 20), card_at_size(pack, pack.cards[0], 200)):
        assert large[100, 98:102, 0].tolist() == [0, 0, 255, 255]


def test_a_picture_without_a_drawing_is_resampled(generated):
    pack = replace(
        with_drawing(generated, "<g/>"), board=Picture.from_pixels(np.full((10, 20, 3), 77, np.uint8))
    )
    assert np.array_equal(board_at_scale(pack, 3), np.full((30, 60, 3), 77))
    assert max(card_at_size(replace(pack, extras={}), generated.cards[0], 500).shape) == 500


@pytest.mark.parametrize(
    "svg",
    [
        '<image href="secret.png"/>',
        "<!-- <image/> -->",
        "<g>",
        'image href="secret.png"/>',
        "<g>" * 99 + "</g>" * 99,
        '<g id="a"><use href="#a"/></g>',
    ],
)
def test_a_drawing_may_hold_plain_shapes_only(generated, svg):
    pack = with_drawing(generated, svg)
    for redraw in (lambda: board_at_scale(pack, 1), lambda: card_at_size(pack, pack.cards[0], 10)):
        with pytest.raises(InputError, match="plain shapes"):
            redraw()


@pytest.mark.parametrize(
    "data",
    [b"", b"text", gzip.compress(b"[]"), gzip.compress(json.dumps({"definitions": 1}).encode())],
    ids=len,
)
def test_a_damaged_drawing_is_named(generated, data):
    with pytest.raises(InputError, match=SCENE_FILE):
        board_at_scale(replace(generated, extras={SCENE_FILE: data}), 1)
