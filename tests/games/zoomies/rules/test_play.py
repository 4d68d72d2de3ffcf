"""The rules and each ruling."""

import pytest

from games.zoomies.rules.state import GLANCE
from games.zoomies.rules.turn import FLIGHT, TWO_COUNT
from rules import IllegalAction
from tests.games.zoomies.rules.table import Table, card_id, ids


def refused(message):
    return pytest.raises(IllegalAction, match=message)


def test_specials_before_the_first_scene_go_unplayed_to_the_doghouse():
    table = Table("pet vet dog-sock")
    assert (table["anchor"]["id"], table.doghouse, table["deck"]) == (card_id("dog-sock"), ids("vet pet"), 49)


def test_the_flipper_moves_clockwise_after_every_card():
    table = Table("dog-sock cat-ball vet pet bird-box")
    with refused("Somebody else"):
        table.act("flip", 1)
    assert [table.flip()["turn"]["flipper"] for _ in range(4)] == [0, 1, 2, 0]


def test_a_double_tap_or_a_stale_tap_turns_one_card():
    table = Table().flip()
    with refused("a look"):
        table.flip(after=100)
    with refused("changed"):
        table.act("flip", after=5000, race=0)


@pytest.mark.parametrize(("card", "word"), [("dog-ball", "pack"), ("cat-sock", "mine")])
def test_a_match_takes_the_old_anchor(card, word):
    table = Table(f"vet dog-sock {card}").win(1, word)
    assert (table.held(1), table.doghouse) == (ids("dog-sock"), ids("vet"))
    assert table["anchor"]["id"] == card_id(card)


def test_silence_and_an_uncalled_match_send_the_old_anchor_to_the_doghouse():
    table = Table("dog-sock cat-ball cat-box bird-snack").flip().flip().flip()
    assert (table.doghouse, table.scores) == (ids("cat-ball dog-sock"), [0, 0, 0])
    assert table["previous"]["right"] == "pack"


def test_zoomies_takes_the_top_of_the_doghouse_too():
    table = Table("cat-ball dog-sock dog-sock!").flip().win(2, "zoomies")
    assert (table.held(2), table.doghouse) == (ids("cat-ball dog-sock"), [])


@pytest.mark.parametrize(("before", "score"), [("", 1), ("vet", 1), ("pet", 3)])
def test_the_top_card_counts_at_its_own_value(before, score):
    table = Table(f"{before} dog-sock dog-sock!").win(0, "zoomies")
    assert (table.scores[0], table.held(0)) == (score, ids(f"{before} dog-sock"))


@pytest.mark.parametrize("before", ["", "vet"])
def test_the_top_card_is_as_it_lay_when_the_scene_was_turned(before):
    table = Table(f"{before} dog-ball dog-sock dog-sock!").win(0, "pack")
    table.flip().call(0, "pack").call(1, "zoomies")
    assert (table.held(1), table.doghouse) == (ids(f"{before} dog-sock"), ids("dog-ball"))


def test_false_calls_before_the_right_one_cost_and_later_calls_do_not():
    table = Table("dog-sock dog-ball dog-box dog-snack").win(0, "pack").win(2, "pack")
    table.flip().call(0, "mine").call(1, "pack").call(2, "mine", after=130)
    assert table.verdicts == [(0, "false"), (1, "right"), (2, "late")]
    assert table.scores == [0, 1, 1]
    false, right, late = table["turn"]["calls"]
    assert (false["why"], right["took_ms"], late["behind_ms"]) == (
        "The loot differs (box, snack).",
        1400,
        130,
    )


def test_each_player_has_one_call():
    table = Table("dog-sock dog-ball").flip().call(0, "mine")
    with refused("One call"):
        table.call(0, "pack")


def test_a_card_stays_open_until_the_next_flip():
    table = Table("dog-sock dog-ball").flip().call(0, "pack", after=600_000)
    assert table.scores == [1, 0, 0]


def test_the_right_call_is_not_shown_while_the_card_is_open():
    table = Table("dog-sock dog-ball").flip().call(0, "mine")
    assert table["turn"]["right"] is None
    assert table.call(1, "pack")["turn"]["right"] == "pack"


def test_the_penalty_returns_the_newest_scene_and_your_pet_last():
    table = Table("vet dog-sock dog-sock! dog-ball pet cat-box bird-snack cat-roll bird-box")
    table.win(0, "zoomies", "pack", "name")
    for returned in ids("dog-sock! dog-sock vet pet"):
        assert table.flip().call(0, "pack").doghouse[0] == returned
    assert not table["seats"][0]["sits_out_next"]


