"""The rules of the board game, one by one."""

import json

import pytest

from games import start
from games.zoob.rules.board import FINISH_SPACE, NEIGHBOURS
from games.zoob.rules.cards import CARDS
from games.zoob.rules.invention import invention
from rules import IllegalAction, Strength
from rules.simulation import step
from tests.games.zoob.rules.table import Table

DOG = CARDS["dog"]
BESIDE_FINISH = NEIGHBOURS[FINISH_SPACE][0]


def refused(table, message, kind, seat, /, **data):
    before = table.session
    with pytest.raises(IllegalAction, match=message):
        table.act(kind, seat, **data)
    assert table.session is before


def reach(table, seat):
    return {way["space"] for way in table.view(seat)["reach"]}


def test_a_turn_is_roll_then_move_and_nothing_else():
    table = Table()
    refused(table, "not your turn", "roll", 1)
    refused(table, "Roll the die first", "move", 0, to=1)
    (rolled,) = table.act("roll", 0)
    refused(table, "Move your pawn first", "roll", 0)
    refused(table, "does not reach", "move", 0, to=table.state.players[0].space)
    way = table.view(0)["reach"][0]
    assert table.act("move", 0, to=way["space"])[0]["route"] == way["route"]
    assert len(way["route"]) == rolled["roll"]


def test_a_colour_gives_one_of_its_pieces_even_if_it_is_not_needed():
    table = Table().arrange(0, card="house")
    table.land(0, "arch")
    refused(table, "cannot take a green peg", "take", 0, kind="peg")
    refused(table, "from the box", "take", 0, kind="arch", friend=1)
    table.act("take", 0, kind="arch")
    assert (table.hand(0), table.view(None)["box"]["arch"], table.state.active) == (("arch",), 6, 1)


def test_a_piece_may_be_left():
    table = Table()
    table.land(0, "peg")
    table.act("end_turn", 0)
    assert (table.hand(0), table.state.active) == ((), 1)


def test_an_empty_box_gives_nothing():
    table = Table().arrange(1, hand=["ring"] * 7)
    assert table.land(0, "ring")[-1]["type"] == "rested"
    assert (table.hand(0), table.state.active) == ((), 1)
    table.land(0, "free")
    refused(table, "cannot take a yellow ring", "take", 0, kind="ring")
    table.act("take", 0, kind="bar")
    assert table.hand(0) == ("bar",)


def test_taking_from_any_friend():
    table = Table().arrange(1, hand=["peg"]).arrange(2, hand=["ring", "bar"])
    table.land(0, "take")
    refused(table, "has no green peg", "take", 0, kind="peg", friend=2)
    refused(table, "cannot take from that player", "take", 0, kind="peg", friend=0)
    refused(table, "not a SWAP", "swap", 0, kind="peg", friend=1, give="peg")
    table.act("take", 0, kind="bar", friend=2)
    assert (table.hand(0), table.hand(2)) == (("bar",), ("ring",))


def test_a_start_takes_only_from_its_own_player():
    table = Table().arrange(0, hand=["bar"]).arrange(1, hand=["peg"]).arrange(2, hand=["ring"])
    for own_or_unplayed in (0, 3):
        assert table.land(0, "start", own_or_unplayed)[-1]["type"] == "rested"
    table.land(0, "start", 2)
    refused(table, "cannot take from that player", "take", 0, kind="peg", friend=1)
    table.act("take", 0, kind="ring", friend=2)
    assert table.hand(0) == ("ring", "bar")


def test_swapping():
    table = Table().arrange(0, hand=["bar"]).arrange(1, hand=["peg", "ring"])
    table.land(0, "swap")
    refused(table, "for swapping", "take", 0, kind="peg", friend=1)
    refused(table, "no yellow ring to give", "swap", 0, kind="peg", friend=1, give="ring")
    table.act("swap", 0, kind="peg", friend=1, give="bar")
    assert (table.hand(0), table.hand(1)) == (("peg",), ("ring", "bar"))


@pytest.mark.parametrize("holder", [0, 1])
def test_a_swap_needs_a_piece_on_both_sides(holder):
    assert Table().arrange(holder, hand=["peg"]).land(0, "swap")[-1]["type"] == "rested"


@pytest.mark.parametrize("refuge", ["zoob", "finish"])
@pytest.mark.parametrize("threat", ["take", "swap"])
def test_nobody_takes_from_or_swaps_with_a_safe_player(refuge, threat):
    table = Table().arrange(0, hand=["bar"]).arrange(2, hand=["ring"])
    table.arrange(1, hand=["peg"], space=table.space(refuge))
    assert table.land(0, "start", 1)[-1]["type"] == "rested"
    table.land(0, threat)
    refused(
        table, "safe space", threat, 0, kind="peg", friend=1, **({"give": "bar"} if threat == "swap" else {})
    )


