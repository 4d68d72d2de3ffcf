import doctest
import importlib
import pkgutil
from collections import Counter

import pytest

import games
import rules
from rules import Chance, Race, Seating
from rules.errors import NotNow, NotYourTurn, TooLate


def test_every_docstring_example_runs():
    found = (
        *pkgutil.walk_packages(rules.__path__, "rules."),
        *pkgutil.walk_packages(games.__path__, "games."),
    )
    names = [module.name for module in found if "rules" in module.name.split(".")]
    names += ["common.fields", "boards.grid"]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_chance_is_the_same_in_every_python():
    assert Chance(7).below(1000) == (427, Chance(7, 1))
    assert Chance(7).shuffled(range(8))[0] == (0, 2, 5, 6, 1, 4, 7, 3)


def test_every_order_of_a_shuffle_is_as_likely():
    counts = Counter(Chance(seed).shuffled("abc")[0] for seed in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


def test_turn_order_can_skip_sides():
    seating = Seating.alone(4)
    assert [seating.after(3), seating.after(3, {0, 1}), seating.after(1, {0, 2, 3})] == [0, 2, 1]


def test_a_race_admits_its_entrants_from_when_it_opens_until_it_closes():
    race = Race().next([0, 1], opens=500)
    assert race.admit(0, 500) == 0
    with pytest.raises(NotNow):
        race.admit(0, 499)
    with pytest.raises(NotYourTurn):
        race.without(0).admit(0, 500)
    with pytest.raises(TooLate):
        race.closed().admit(1, 500)