def test_sitting_out_covers_the_next_scene_only_and_no_special():
    table = Table("dog-sock cat-ball vet cat-box cat-roll").flip().call(0, "pack")
    assert table.flip()["seats"][0]["may_call"]
    with refused("Sitting out"):
        table.flip().call(0, "pack")
    assert table.win(0, "pack").scores[0] == 1


def test_somebody_about_to_sit_out_may_win_your_pet():
    table = Table("dog-sock cat-ball pet cat-box").flip().call(0, "pack").win(0, "name")
    assert (table.scores[0], table.flip()["seats"][0]["may_call"]) == (2, False)


@pytest.mark.parametrize("word", ["pack", "mine", "zoomies", "name"])
def test_any_call_at_the_vet_is_false(word):
    table = Table("dog-sock dog-ball vet").win(0, "pack").flip().call(0, word)
    assert table.verdicts == [(0, "false")]
    table.flip()
    assert (table.doghouse, table["turn"]["anchor"]["id"]) == (ids("vet dog-sock"), card_id("dog-ball"))


def test_the_vet_lasts_for_a_count_of_two():
    table = Table("dog-sock vet").flip()
    with refused("one, two"):
        table.flip(after=FLIGHT + TWO_COUNT - 1)
    with refused("nothing to call"):
        table.call(0, "pack", after=FLIGHT + TWO_COUNT)
    assert table.call(0, "pack", after=FLIGHT + TWO_COUNT - 1).verdicts == [(0, "false")]


def test_your_pet_goes_to_the_first_to_say_its_name_and_the_anchor_stays():
    table = Table("dog-sock pet").flip().call(0, "zoomies").call(1, "name").call(2, "name")
    assert (table.verdicts[0], table.scores) == ((0, "false"), [0, 2, 0])
    assert table["anchor"]["id"] == card_id("dog-sock")


def test_your_pet_unclaimed_goes_to_the_doghouse():
    assert Table("dog-sock pet").flip().flip().doghouse == ids("pet")


def test_the_pet_parent_handicap_needs_three_players():
    table = Table("dog-sock dog-ball pet", owner=1).win(1, "pack").flip()
    with refused("Pet Parent"):
        table.call(1, "name")
    assert Table("dog-sock pet", owner=1, players=2).win(1, "name").scores == [0, 2]


def test_flips_may_come_by_themselves():
    table = Table("dog-sock cat-ball cat-box", pace_ms=4000)
    assert table.wait(GLANCE)["turn"]["card"]["id"] == card_id("cat-ball")
    assert table.wait(FLIGHT + 3999)["deck"] == 50
    assert table.wait(1).call(0, "pack").wait(GLANCE)["deck"] == 48
    with refused("No flip"):
        table.flip(after=2000)


def test_the_table_gives_a_call_to_another_player():
    table = Table("dog-sock dog-ball").win(0, "pack").call(1, "pack").act("overrule", 2, caller=0, to=1)
    assert (table.verdicts, table.scores) == ([(1, "right")], [0, 1, 0])
    assert table["seats"][0]["may_call"]


def test_a_call_that_is_struck_out_costs_nothing_and_wins_nothing():
    table = Table("dog-sock dog-ball dog-box").win(0, "pack").flip().call(0, "mine").call(1, "pack")
    table.call(2, "pack").act("overrule", caller=0).act("overrule", caller=1)
    assert (table.verdicts, table.scores, table.doghouse) == ([(2, "right")], [1, 0, 1], [])


def test_a_call_cannot_be_given_to_somebody_who_could_not_have_made_it():
    table = Table("dog-sock pet", owner=2).flip().call(0, "pack").call(1, "name")
    for to, message in [(0, "already called"), (1, "already called"), (2, "Pet Parent")]:
        with refused(message):
            table.act("overrule", caller=1, to=to)
    with refused("no call"):
        table.act("overrule", caller=2)


def test_a_shout_counts_from_when_it_began():
    table = Table("dog-sock dog-ball").win(0, "pack").act("heard", 1, 500, word="pack", ago=600)
    assert (table.verdicts, table.scores) == ([(1, "right"), (0, "late")], [0, 1, 0])
    assert [(call["took_ms"], call["by_ear"]) for call in table["turn"]["calls"]] == [
        (600, True),
        (700, False),
    ]


def test_a_shout_that_began_before_the_flip_is_not_held_against_the_new_card():
    with refused("nothing to call"):
        Table("dog-sock cat-ball").flip().act("heard", 1, 500, word="pack", ago=501)


def test_a_shout_during_the_count_is_false_though_it_is_reported_after_it():
    table = Table("dog-sock vet").flip().act("heard", 1, FLIGHT + TWO_COUNT + 300, word="mine", ago=301)
    assert table.verdicts == [(1, "false")]
