from collections import Counter

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards.difficulty import DifficultyMeter, deal_colours
from boards.pack import Place

RED, GRASS = (220, 40, 40), (150, 220, 120)


def measured(side=32, ground=GRASS, others=0, covered=0, copy=None):
    """A red square with a white spot, in the middle of a board."""
    board = np.full((600, 900, 3), ground, np.uint8)
    card = cv2.circle(
        np.full((side, side, 3), RED, np.uint8), (side // 2, side // 2), side // 5, (255,) * 3, -1
    )
    for x, y in [(400, 300), *((30 + 100 * index, 50) for index in range(others))]:
        board[y : y + side, x : x + side] = card
    board[300 : 300 + covered, 400 : 400 + side] = 0
    places = [Place.from_box(399.5, 299.5, 399.5 + side, 299.5 + side), *([copy] if copy else [])]
    return DifficultyMeter(board).measure(card, places)


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("size", {"side": 16}),
        ("blending", {"ground": (200, 30, 30)}),
        ("cover", {"covered": 6}),
        ("look_alikes", {"others": 8}),
    ],
)
def test_each_cause_makes_a_card_harder(part, change):
    plain, harder = measured(), measured(**change)
    assert getattr(harder, part) > getattr(plain, part) + 0.2
    assert harder.overall > plain.overall


def test_a_card_alone_in_plain_view_has_no_cover_and_no_look_alikes():
    assert (measured().cover, measured().look_alikes) == (0, 0)


def test_the_easiest_copy_counts():
    assert measured(others=1, covered=8, copy=Place.from_box(29.5, 49.5, 61.5, 81.5)).cover == 0


@pytest.mark.parametrize(
    "box", [(-0.5, -0.5, 59.5, 39.5), (50, 30, 90, 70), (5, 5, 5, 5), (200, 200, 210, 210)]
)
def test_any_place_gets_a_difficulty(box):
    board = np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8)
    assert 0 <= DifficultyMeter(board).measure(board, [Place.from_box(*box)]).overall <= 1


def test_a_full_deck_has_the_games_mix():
    dealt = deal_colours([index / 120 for index in range(120)])
    assert Counter(colour for colour, _ in dealt) == {"green": 55, "blue": 35, "purple": 21, "yellow": 9}
    assert Counter(kind for _, kind in dealt if kind) == {"+2": 3, "+3": 2, "-1/30": 2, "-1/45": 2}


@given(st.lists(st.floats(0, 1), max_size=150))
def test_colour_follows_difficulty_in_a_deck_of_any_size(difficulties):
    dealt = deal_colours(difficulties)
    order = {"green": 0, "blue": 1, "purple": 2}
    graded = sorted(
        (hard, order[colour])
        for hard, (colour, _) in zip(difficulties, dealt, strict=True)
        if colour in order
    )
    assert [rank for _, rank in graded] == sorted(rank for _, rank in graded)
    assert all((colour == "yellow") == (kind is not None) for colour, kind in dealt)
