"""Teams and Speed Race."""

import pytest

from rules.errors import LockedOut, NotNow, NotYourTurn, TooLate
from tests.games.zoom_in.rules.table import Table


def test_anyone_on_the_active_team_finds_for_the_team_and_the_other_may_not_answer():
    table = Table(players=4, teams=True).act("turn", 2).find(0, "g1").find(2, "g2")
    assert table.scores == [2, 0]
    with pytest.raises(NotYourTurn):
        table.find(1, "g3")
    assert table.run_out()["turners"] == [1, 3]
    assert table.waste_turns(1)["turners"] == [0, 2]


def test_the_teams_series_holds_six():
    table = Table(players=4, teams=True).waste_turns(8).turn()
    assert (len(table.series), table.card) == (6, None)


def test_the_opening_finders_team_starts():
    table = Table(players=3, teams=[0, 1, 1], starter=None).turn().find(2, "g1")
    assert table["turners"] == [1, 2]


def test_a_team_has_the_longest_base_time_of_its_players():
    table = Table(players=4, teams=True, base_seconds=[10, 20, 30, 5]).turn()
    assert (table.left, table.run_out().turn().left) == (30, 20)


def test_a_lock_out_binds_one_player_and_outlasts_a_team_mates_find():
    table = Table(players=4, teams=True).turn().act("miss", 0).find(2, "g1")
    with pytest.raises(LockedOut):
        table.find(0, "g2", after=0.5)


def test_a_point_aimed_before_a_team_mates_find_is_not_punished_but_still_wins_a_series_card():
    table = Table(players=4, teams=True).waste_turns(2).turn()
    seen = table.session.view(0)["race"]
    table.find(2, "g3")
    with pytest.raises(TooLate):
        table.act("miss", 0, race=seen)
    assert table.act("found", 0, race=seen, card="g1").scores == [2, 0]


def test_plus_three_is_open_to_both_teams():
    assert Table("+3 g1", players=4, teams=True).turn().find(3, "+3").scores == [0, 3]


def test_a_team_loses_a_green_whoever_won_it():
    table = Table("g1 -1/30 g2", players=4, teams=True).turn().find(2, "g1").run_out()
    assert (table.scores, table.deck) == ([0, 0], ["g2", "g1", "-1/30"])


def test_a_team_wins_together():
    outcome = Table(players=4, teams=True, target=1).turn().find(2, "g1").session.outcome
    assert (outcome.winners, outcome.scores) == ((0, 2), (1, 0, 1, 0))


def test_speed_race_has_no_yellows_and_no_opening_race():
    table = Table("+2 g1 -1/30 g2 +3", mode="speed-race", starter=None, youngest=1)
    assert (table.deck, table["opening"], table["turners"]) == (["g1", "g2"], False, [1])


def test_in_speed_race_the_finder_keeps_the_card_and_the_next_player_turns():
    table = Table("b1 g1", players=3, mode="speed-race").turn().find(2, "b1")
    assert (table.scores, table.card, table["turners"]) == ([0, 0, 2], None, [1])


def test_ten_points_win_a_speed_race():
    table = Table("p1 p2 p3 g1 g2", mode="speed-race")
    for card in ["p1", "p2", "p3"]:
        assert table.turn().find(1, card).winners is None
    assert table.turn().find(1, "g1").winners == (1,)


def test_a_timed_speed_race_sends_an_unfound_card_to_the_bottom():
    table = Table("g1 g2", mode="speed-race", base_seconds=[10, 25]).turn()
    with pytest.raises(NotNow):
        table.act("skip")
    assert table.left == 25
    table.run_out()
    assert (table.deck, table.series, table["turners"]) == (["g2", "g1"], [], [1])


def test_an_untimed_speed_race_waits_until_the_table_skips():
    table = Table("g1 g2", mode="speed-race", timed=False).turn().wait(3600)
    assert table.card == "g1"
    table.act("skip")
    assert (table.deck, table["turners"]) == (["g2", "g1"], [1])


def test_speed_race_in_teams():
    table = Table("b1 g1", players=4, mode="speed-race", teams=True).turn().find(3, "b1")
    assert (table.scores, table["turners"]) == ([0, 2], [1, 3])
    assert table.turn().find(0, "g1").winners == (1, 3)
