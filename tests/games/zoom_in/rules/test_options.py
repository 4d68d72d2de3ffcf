from collections import Counter

import pytest

from games import GAMES, start
from rules import BadOptions
from tests.games.zoom_in.rules.table import Table, stacked

STANDARD = GAMES["zoom-in"].sample_options(2)
GREEN = {"id": 1, "colour": "green", "zone": 1}


def test_the_standard_deck_has_the_published_cards():
    deck = start("zoom-in", STANDARD, 0).state.deck
    assert Counter(card.yellow or card.colour for card in deck) == {
        "green": 55,
        "blue": 35,
        "purple": 21,
        "+2": 3,
        "+3": 2,
        "-1/30": 2,
        "-1/45": 2,
    }


def test_a_pack_may_choose_its_own_yellows():
    deck = [{"id": n, "colour": "yellow", "zone": 1, "yellow": "+3"} for n in range(9)]
    assert {card.yellow for card in Table(deck=deck).session.state.deck} == {"+3"}


def test_the_seed_shuffles_the_deck():
    first, again, other = (start("zoom-in", STANDARD, seed).state.deck for seed in [1, 1, 2])
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(
            ({"base_seconds": bad}, "base_seconds")
            for bad in [0, 61, -1, 7.5, "15", True, [15], [15, 0], [61, 5]]
        ),
        *(({"players": bad}, "players") for bad in [0, 31, "2", True, None]),
        *(({"teams": bad}, "team") for bad in [[0, 0], [0, 2], [0], 1, 0, "yes"]),
        ({"teams": True, "players": 1}, "needs a player"),
        ({"timed": False}, "Speed Race"),
        ({"mode": "fast"}, "mode"),
        ({"starter": 2}, "starter"),
        ({"youngest": -1}, "youngest"),
        ({"target": 0}, "target"),
        ({"hints": "no"}, "hints"),
        ({"base_secnods": 20}, "unknown field 'base_secnods'"),
        ({"deck": None}, "deck is missing"),
        ({"deck": []}, "no card that scores"),
        ({"deck": stacked("-1/30 -1/45")}, "no card that scores"),
        ({"deck": stacked("+2"), "mode": "speed-race"}, "no card that scores"),
        ({"deck": [GREEN, GREEN]}, "card 2 .* id 1"),
        ({"deck": [7]}, "card 1 .* object"),
        ({"deck": [GREEN | {"colour": "red"}]}, "colour"),
        ({"deck": [GREEN | {"zone": 0}]}, "zone"),
        ({"deck": [GREEN | {"id": [1]}]}, "id"),
        ({"deck": [GREEN | {"yellow": "+2"}]}, "green card"),
        ({"deck": [GREEN | {"colour": "yellow", "yellow": "+9"}]}, "yellow"),
        ({"deck": [GREEN | {"id": n} for n in range(2001)]}, "limit is 2000"),
    ],
)
def test_bad_options_are_refused_by_name(options, cause):
    with pytest.raises(BadOptions, match=cause):
        Table(**options)
