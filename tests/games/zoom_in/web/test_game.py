import json
import shutil

import pytest

from games.zoom_in.rules import GAME
from games.zoom_in.web.game import deck_of, judge_point
from rules import Sender, Session
from tests.webapp.devices import NOWHERE, Device, place_of
from webapp.resources import Registry
from webapp.rooms.webgame import Input


@pytest.fixture
def ana(app):
    device = Device(app).host(start=True)
    device.act("turn", 0)
    return device


def test_no_place_leaves_the_server_until_it_is_found_or_the_game_ends(ana, app_pack, pass_time):
    missed = ana.table["card"]
    sent = [ana.act("hint", 0).json, ana.snapshot]
    pass_time(60)
    sent += [ana.snapshot, ana.act("turn", 0).json, ana.act("pause").json, ana.snapshot]
    sent.append(ana.http.get(f"/api/packs/{ana.snapshot['settings']['pack']}").json)
    assert not any(key in json.dumps(sent) for key in ('"x"', '"y"', '"corners"', '"seed"'))
    ana.command("stop")
    shown = ana.snapshot["extra"]["missed"][0]
    assert shown["id"] == missed["id"]
    assert shown["places"][0].items() >= place_of(app_pack, missed).items()


@pytest.mark.parametrize(
    ("seats", "mode", "shown"),
    [(["Ana"], "speed-race", True), (["Ana"], "standard", False), (["Ana", "Bo"], "speed-race", False)],
)
def test_a_lost_card_is_shown_at_once_only_alone_and_if_it_has_left_play(app, seats, mode, shown):
    ana = Device(app).host(seats, start=True, mode=mode)
    ana.act("turn", 0)
    lost = {
        "type": "not_found",
        "card": ana.table["card"]["id"],
        "to": "series" if mode == "standard" else "bottom",
    }
    assert bool(ana.room.game.annotate(ana.room, lost, None).get("places")) == shown


def test_the_summary_shows_a_penalty_card_that_was_kept(app, app_pack):
    ana = Device(app).host(start=True)
    deck = deck_of(app_pack)[:3]
    deck[0] |= {"colour": "yellow", "yellow": "-1/30"}
    ana.room.session = Session.start(GAME, {"players": 1, "deck": deck, "shuffle": False}, 0)
    for kind in ("turn", "give_up"):
        ana.act(kind, 0)
    ana.command("stop")
    assert ana.table["sides"][0]["score"] == -1
    assert [card["id"] for card in ana.snapshot["extra"]["missed"]] == [deck[0]["id"]]


def test_a_hint_at_a_shared_screen_goes_to_whoever_is_named_even_if_locked_out(app):
    table = Device(app).host(["Ana", "Ben"], start=True, mode="speed-race")
    table.act("turn", 0)
    table.act("point", 1, NOWHERE)
    table.act("hold", 0, {"kind": "hint"})
    assert table.snapshot.items() >= {"asking": [0, 1], "asking_about": "hint"}.items()
    table.act("name", 1)
    assert [seat["hints"] for seat in table.table["seats"]] == [0, 1]
    assert "already showing" in table.act("hold", 0, {"kind": "hint"}).json["error"]
    assert not table.snapshot["view"]["paused"]


def test_a_pass_is_the_teams(app):
    table = Device(app).host(["Ana", "Ben", "Cy"], start=True, teams=True, opening=False)
    for kind in ("turn", "give_up"):
        table.act(kind, 0)
    assert table.snapshot["undo"] == "Team Suns\u2019 pass"


def test_a_right_tap_wins_the_card_and_shows_everybody_where(ana, app_pack, pass_time):
    card = ana.table["card"]
    pass_time(2.5)
    found = ana.act("point", 0, place_of(app_pack, card)).json["events"][0]
    assert (found["type"], found["card"], found["took_ms"]) == ("found", card["id"], 2500)
    assert found["place"].items() >= place_of(app_pack, card).items()


def test_a_wrong_tap_locks_the_player_out_and_undo_takes_it_back(ana, app_pack):
    assert ana.act("point", 0, NOWHERE).json["events"][0]["point"] == NOWHERE
    right = place_of(app_pack, ana.table["card"])
    assert ana.act("point", 0, right).json["code"] == "locked-out"
    ana.act("undo")
    assert ana.act("point", 0, right).json["code"] == "paused"
    ana.act("resume")
    assert ana.act("point", 0, right).json["accepted"]


@pytest.mark.parametrize(
    ("beside", "reach", "by", "verdict"),
    [
        (0.9, 0, Sender.PLAYER, "found"),
        (1.5, 0, Sender.PLAYER, "miss"),
        (1.5, 1.6, Sender.PLAYER, "found"),
        (2.5, 1000, Sender.PLAYER, "miss"),
        (2.5, 3, Sender.REFEREE, "found"),
    ],
)
def test_a_tap_just_beside_counts_but_a_page_cannot_widen_that_at_will(app_pack, beside, reach, by, verdict):
    card, tolerance = app_pack.cards[0], app_pack.tap_tolerance
    x, y = max(card.places[0].corners)
    point = {"x": x + beside * tolerance, "y": y, "reach": reach * tolerance}
    assert judge_point(app_pack, Input("point", 0, point, by), [card.id]).kind == verdict


@pytest.mark.parametrize("point", [{}, {"x": 1}, {"x": "1", "y": 1}, {"x": float("nan"), "y": 1}])
def test_a_malformed_point_costs_nothing(ana, point):
    assert ana.act("point", 0, point).status_code == 400
    assert ana.table["seats"][0]["misses"] == 0


def test_the_lobbys_choices_reach_the_rules(app):
    chosen = {"teams": True, "hints": False, "lock_out": False, "fresh_clock": True, "target": 7}
    ana = Device(app).host(["Ana", "Ben", "Cy"], seconds=20, opening=False, timed=False, **chosen)
    ana.command("seat", seat=2, settings={"seconds": 45, "team": "0"})
    ana.command("start")
    expected = chosen | {"teams": [1, 0, 0], "base_seconds": [20, 20, 45], "starter": 0, "timed": True}
    assert {key: ana.room.session.options[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seconds": 0}, "from 1 to 60"),
        ({"seconds": 61}, "from 1 to 60"),
        ({"pack": "../other"}, "Board must be one of"),
        ({"teams": "yes"}, "true or false"),
        ({"deck": []}, "no setting 'deck'"),
    ],
)
def test_a_bad_setting_is_named(app, settings, cause):
    assert cause in Device(app).host().command("settings", settings=settings).json["error"]


def test_a_start_that_is_refused_changes_nothing(app):
    ana = Device(app).host(teams=True)
    before = ana.snapshot
    assert "Each team needs" in ana.command("start").json["error"]
    assert ana.snapshot == before


@pytest.mark.parametrize("teams", [False, True])
@pytest.mark.parametrize("mode", ["standard", "speed-race"])
def test_bots_play_every_mode_to_the_end(app, pass_time, mode, teams):
    host = Device(app).host([], mode=mode, teams=teams, target=5)
    for strength in ("easy", "medium", "hard"):
        host.command("add_bot", strength=strength)
    host.command("start")
    pass_time(3600)
    assert host.snapshot["phase"] == "over"
    assert max(host.snapshot["view"]["outcome"]["scores"]) >= 5


def test_a_game_whose_copy_of_the_board_is_lost_says_so(ana, zoomin_home):
    shutil.rmtree(zoomin_home / "boards-in-play")
    assert ana.act("point", 0, NOWHERE).json["accepted"]
    ana.room.cache = Registry()  # As when it comes back from storage.
    assert "has been deleted" in ana.snapshot["problem"]
