"""The standard game: the opening race, turns, the series, lock-outs, hints and the end."""

import pytest

from rules import Action, IllegalAction, Sender
from rules.errors import BadAction, GameOver, LockedOut, NotAllowed, NotNow, NotYourTurn, TooLate
from tests.games.zoom_in.rules.table import Table


def test_the_youngest_turns_the_opening_card_and_everyone_searches_with_no_clock():
    table = Table(players=3, starter=None, youngest=2)
    with pytest.raises(NotYourTurn):
        table.act("turn", 0)
    table.act("turn", 2).wait(3600)
    assert (table.card, table["searchers"], table["clock"]) == ("g1", [0, 1, 2], None)


@pytest.mark.parametrize("first", ["g0", "p0", "+2", "+3", "-1/30", "-1/45"])
def test_the_opening_finder_starts_and_the_card_of_any_colour_goes_to_the_bottom_unscored(first):
    table = Table(f"{first} g1 g2", players=3, starter=None).turn()
    assert table["clock"] is None
    table.find(1, first, after=100)
    assert (table["active"], table.scores, table.deck) == (1, [0, 0, 0], ["g1", "g2", first])
    assert table.event("found")["points"] == 0


def test_only_the_first_finder_wins_a_race():
    table = Table(starter=None).turn().find(1, "g1")
    with pytest.raises(TooLate):
        table.find(0, "g1")


def test_the_table_may_skip_the_opening_card():
    table = Table("g1 g2 g3", starter=None).turn().act("miss", 1).act("skip")
    assert (table.card, table.deck, table["opening"]) == ("g2", ["g3", "g1"], True)
    assert table.find(1, "g2")["active"] == 1


@pytest.mark.parametrize("turned", [False, True])
def test_the_table_may_name_a_starter(turned):
    table = Table("g1 g2", players=3, starter=None)
    if turned:
        table.turn()
    table.session, _ = table.session.apply(Action("name_starter", 0, None, {"seat": 2}), Sender.HOST)
    assert (table["turners"], table["opening"], table.card) == ([2], False, None)
    assert table.deck == (["g2", "g1"] if turned else ["g1", "g2"])
    with pytest.raises(NotNow):
        table.session.apply(Action("name_starter", 0, None, {"seat": 1}))


def test_a_card_with_a_clock_cannot_be_skipped():
    with pytest.raises(NotNow):
        Table().turn().act("skip")


def test_the_clock_starts_when_the_card_is_turned():
    table = Table().wait(100)
    assert table.session.next_deadline() is None
    assert table.turn().left == 15


def test_each_player_may_have_a_base_time():
    table = Table(base_seconds=[1, 60]).turn()
    assert table.left == 1
    assert table.run_out().turn().left == 60


def test_others_may_neither_turn_nor_answer():
    table = Table()
    with pytest.raises(NotYourTurn):
        table.act("turn", 1)
    table.turn()
    assert table.seen_by(1)["answerable"] == []
    for kind, data in [("found", {"card": "g1"}), ("miss", {}), ("hint", {}), ("give_up", {})]:
        with pytest.raises(NotYourTurn):
            table.act(kind, 1, **data)


def test_no_second_card_can_be_turned():
    with pytest.raises(NotNow):
        Table().turn().act("turn", 0)


@pytest.mark.parametrize("by", [Sender.PLAYER, Sender.HOST, Sender.PLAYER | Sender.HOST])
def test_only_the_referee_says_that_a_card_was_found(by):
    with pytest.raises(NotAllowed):
        Table().turn().session.apply(Action("found", 0, 0, {"card": "g1"}), by)


def test_a_find_scores_by_colour_and_turns_the_next_card_on_the_same_clock():
    table = Table("g1 b1 p1 g2").turn()
    totals = [table.find(0, card, after=2).scores[0] for card in ["g1", "b1", "p1"]]
    assert (totals, table.card, table.left) == ([1, 3, 6], "g2", 9)
    assert table.event("found")["took_ms"] == 2000


def test_house_option_gives_a_fresh_clock_for_each_card():
    table = Table(fresh_clock=True).waste_turns(1).turn()
    assert table.find(1, "g2", after=10).left == 15
    assert table.find(1, "g1", after=10).left == 15


def test_an_answer_just_before_the_deadline_counts_and_one_at_it_is_late():
    assert Table().turn().find(0, "g1", after=14.999).scores == [1, 0]
    with pytest.raises(TooLate):
        Table().turn().find(0, "g1", after=15)


def test_the_unfound_card_joins_the_series_and_play_passes_clockwise():
    table = Table(players=3, starter=1)
    order = [table.waste_turns(1)["active"] for _ in range(3)]
    assert (order, table.series, table.card) == ([2, 0, 1], ["g1", "g2", "g3"], None)


def test_giving_up_is_as_if_time_ran_out():
    table = Table().turn().act("give_up", 0, after=1)
    assert (table.series, table["active"], table.event("turn_ended")["why"]) == (["g1"], 1, "gave-up")


def test_the_new_card_and_every_series_card_can_be_answered():
    table = Table().waste_turns(2).turn()
    assert table.seen_by(0)["answerable"] == ["g3", "g1", "g2"]
    with pytest.raises(TooLate):
        table.find(0, "g4")
    with pytest.raises(BadAction, match="no card 'nope'"):
        table.find(0, "nope")


