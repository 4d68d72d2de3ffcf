from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.referee.cases import card_frame
from boards.card_face import draw_card_face
from boards.pack import Picture, Place
from boards.referee.cards import CardReader
from tests.vision.camera import table


@pytest.fixture(scope="module")
def reader():
    return CardReader(replace(table.pack(), cards=table.pack().cards[1:]))


def shown(card_id, seed):
    return card_frame(table.pack().board.pixels, draw_card_face(table.pack().card(card_id), 400), seed)


@pytest.mark.parametrize(("card_id", "seed"), [(5, 0), (18, 1)], ids=["beside the board", "held up"])
def test_a_printed_card_is_read_and_the_boards_own_pictures_are_not(reader, card_id, seed):
    assert [card.id for card in reader.read(shown(card_id, seed), None)] == [card_id]


def test_an_unknown_card_of_the_same_design_is_not_taken_for_a_known_one(reader):
    assert reader.read(shown(1, seed=3), None) == []


def test_a_bought_card_is_known_by_its_illustration_but_its_place_on_the_board_is_no_card():
    board = table.pack().board.pixels
    cuts = [
        replace(
            card,
            picture=Picture.from_pixels(board[200:340, x : x + 140]),
            places=(Place.from_box(x, 200, x + 139, 339),),
        )
        for card, x in zip(table.pack().cards, (100, 500), strict=False)
    ]
    framed = np.pad(
        cv2.resize(cuts[1].picture.pixels, (300, 300)), ((130, 40), (25, 25), (0, 0)), constant_values=60
    )
    reader = CardReader(replace(table.pack(), cards=tuple(cuts)))
    frames = (card_frame(board, framed, seed) for seed in range(8))
    read = [card.id for frame in frames for card in reader.read(frame, table.finder().find(frame))]
    assert set(read) == {cuts[1].id} and len(read) >= 6
    # The board has been pushed by most of a card's width since it was last seen.
    empty = table.empty_frame()
    pose = table.finder().find(empty)
    assert reader.read(empty, pose) == reader.read(np.roll(empty, 100, axis=1), pose) == []


def test_a_gleam_and_a_shadow_are_forgiven_but_a_part_in_another_colour_is_not(reader):
    face = draw_card_face(table.pack().card(5), 400)[..., :3]
    rows, columns = np.mgrid[: len(face), :400]

    def spot(x, y, radius):
        return np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / radius**2)[..., None]

    def read(picture):
        frame = cv2.resize(np.clip(picture, 0, 255).astype(np.uint8), None, fx=0.5, fy=0.5)
        return [card.id for card in reader.read(np.pad(frame, ((60, 60), (60, 60), (0, 0))), None)]

    assert read(0.6 * face * (1 - 0.5 * spot(200, 420, 60)) + 110 * spot(120, 200, 170)) == [5]
    assert read(np.where(spot(200, 280, 35) > 0.37, face * (0.4, 1, 0.4), face)) == []


def test_a_crisp_shadow_from_the_edge_is_forgiven_but_a_dark_part_that_stands_alone_is_not(reader):
    face = draw_card_face(table.pack().card(5), 400)[..., :3]

    def read(start, end):
        dark = cv2.line(np.zeros(face.shape), (200, start), (200, end), (1, 1, 1), 60)
        frame = cv2.resize(
            (face * (1 - 0.8 * dark)).astype(np.uint8), (200, 280), interpolation=cv2.INTER_AREA
        )
        return [card.id for card in reader.read(np.pad(frame, ((60, 60), (60, 60), (0, 0))), None)]

    assert read(430, 600) == [5]
    assert read(200, 260) == []


@pytest.mark.parametrize(("card_id", "seed"), [(5, 1), (18, 3)])
def test_another_packs_card_with_another_hat_is_not_taken(reader, card_id, seed):
    card = table.pack().card(card_id)
    picture = card.picture.pixels.copy()
    hat = picture[: len(picture) // 3, :, :3]
    hat[hat.max(axis=2) > 70] = (220, 40, 30)
    face = draw_card_face(card, 400, picture)
    assert reader.read(card_frame(table.pack().board.pixels, face, seed), None) == []


def test_a_far_card_is_read_though_compression_has_made_its_colours_run(reader):
    assert [card.id for card in reader.read(shown(13, seed=390), None)] == [13]
