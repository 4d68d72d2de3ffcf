import pytest

from rules.errors import NotNow, NotYourTurn, TooLate
from tests.games.zoom_in.rules.table import Table

PENALTIES = [("-1/30", 30), ("-1/45", 45)]


@pytest.mark.parametrize("yellow", ["+2", "+3", "-1/30", "-1/45"])
def test_a_yellow_is_the_only_answer_while_it_is_up_and_never_joins_the_series(yellow):
    table = Table(f"g1 {yellow} g2").waste_turns(1).turn()
    assert table["answerable"] == [yellow]
    with pytest.raises(TooLate):
        table.find(1, "g1")
    assert table.run_out().series == ["g1"]


@pytest.mark.parametrize("yellow", ["+2", "-1/30", "-1/45"])
def test_only_plus_three_is_open_to_the_others(yellow):
    with pytest.raises(NotYourTurn):
        Table(f"{yellow} g1").turn().find(1, yellow)


def test_plus_two_adds_to_what_is_left_and_the_turn_goes_on_after_a_find():
    table = Table("g1 +2 g2").turn().find(0, "g1", after=10)
    assert table.left == 20
    table.find(0, "+2", after=3)
    assert (table.scores, table.card, table.left) == ([3, 0], "g2", 17)


def test_plus_two_may_pass_sixty_seconds():
    assert Table("+2 g1", base_seconds=60).turn().left == 75


def test_an_unfound_plus_two_goes_to_the_bottom_and_ends_the_turn():
    table = Table("+2 g1").waste_turns(1)
    assert (table.deck, table.scores, table["turners"]) == (["g1", "+2"], [0, 0], [1])


def test_a_wrong_point_does_not_lose_a_yellow():
    table = Table("+2 g1").turn().act("miss", 0)
    assert table.find(0, "+2", after=1).scores == [2, 0]


@pytest.mark.parametrize("finder", [0, 1, 2])
def test_plus_three_goes_to_the_first_finder_and_play_passes_on_from_its_turner(finder):
    table = Table("g1 +3 g2", players=3, base_seconds=40).turn().find(0, "g1", after=1)
    assert table.left == 15
    table.find(finder, "+3", after=14)
    assert table.scores[finder] == 3 + (finder == 0)
    assert (table["phase"], table["turners"]) == ("ready", [1])


def test_an_unfound_plus_three_goes_to_the_bottom_and_ends_the_turn():
    table = Table("+3 g1", base_seconds=60).turn().wait(15)
    assert (table.deck, table["turners"]) == (["g1", "+3"], [1])


def test_plus_three_can_win_the_game_out_of_turn():
    assert Table("+3 g1", target=3).turn().find(1, "+3").winners == (1,)


def test_nobody_can_give_up_a_race_for_the_others():
    with pytest.raises(NotNow):
        Table("+3 g1").turn().act("give_up", 0)


@pytest.mark.parametrize(("yellow", "seconds"), PENALTIES)
def test_a_penalty_card_runs_its_own_clock_and_a_find_restores_the_turns(yellow, seconds):
    table = Table(f"g1 {yellow} g2 g3").turn().find(0, "g1", after=11)
    assert (table.left, table["held_ms"]) == (seconds, 4000)
    table.find(0, yellow, after=seconds - 1)
    assert (table.scores, table.card, table.left, table.deck) == ([1, 0], "g2", 4, ["g3", yellow])
    assert table["held_ms"] is None


def test_yellows_in_a_row_keep_the_turns_time():
    table = Table("-1/30 -1/45 +2 g1").turn().find(0, "-1/30", "-1/45", after=20)
    assert table.left == 30


def test_with_fresh_clocks_a_yellow_starts_from_the_base_time():
    table = Table("g1 +2 -1/30 g2", fresh_clock=True).turn()
    assert [table.find(0, card, after=10).left for card in ["g1", "+2", "-1/30"]] == [30, 30, 15]


@pytest.mark.parametrize(("yellow", "seconds"), PENALTIES)
def test_an_unfound_penalty_card_costs_a_green_and_ends_the_turn(yellow, seconds):
    table = Table(f"g1 g2 b1 {yellow} g3").turn().find(0, "g1", "g2", "b1").wait(seconds)
    assert (table.scores, table.deck, table["turners"]) == ([3, 0], ["g3", "g2", yellow], [1])
    assert table.event("point_lost")["returned"] == "g2"


def test_with_no_green_the_yellow_is_kept_and_counts_minus_one():
    table = Table("b1 -1/30 -1/45 g1").turn().find(0, "b1").run_out().waste_turns(1)
    assert (table.scores, table.deck) == ([1, -1], ["g1"])
    assert table.event("not_found")["to"] == "kept"


def test_giving_up_a_penalty_card_still_costs_the_point():
    assert Table("-1/30 g1").turn().act("give_up", 0).scores == [-1, 0]


def test_a_deck_of_only_penalty_cards_counts_as_empty():
    assert Table("g1 -1/30").turn().find(0, "g1").winners == (0,)
    table = Table("g1 -1/30").waste_turns(1).turn()
    assert table["answerable"] == ["g1"]
