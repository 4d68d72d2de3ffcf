"""Practice with a card that has several places, and with a deck that runs out."""

from dataclasses import replace

import pytest

from games.zoom_in.web.game import circle_around
from webapp.services import services


@pytest.fixture
def places(app_pack):
    return tuple(card.places[0] for card in app_pack.cards[:3])


@pytest.fixture
def pennies(app, app_pack, places):
    """A board whose only card lies in three places."""
    return services(app).library.add(replace(app_pack, cards=(replace(app_pack.cards[0], places=places),)))


def tap(trainee, place):
    return trainee.act("point", 0, {"x": place.x, "y": place.y}).json["events"][0]


def test_copies_are_counted_off_and_only_those_found_are_shown(ana, pennies, places):
    ana.begin("sprint", pack=pennies)
    assert (ana.table["search"]["copies"], ana.snapshot["extra"]["counted"]) == (3, [])
    taps = [tap(ana, places[index]) for index in (2, 2, 0)]
    assert [(each["count"], each["again"]) for each in taps] == [(1, False), (1, True), (2, False)]
    assert ana.snapshot["extra"]["counted"] == [circle_around(places[2]), circle_around(places[0])]
    assert tap(ana, places[1])["type"] == "found"
    assert ana.history("found", "misses") == [("1", "0")]


def test_giving_up_shows_the_copies_that_were_left(ana, pennies, places):
    tap(ana.begin("untimed", pack=pennies), places[1])
    ana.act("give_up", 0)
    assert ana.snapshot["extra"]["places"] == [circle_around(places[0]), circle_around(places[2])]


def test_one_copy_will_do_in_the_zone_drill(ana, pennies, places):
    assert tap(ana.begin("zones", pack=pennies), places[2])["type"] == "found"


@pytest.mark.parametrize("mode", ["sprint", "survival", "zones", "untimed"])
def test_no_round_repeats_a_card_to_fill_itself(ana, app, app_pack, mode):
    cards = app_pack.cards[:4]
    ana.begin(mode, pack=services(app).library.add(replace(app_pack, cards=cards)))
    assert sorted(ana.finish()) == sorted(card.id for card in cards)
