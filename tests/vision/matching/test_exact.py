"""Finding a card pixel for pixel."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from tests.vision.matching.pictures import busy_board, degrade
from vision.matching.board import Board


def by_brute_force(picture, card, mask):
    same = (sliding_window_view(picture, card.shape)[:, :, 0] == card).all(axis=4)
    return np.argwhere(same[:, :, mask > 0].all(axis=2))[:, ::-1].tolist()


def noise(random):
    return random.integers(0, 256, (61, 83, 3), np.uint8)


def specks(random):
    return np.where(random.random((61, 83, 1)) < 0.004, np.uint8([9, 9, 9]), np.uint8(255))


def flawed_tiles(random):
    tile = random.integers(0, 2, (*random.integers(1, 6, 2), 3), np.uint8)
    return np.tile(tile, (61, 83, 1))[:61, :83] + (random.random((61, 83, 3)) < 0.0005)


def one_edge(random):
    return np.where(np.arange(83)[:, None] < 40, np.uint8([200, 0, 0]), np.uint8([0, 102, 0]))[None].repeat(
        61, 0
    )


@pytest.mark.parametrize("draw", [noise, specks, flawed_tiles, one_edge])
def test_the_places_are_those_that_trying_all_gives(draw):
    random = np.random.default_rng(0)
    for _ in range(60):
        picture = draw(random)
        height, width = random.integers(1, 30, 2)
        top, left = random.integers(0, (62 - height, 84 - width))
        card = picture[top : top + height, left : left + width].copy()
        card[random.integers(height), random.integers(width), random.integers(3)] ^= random.random() < 0.3
        frame = np.ones((height, width), np.uint8)
        frame[3:-3, 3:-3] = 0
        board = Board(picture)
        assert board.exact_places(card).tolist() == by_brute_force(picture, card, np.ones_like(frame))
        for mask in (frame, random.random(frame.shape) < 0.8):
            masked = np.where(mask[..., None], card, np.uint8(77))
            assert board.exact_places(masked, mask).tolist() == by_brute_force(picture, card, mask)


def test_a_card_as_large_as_the_board_is_found_and_a_larger_or_worn_one_is_not():
    picture = busy_board(1, 90, 70)
    assert Board(picture).exact_places(picture).tolist() == [[0, 0]]
    assert Board(picture[1:]).exact_places(picture).shape == (0, 2)
    assert Board(picture).exact_places(degrade(picture[:40, :40])).shape == (0, 2)
