import math
import random
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from boards.grid import Grid
from games.practice.web.searches import FirstSearch
from games.practice.web.trend import trend_of, typical_ms

SLOWNESS = {"green": 1, "blue": 2, "purple": 4}
PLAIN = FirstSearch(0, "2030-03-01", "", "sprint", "board", "normal", Grid(), 1, "green", None, True, 0)


def searches(factor=lambda search: 1, change=lambda search: {}, spread=0.3, clock=lambda search: 99_000):
    """Ten rounds of twenty cards, in which a green card takes 5 s times `factor`."""
    rng, made = random.Random(1), []
    for index in range(200):
        search = replace(PLAIN, number=index + 1, game=str(index // 20), zone=rng.randint(1, 24))
        search = replace(search, **change(search))
        ms = 5000 * SLOWNESS[search.colour] * factor(search) * rng.lognormvariate(0, spread)
        made.append(replace(search, found=ms < clock(search), ms=round(min(ms, clock(search)))))
    return made


def late(search):
    return search.number > 100


@pytest.mark.parametrize("spread", [0, 0.3])
@pytest.mark.parametrize(("factor", "verdict"), [(0.75, "faster"), (1, "unclear"), (1.5, "slower")])
def test_a_change_is_told_with_its_size(factor, verdict, spread):
    trend = trend_of(searches(lambda search: factor if late(search) else 1, spread=spread))
    assert trend.verdict == verdict and trend.ratio.low < factor < trend.ratio.high
    assert trend.typical_ms == pytest.approx(5000 * factor, rel=0.1)
    assert not trend.slow_sides and not trend.slow_zones
    assert all(point.ms.low < point.ms.value < point.ms.high for point in trend.curve)


def test_a_shorter_clock_is_not_taken_for_speed():
    trend = trend_of(searches(clock=lambda search: 5000 if late(search) else 99_000))
    assert trend.verdict == "unclear" and trend.typical_ms == pytest.approx(5000, rel=0.1)


@pytest.mark.parametrize(
    ("change", "factor"),
    [
        (lambda search: {"colour": "green" if late(search) else "purple"}, lambda search: 1),
        (lambda search: {"density": "easy"} if late(search) else {}, lambda search: 0.5 ** late(search)),
        (lambda search: {"density": None, "board": str(late(search))}, lambda search: 0.5 ** late(search)),
        (
            lambda search: {"difficulty": (search.zone % 5 - 2 * late(search)) / 10},
            lambda search: math.exp(3 * search.difficulty),
        ),
    ],
    ids=["colour", "density", "imported board", "measured difficulty"],
)
def test_easier_cards_are_not_taken_for_speed(change, factor):
    assert trend_of(searches(factor, change)).verdict == "unclear"


def test_good_and_bad_rounds_widen_the_range():
    steady, moody = (
        trend_of(searches(lambda search, swing=swing: swing ** (int(search.game) % 3))) for swing in (1, 1.6)
    )
    assert moody.ratio.high / moody.ratio.low > 1.3 * steady.ratio.high / steady.ratio.low


@pytest.mark.parametrize(("numbering", "side"), [("rows", "left"), ("rows-from-right", "right")])
def test_a_slow_side_follows_the_boards_own_numbering(numbering, side):
    grid = Grid.parse("6x4", numbering)
    trend = trend_of(searches(lambda search: 2 if (search.zone - 1) % 6 < 3 else 1, lambda _: {"grid": grid}))
    assert trend.slow_sides == {side: pytest.approx(2, rel=0.15)} and not trend.slow_zones


def test_one_slow_zone_is_named_alone():
    trend = trend_of(searches(lambda search: 3 if search.zone == 7 else 1))
    assert (trend.slow_zones, trend.slow_sides) == ([7], {})


def test_a_short_history_gives_only_a_typical_time():
    assert trend_of([]).typical_ms is trend_of(searches(clock=lambda search: 100)).typical_ms is None
    trend = trend_of(searches(lambda search: 1 / search.number**0.5)[:40])
    assert (trend.verdict, trend.ratio, trend.curve) == ("early", None, ()) and trend.typical_ms


def test_the_fit_agrees_with_scipys_censored_log_logistic():
    made = searches(spread=0.7, clock=lambda search: 6000)
    times, found = np.array([each.ms for each in made]), np.array([each.found for each in made])
    *_, median = stats.fisk.fit(stats.CensoredData.right_censored(times, ~found), 2, floc=0, scale=5000)
    assert typical_ms([(each.ms, each.found) for each in made]) == pytest.approx(median, rel=0.01)
