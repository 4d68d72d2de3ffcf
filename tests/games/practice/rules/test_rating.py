import pytest

from games.practice.rules import rating
from games.practice.rules.rating import Rating


@pytest.mark.parametrize(("player", "card"), [(1000, 850), (700, 900), (1600, 1250)])
def test_a_fair_limit_and_a_fair_card_both_give_eight_finds_in_ten(player, card):
    limit = rating.target_time(player, card)
    assert rating.chance(player, card, limit) == pytest.approx(0.8, abs=0.005)
    assert rating.target_card_rating(player, limit) == pytest.approx(card, abs=5)


def test_twice_the_time_is_worth_300_points():
    assert rating.chance(1300, 1000, 5000) == pytest.approx(rating.chance(1000, 1000, 10_000))


def test_a_clock_stays_between_2_and_60_seconds_whatever_the_ratings():
    assert (rating.target_time(100_000, -100_000), rating.target_time(-100_000, 100_000)) == (2000, 60_000)
    assert (rating.chance(-100_000, 100_000, 0), rating.chance(100_000, -100_000, 1)) == (0, 1)


def test_a_surprise_moves_new_ratings_far_and_settled_ones_a_little():
    assert rating.gains(Rating(), Rating(), 15_000, True) == (150, -30)
    assert rating.gains(Rating(1000, 5000), Rating(1000, 5000), 15_000, False) == (-10, 5)


def test_a_players_rating_has_a_floor():
    assert rating.gains(Rating(rating.LOWEST + 5), Rating(0), 60_000, False)[0] == -5
