import math

import pytest

from boards.pack import Place

DIAMOND = ((10, 0), (20, 10), (10, 20), (0, 10))


@pytest.mark.parametrize("corners", [DIAMOND, DIAMOND[::-1]])
@pytest.mark.parametrize(
    ("x", "y", "distance"), [(10, 10, 0), (15, 5, 0), (0, 0, math.sqrt(50)), (23, 10, 3)]
)
def test_distance_follows_the_turned_outline(corners, x, y, distance):
    assert Place(10, 10, corners).distance_to(x, y) == pytest.approx(distance)


def test_a_point_just_beside_counts_within_the_tolerance(tiny):
    assert tiny.card(1).is_at(7, 15, tolerance=3)
    assert not tiny.card(1).is_at(6.9, 15, tolerance=3)
    assert tiny.card_at(10 - tiny.tap_tolerance * 0.9, 15).id == 1
    assert tiny.card_at(10 - tiny.tap_tolerance * 1.1, 15) is None


def test_every_copy_is_right(tiny):
    assert [tiny.card_at(x, y).id for x, y in ((30, 15), (75, 75))] == [2, 2]


def test_the_nearest_of_the_open_cards_is_answered(tiny):
    assert tiny.card_at(23, 15, tolerance=5).id == 2
    assert tiny.card_at(23, 15, among=[1], tolerance=5).id == 1
    assert tiny.card_at(15, 15, among=[]) is None


@pytest.mark.parametrize("x", [math.nan, math.inf, -1e300])
def test_a_point_that_is_nowhere_answers_nothing(tiny, x):
    assert tiny.card_at(x, 15) is None