def test_finish_needs_an_exact_roll_only_while_a_piece_is_lacking():
    table = Table().arrange(0, card="dog", hand=DOG.pieces, space=BESIDE_FINISH).rolled(0, 3)
    assert FINISH_SPACE in reach(table, 0)
    assert reach(table, 1) == reach(table, None) == reach(table, 0) - {FINISH_SPACE}
    table.arrange(0, hand=DOG.pieces[1:])
    refused(table, "does not reach", "move", 0, to=FINISH_SPACE)
    assert any(FINISH_SPACE in way["route"] for way in table.view(0)["reach"])
    assert table.arrange(0, hand=DOG.pieces).act("move", 0, to=FINISH_SPACE)[0]["route"] == [FINISH_SPACE]


def test_at_finish_without_the_pieces_a_player_moves_on():
    table = Table(2)
    table.land(0, "finish")
    refused(table, "Building starts at FINISH", "built", 0, build={"pieces": [], "joints": []})
    table.land(1, "zoob")
    table.act("roll", 0)
    assert reach(table, 0) and FINISH_SPACE not in reach(table, 0)


def test_spares_go_back_in_the_box():
    table = Table().arrange(0, card="dog", hand=[*DOG.pieces, "bar", "peg"])
    assert table.land(0, "finish")[-1]["spares"] == ["peg", "bar"]
    assert (table.hand(0), len(table.state.box)) == (DOG.pieces, 37 - len(DOG.pieces))


def test_the_others_play_on_and_a_later_builder_may_win():
    table = Table().start_building(0, "dog")
    table.land(2, "zoob")
    assert table.state.active == 1
    table.start_building(1, "car").land(2, "zoob")
    assert table.state.active == 2
    table.start_building(2, "ant")
    refused(table, "not your turn", "roll", 0)
    table.act("misbuilt", 0, wrong=[1], missing=[2])
    assert table.view(0)["secret"]["differences"] == {"wrong": [1], "missing": [2]}
    table.act("built", 1, build=CARDS["car"].creation.to_json())
    assert table.session.outcome.winners == (1,)


def test_a_wild_build_needs_a_name_and_is_shown_to_all():
    table = Table().start_building(0, "wild-1")
    build = invention(CARDS["wild-1"].pieces).to_json()
    refused(table, "needs a name", "built", 0, build=build | {"name": "  "})
    table.act("built", 0, build=build | {"name": "Moon buggy"})
    assert table.view(2)["seats"][0]["shown"]["build"] == build | {"name": "Moon buggy"}


def test_with_real_pieces_another_player_confirms():
    table = Table(real_pieces=True).start_building(0, "dog")
    refused(table, "with real pieces", "built", 0, build=DOG.creation.to_json())
    refused(table, "not said", "confirm", 1, builder=0)
    assert table.view(1)["seats"][0]["shown"] is None
    table.act("done", 0)
    assert table.view(1)["seats"][0]["shown"]["card"]["name"] == "Dog"
    refused(table, "Another player must", "confirm", 0, builder=0)
    table.act("confirm", 2, builder=0, right=False)
    assert table.session.outcome is None
    table.act("done", 0)
    table.act("confirm", 1, builder=0)
    assert table.session.outcome.winners == (0,)


def test_on_the_screen_nobody_wins_by_saying_so():
    refused(Table().start_building(0, "dog"), "on the screen", "done", 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_view_depends_on_another_seats_card(players):
    """Whoever holds whichever other card, a seat is told exactly the same, until the winner shows theirs."""
    table = Table(players)
    table.session = start("zoob", {"players": players}, players)
    dealt = {player.card.id for player in table.state.players}
    unused = next(card for card in CARDS if card not in dealt)
    while not table.session.outcome:
        real = table.session
        for watcher in (None, len(real.log) % players):
            told = json.dumps(table.view(watcher))
            for other in set(range(players)) - {watcher}:
                table.arrange(other, card=unused)
            assert json.dumps(table.view(watcher)) == told
            table.session = real
        table.session = step(real, [Strength.EASY] * players)
    assert [bool(seat["shown"]) for seat in table.view(None)["seats"]].count(True) == 1


def plan(table, seat=0):
    return table.session.next_bot_action({seat: Strength.MEDIUM})


def test_a_bot_goes_for_what_it_needs_and_takes_it_from_the_leader():
    table = Table().arrange(0, card="dog", hand=DOG.pieces[:-1])
    table.arrange(0, space=table.space("start", 0)).rolled(0, 1)
    assert table.state.spaces[plan(table).data["to"]].kind == "bar"
    table.arrange(1, hand=["bar"]).arrange(2, hand=["peg", "ring", "bar"]).land(0, "take")
    assert plan(table).data == {"kind": "bar", "friend": 2}


def test_a_bot_swaps_a_spare_and_takes_minutes_to_build():
    table = Table().arrange(0, card="house", hand=["peg", "arch"]).arrange(1, hand=["bar"])
    table.land(0, "swap")
    assert plan(table).data == {"kind": "bar", "friend": 1, "give": "arch"}
    table.start_building(0, "house")
    assert plan(table).kind == "built" and 60_000 < plan(table).at - table.session.at < 480_000
