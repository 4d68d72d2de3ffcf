from statistics import median

from games import start
from rules import Strength
from tests.games.zoom_in.rules.table import Table, stacked


def first_points(card, strength):
    """What a bot does first about one card, over many seeds."""
    options = {"players": 1, "deck": stacked(card), "mode": "speed-race", "timed": False}
    for seed in range(200):
        session = start("zoom-in", options, seed)
        session, _ = session.apply(session.next_bot_action({0: strength}))
        yield session.next_bot_action({0: strength})


def test_bots_are_slower_on_harder_cards():
    green, blue, purple = (
        median(point.at for point in first_points(card, Strength.MEDIUM)) for card in ["g1", "b1", "p1"]
    )
    assert green < blue < purple


def test_stronger_bots_are_quicker_and_wrong_less_often_but_all_are_sometimes_wrong():
    easy, medium, hard = (list(first_points("g1", strength)) for strength in Strength)
    times = [median(point.at for point in points) for points in (hard, medium, easy)]
    wrong = [sum(point.kind == "miss" for point in points) for points in (hard, medium, easy)]
    assert times[0] < times[1] < times[2]
    assert 0 < wrong[0] < wrong[1] < wrong[2] < 100


def test_a_rivals_wrong_point_does_not_restart_a_bots_search():
    table = Table(mode="speed-race", timed=False).turn()
    plan = table.session.next_bot_action({1: Strength.EASY})
    assert table.act("miss", 0, after=0.5).session.next_bot_action({1: Strength.EASY}) == plan


def test_a_bot_waits_for_its_turn():
    assert Table().session.next_bot_action({1: Strength.HARD}) is None
    assert Table().turn().session.next_bot_action({1: Strength.HARD}) is None
