import csv
import json

import pytest

from tests.webapp.devices import GUEST_ADDRESS, NOWHERE, Device, place_of
from webapp.rooms.streams import Stream

NAMES = ("Ana", "Ben", "Cy")


@pytest.fixture
def screen(app):
    return Device(app).host([], game="everyone-finds", seconds=10, cards=2, level="all")


@pytest.fixture
def players(app, screen):
    return [Device(app, GUEST_ADDRESS).join(screen, name) for name in NAMES]


@pytest.fixture
def turn(screen, players, pass_time, app_pack):
    """Turns a card, starting the game if need be, and returns the point that answers it."""

    def turn_card():
        if screen.snapshot["phase"] != "playing":
            assert screen.command("start").status_code == 200
        assert screen.act("turn").json["accepted"]
        pass_time(3)
        return place_of(app_pack, screen.table["card"])

    return turn_card


def attempts(device):
    profile = device.http.get("/api/profiles").json["current"]
    text = device.http.get(f"/api/profiles/{profile}/attempts.csv").data.decode("utf-8-sig")
    columns = ("player", "mode", "found", "seconds", "misses")
    return [tuple(row[column] for column in columns) for row in csv.DictReader(text.splitlines())]


def open_page(device, seat, trip_ms=0, pass_time=None):
    """Connect as a page does, and return the list of snapshots that the device is sent from then on."""
    room, sent = device.room, []
    stream = Stream(room.setup.host if seat is None else room.setup.seats[seat].device)
    stream.send = sent.append
    room.connect(stream)
    probe = room.send_probe(stream.device)
    if trip_ms:
        pass_time(trip_ms / 1000)
    room.record_echo(stream.device, probe)
    return sent


def test_the_place_is_told_to_nobody_until_the_last_search_has_ended(screen, players, turn, pass_time):
    screen.command("seat", seat=2, settings={"seconds": 20})
    place = turn()
    replies = [players[0].act("point", 0, place).json, players[1].act("point", 1, NOWHERE).json]
    pass_time(15)
    told = json.dumps([replies, *(device.snapshot for device in (screen, *players))])
    assert '"x"' not in told and '"zone": null' in told
    assert [screen.table[key] for key in ("phase", "found", "searchers")] == ["search", 1, 3]
    pass_time(5)
    for device in (screen, *players):
        assert {key: device.snapshot["extra"]["places"][0][key] for key in "xy"} == place
    assert screen.table["leaders"] == [{"seat": 0, "score": 1000}]


def test_every_attempt_goes_to_its_players_history(screen, players, turn, pass_time):
    place = turn()
    players[1].act("point", 1, NOWHERE)
    pass_time(2)
    for seat in (0, 0, 1):
        players[seat].act("point", seat, place)
    pass_time(8)
    turn()
    pass_time(4)
    screen.act("reveal")
    cut_short = ("everyone", "0", "4.0", "0")
    assert attempts(players[0]) == [("Ana", "everyone", "1", "2.0", "0"), ("Ana", *cut_short)]
    assert attempts(players[1]) == [("Ben", "everyone", "1", "2.0", "1"), ("Ben", *cut_short)]
    assert attempts(players[2]) == [("Cy", "everyone", "0", "10.0", "0"), ("Cy", *cut_short)]


def test_ending_the_game_records_the_searches_under_way_without_the_pause(screen, players, turn, pass_time):
    turn()
    pass_time(3)
    screen.act("pause")
    pass_time(60)
    screen.command("stop")
    assert attempts(players[0]) == [("Ana", "everyone", "0", "3.0", "0")]
    assert screen.snapshot["extra"]["places"]


def test_a_player_whose_page_has_gone_is_not_recorded_as_failing(screen, players, turn, pass_time):
    for seat in (0, 1):
        open_page(screen, seat)
    screen.room.disconnect(screen.room.streams[0])
    turn()
    pass_time(11)
    assert [len(attempts(player)) for player in players] == [0, 1, 1]


def test_a_tablet_that_changes_hands_keeps_the_histories_apart(app, screen, players, turn, pass_time):
    turn()
    pass_time(10)
    screen.host([], game="everyone-finds", seconds=10, level="all")
    players[0].join(screen, "Di")
    turn()
    pass_time(10)
    assert attempts(players[0]) == [("Di", "everyone", "0", "10.0", "0")]


def test_a_rematch_deals_cards_that_the_group_has_not_seen(screen, turn, pass_time, app_pack):
    places = []
    for _ in range(6):
        places.append(tuple(turn().values()))
        pass_time(10)
    assert len(set(places)) == 6


def test_a_tap_is_judged_at_once_and_sent_only_to_its_player_and_the_big_screen(
    screen, players, turn, pass_time
):
    sent = [open_page(screen, seat, 400, pass_time) for seat in (None, 0, 1)]
    screen.command("start")
    screen.act("turn")
    pass_time(3)
    before = [len(each) for each in sent]
    assert players[0].act("point", 0, NOWHERE).json["accepted"]  # The clock stands still meanwhile.
    assert [len(each) - count for each, count in zip(sent, before, strict=True)] == [1, 1, 0]


def test_a_tap_made_in_time_on_a_slow_connection_counts(screen, players, turn, pass_time):
    open_page(screen, 0, 400, pass_time)
    place = turn()
    pass_time(10.2)
    assert players[0].act("point", 0, place, at=screen.snapshot["time"] - 300).json["accepted"]


def test_thirty_devices_fit_and_each_holds_one_seat(app, screen, players):
    assert "each player needs their own" in players[0].command("join", name="Di").json["error"]
    for number in range(27):
        Device(app).join(screen, f"Pupil {number}")
    late = Device(app)
    late.code = screen.code
    assert "takes 30 players" in late.command("join", name="Di").json["error"]
    assert screen.command("hand_over", seat=0, to="host").status_code == 200
    assert screen.command("hand_over", seat=1, to="host").status_code == 409


def test_the_camera_is_not_offered(screen):
    assert screen.http.post(f"/api/rooms/{screen.code}/camera", json={}).status_code == 409
