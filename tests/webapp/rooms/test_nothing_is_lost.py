"""Held answers, undo and redo, latecomers, and cards that leave the library in mid-game."""

import random
from contextlib import closing
from dataclasses import replace

import pytest

from games import start
from games.app import create_app
from games.zoom_in.rules import GAME
from rules import Action, Record, Session, Strength
from rules.session import BOT_COOLDOWN
from rules.simulation import step
from tests.webapp.devices import GUEST_ADDRESS, NOWHERE, Device, place_of
from webapp.packs.in_play import copy_board
from webapp.services import services


def scores(device):
    return [side["score"] for side in device.table["sides"]]


def hold(device, point, seat=0):
    return device.act("hold", seat, {"kind": "point", "data": point}).json


@pytest.fixture
def race(app):
    """Three at one screen, a guest and a fierce bot, in a Speed Race whose card has just been turned."""
    host = Device(app).host(["Ana", "Ben", "Cy"], mode="speed-race", seconds=3)
    guest = Device(app, GUEST_ADDRESS).join(host, "Di")
    host.command("add_bot", strength="hard")
    host.command("start")
    host.act("turn")
    return host, guest


def test_an_answer_holds_the_race_until_it_is_named(race, app_pack, pass_time):
    host, guest = race
    card = host.table["card"]
    pass_time(0.5)
    assert hold(host, place_of(app_pack, card))["accepted"]
    pass_time(120)
    assert guest.snapshot["asking"] == [0, 1, 2]
    assert '"x"' not in str(guest.snapshot).replace("'", '"')
    assert not guest.act("name", 3).json["accepted"]
    found = next(event for event in host.act("name", 1).json["events"] if event["type"] == "found")
    assert (found["seat"], found["took_ms"], "place" in found) == (1, 500, True)
    assert scores(host) == [0, card["points"], 0, 0, 0]
    assert not host.act("name", 2).json["accepted"]


def test_a_held_answer_outlasts_a_restart(race, app, app_pack, app_clock, zoomin_home):
    host, _ = race
    card = host.table["card"]
    hold(host, place_of(app_pack, card))
    services(app).close()
    with closing(services(again := create_app(zoomin_home, clock=app_clock))):
        returned = Device(again)
        returned.code = host.code
        returned.http.set_cookie("zoomin_device", host.http.get_cookie("zoomin_device").value)
        assert returned.act("name", 2).json["accepted"]
        assert scores(returned)[2] == card["points"]


def test_a_wrong_answer_locks_out_its_maker_and_a_released_one_nobody(race):
    host, _ = race
    hold(host, NOWHERE)
    assert [event["type"] for event in host.act("release", 0).json["events"]] == ["resumed"]
    hold(host, NOWHERE)
    host.act("name", 0)
    hold(host, NOWHERE)
    assert host.snapshot["asking"] == [1, 2]


def test_only_an_answer_can_be_held(race):
    host, guest = race
    assert guest.act("hold", 3, {"kind": "give_up"}).status_code == 400
    assert host.act("pause", data={"holding": {"seats": 5}}).json["accepted"]
    assert host.snapshot["asking"] == []


def test_undo_says_all_that_it_takes_back_and_redo_brings_it_back(app, app_pack, pass_time):
    host = Device(app).host(["Ana", "Ben"], start=True, opening=False)
    host.act("turn")
    host.act("point", 0, place_of(app_pack, host.table["card"]))
    for _ in range(3):
        pass_time(100)
        host.act("turn")
    words, table = "Ana\u2019s find, and the 3 time-outs since", host.table
    assert (host.snapshot["undo"], host.snapshot["redo"]) == (words, None)
    host.act("undo")
    assert (host.snapshot["undo"], host.snapshot["redo"], scores(host)) == (None, words, [0, 0])
    pass_time(100)
    host.act("redo")
    assert (host.table, host.snapshot["undo"], host.snapshot["view"]["paused"]) == (table, words, True)
    assert not host.act("redo").json["accepted"]
    session = host.room.session
    assert Session.replay(GAME, Record.loads(session.record.dumps())) == session


def test_redo_puts_back_what_undo_took_from_a_profile(app, app_pack):
    ana = Device(app).host(start=True)
    ana.act("turn", 0)
    for _ in range(2):
        ana.act("point", 0, place_of(app_pack, ana.table["card"]))
    counts = []
    for kind in ("pause", "undo", "undo", "redo", "redo", "undo"):
        assert ana.act(kind).json["accepted"]
        counts.append(services(app).db.read("SELECT count(*) FROM attempts")[0][0])
    assert counts == [2, 1, 0, 1, 2, 1]