def test_winning_a_series_card_turns_nothing_while_a_new_card_is_face_up():
    table = Table().waste_turns(2).turn().find(0, "g2")
    assert (table.card, table.series, table.deck[0], table.scores) == ("g3", ["g1"], "g4", [1, 0])


def test_a_full_series_opens_the_turn_with_no_new_card_and_stays_at_four():
    table = Table().waste_turns(6).turn()
    assert (table.card, table.series, table.left) == (None, ["g1", "g2", "g3", "g4"], 15)


def test_winning_from_a_full_series_turns_a_card_now():
    table = Table().waste_turns(4).turn().find(0, "g2")
    assert table.card == "g5"
    assert table.run_out().series == ["g1", "g3", "g4", "g5"]


def test_a_wrong_point_costs_no_card_and_locks_out_for_one_second_doubling():
    table = Table(base_seconds=60).turn().find(0, "g1")
    for seconds in [1, 2, 4, 8]:
        assert table.act("miss", 0).event("missed")["locked_ms"] == seconds * 1000
        with pytest.raises(LockedOut):
            table.find(0, "g2", after=seconds - 0.001)
        with pytest.raises(LockedOut):
            table.act("miss", 0, after=seconds - 0.001)
        table.wait(seconds)
    assert (table.scores, table["seats"][0]["misses"]) == ([1, 0], 4)


def test_the_doubling_starts_again_on_other_cards():
    table = Table().turn().act("miss", 0).act("miss", 0, after=1).find(0, "g1", after=2)
    assert table.act("miss", 0).event("missed")["locked_ms"] == 1000


def test_the_doubling_goes_on_next_turn_if_the_cards_are_the_same_but_the_lock_does_not():
    table = Table(players=1).waste_turns(4).turn().act("miss", 0, after=14.5).run_out().turn()
    assert table.act("miss", 0).event("missed")["locked_ms"] == 2000


def test_house_option_has_no_lock_out():
    table = Table(lock_out=False).turn().act("miss", 0).act("miss", 0)
    assert table.find(0, "g1").scores == [1, 0]


def test_a_hint_shows_the_zone_and_is_recorded():
    table = Table().waste_turns(1).turn().act("hint", 1)
    assert (table.event("hinted")["card"], table.event("hinted")["zone"]) == ("g2", 2)
    assert table["card"]["hinted"] and not table["series"][0]["hinted"]
    with pytest.raises(NotNow):
        table.act("hint", 1, card="g2")
    assert table.act("hint", 1, card="g1")["seats"][1]["hints"] == 2
    assert table.find(1, "g2").event("found")["hinted"]


def test_the_table_may_forbid_hints():
    with pytest.raises(NotNow, match="without hints"):
        Table(hints=False).turn().act("hint", 0)


@pytest.mark.parametrize(("last", "total"), [("g1", 15), ("p9", 17)])
def test_fifteen_points_or_more_wins_at_once(last, total):
    table = Table(f"p1 p2 p3 p4 b1 {last} g2").turn().find(0, "p1", "p2", "p3", "p4", "b1")
    assert table.winners is None
    table.find(0, last)
    assert table.event("game_over") == {"type": "game_over", "at": 0, "winners": [0], "scores": [total, 0]}
    assert (table["phase"], table.session.next_deadline()) == ("over", None)
    with pytest.raises(GameOver):
        table.act("turn", 1)


def test_with_an_empty_deck_the_series_is_played_out_and_the_highest_total_wins():
    table = Table("g1 p1").turn().find(0, "g1").run_out().turn()
    assert (table.card, table.series, table.winners) == (None, ["p1"], None)
    assert table.find(1, "p1").winners == (1,)


def test_ties_in_a_small_pack_share_the_win():
    table = Table("g1 g2", players=3).turn().find(0, "g1").run_out().turn().find(1, "g2")
    assert table.winners == (0, 1)


def test_one_player_plays_by_the_real_rules_with_no_opening_race():
    table = Table("g1 +3 g2", players=1, starter=None).waste_turns(1)
    assert (table.series, table["turners"]) == (["g1"], [0])
    assert table.turn().find(0, "+3")["phase"] == "ready"
    assert table.turn().find(0, "g1", "g2").session.outcome.scores == (5,)


def test_the_summary_lists_each_missed_card_once():
    table = Table("+2 g1").waste_turns(4)
    assert [card["id"] for card in table["missed"]] == ["+2", "g1"]


def test_no_view_shows_the_cards_in_the_deck():
    table = Table("g1 g-secret").turn()
    assert not any("g-secret" in str(table.session.view(seat)) for seat in [None, 0, 1])


@pytest.mark.parametrize(
    "table",
    [
        Table(starter=None),
        Table(starter=None).turn(),
        Table(),
        Table().turn(),
        Table().turn().act("hint", 0),
        Table("+3 g1", hints=False).turn(),
        Table(mode="speed-race", timed=False).turn(),
        Table("g1").turn().find(0, "g1"),
    ],
)
def test_a_view_offers_exactly_the_actions_that_would_be_accepted(table):
    def accepted(seat, kinds, by):
        for kind in kinds:
            data = {"seat": 0} if kind == "name_starter" else {}
            try:
                table.session.apply(Action(kind, 0, seat, data), by)
            except IllegalAction:
                continue
            yield kind

    kinds = list(table.session.game.actions)
    for seat in [0, 1]:
        assert table.seen_by(seat)["can"] == list(accepted(seat, kinds, Sender.PLAYER))
    assert table["host_can"] == list(accepted(None, kinds, Sender.HOST))