def test_a_bot_does_not_repeat_at_once_what_was_undone():
    session = start("zoom-in", GAME.sample_options(2), 3)
    while not session.undo_points:
        session = step(session, [Strength.HARD] * 2)
    seat = session.undo_points[-1].action.seat
    for kind in ("undo", "resume"):
        session, _ = session.apply(Action(kind, session.at))
    assert session.next_bot_action({seat: Strength.HARD}).at == session.at + BOT_COOLDOWN


def test_a_bot_waits_for_its_human_team_mate_to_turn_the_card(app, pass_time):
    host = Device(app).host(["Ana"], teams=True, opening=False)
    for _ in range(2):
        host.command("add_bot", strength="easy")
    host.command("start")
    pass_time(60)
    assert (host.table["phase"], host.table["turn"], host.table["turners"]) == ("ready", 0, [0, 2])
    host.act("turn", 0)
    host.act("give_up", 0)
    pass_time(2.1)
    assert host.table["searchers"] == [1]


@pytest.mark.parametrize("way_on", ["start", "lobby"])
def test_a_latecomer_has_a_seat_in_the_next_game(app, way_on):
    host, late = Device(app).host(start=True), Device(app, GUEST_ADDRESS)
    late.code = host.code
    assert "already called" in late.command("join_next", name="ana").json["error"]
    for _ in range(2):
        assert late.command("join_next", name="Ben").status_code == 200
    assert (late.snapshot["mine"], late.snapshot["waiting"]) == ([], [{"name": "Ben", "here": True}])
    host.command("stop")
    host.command(way_on)
    assert (late.snapshot["mine"], late.snapshot["waiting"]) == ([1], [])


def test_a_booking_is_seen_by_all_and_cancelled_by_its_maker_or_the_host(app):
    host = Device(app).host(start=True)
    ben, cy = (Device(app, GUEST_ADDRESS) for _ in range(2))
    for late, name in ((ben, "Ben"), (cy, "Cy")):
        late.code = host.code
        late.command("join_next", name=name)
    assert [each["name"] for each in host.snapshot["waiting"]] == ["Ben", "Cy"]
    assert ben.command("cancel_booking", name="Cy").status_code == 403
    assert ben.command("cancel_booking", name="Ben").status_code == 200
    assert "not waiting" in ben.command("cancel_booking", name="Ben").json["error"]
    host.command("cancel_booking", name="Cy")
    for command in ("stop", "start"):
        host.command(command)
    assert len(host.snapshot["seats"]) == 1


def test_a_card_that_the_board_of_an_older_game_lacks_leaves_the_game(app, app_pack):
    host = Device(app).host(["Ana", "Ben"], start=True, opening=False)
    host.act("turn")
    host.act("pause")
    gone = {host.table["card"]["id"], host.room.session.state.deck.cards[0].id}
    kept = tuple(card for card in app_pack.cards if card.id not in gone)
    services(app).library.replace(host.snapshot["settings"]["pack"], replace(app_pack, cards=kept))
    host.room.run_once(None, lambda: copy_board(host.room))  # As at the first start after an upgrade.
    host.act("resume")
    assert {card.id for card in host.room.session.state.unwon} == {card.id for card in kept}
    assert (host.table["searchers"], scores(host)) == ([0], [0, 0])


@pytest.mark.parametrize("variant", [{}, {"mode": "speed-race"}])
def test_a_game_stays_sound_and_ends_whichever_cards_are_dropped(variant):
    for seed in range(30):
        rng, options = random.Random(seed), GAME.sample_options(2) | variant
        session = start("zoom-in", options | {"deck": options["deck"][-16:], "target": 100}, seed)
        cards = len(session.state.deck)
        while not session.outcome:
            if rng.random() < 0.3:
                card = rng.choice(session.state.unwon[-4:])
                session, _ = session.apply(Action("drop", session.at, data={"card": card.id}))
            else:
                session = step(session, [Strength.EASY] * 2)
            assert not list(GAME.faults(session.state))
            assert len(list(GAME.inventory(session.state))) == cards


def test_no_message_shows_the_id_of_a_deleted_board(app):
    host = Device(app).host()
    pack_id = host.snapshot["settings"]["pack"]
    library = services(app).library
    other = library.add(library.get(pack_id))
    library.delete(pack_id)
    for reply in (
        host.command("start"),
        host.command("settings", settings={"pack": pack_id}),
        host.http.get(f"/api/packs/{pack_id}"),
    ):
        assert pack_id not in reply.json["error"] and other not in reply.json["error"]
