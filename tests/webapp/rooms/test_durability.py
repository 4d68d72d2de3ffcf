import json
import time
from contextlib import contextmanager

import pytest

from games.app import create_app
from tests.webapp.devices import NOWHERE, Device, place_of
from tests.webapp.fixtures import FakeClock
from webapp.clock import AwakeClock
from webapp.rooms.limits import MAX_STREAMS_PER_DEVICE
from webapp.services import services


@pytest.fixture
def ana(app):
    device = Device(app).host(start=True, lock_out=False)
    device.act("turn", 0)
    return device


@pytest.fixture
def restarted(zoomin_home, app_clock):
    """The same browser at a second app, which knows only what the first had saved: as after a kill."""
    apps = []

    def restart(device):
        apps.append(create_app(zoomin_home, clock=app_clock))
        again = Device(apps[-1])
        again.code = device.code
        again.http.set_cookie("zoomin_device", device.http.get_cookie("zoomin_device").value)
        return again

    yield restart
    for app in apps:
        services(app).close()


def stream_of(device):
    reply = device.http.get(f"/api/rooms/{device.code}/events")
    messages = (chunk.decode().split("\n") for chunk in reply.response)
    return reply, ((name[7:], json.loads(data[6:])) for name, data, *_ in messages if name != "event: probe")


def test_after_a_crash_the_game_is_where_it_was_and_paused(ana, app_pack, pass_time, restarted):
    pass_time(4)
    ana.act("point", 0, place_of(app_pack, ana.table["card"]))
    before = ana.snapshot
    again = restarted(ana)
    view = again.snapshot["view"]
    assert (view["paused"], view["now"], view["table"]) == (True, 4000, before["view"]["table"])
    assert (again.snapshot["mine"], again.snapshot["host"]) == ([0], True)
    assert again.act("resume").json["accepted"]


def test_a_clean_stop_keeps_the_time_that_was_left(app, ana, pass_time, restarted):
    pass_time(6)
    services(app).rooms.close()
    pass_time(3600)
    assert restarted(ana).snapshot["view"]["now"] == 6000


def test_a_request_sent_twice_counts_once_even_across_a_crash(ana, restarted):
    first = ana.act("point", 0, NOWHERE, id="tap-1").json
    assert ana.act("point", 0, NOWHERE, id="tap-1").json == first
    again = restarted(ana)
    assert again.act("point", 0, NOWHERE, id="tap-1").json == first
    assert again.table["seats"][0]["misses"] == 1


def test_commands_and_new_rooms_count_once_too(app):
    ana, ben = Device(app).host(), Device(app)
    for _ in range(2):
        ana.command("add_bot", strength="easy", id="same")
    ben.code = ana.code
    ben.command("join", name="Ben", id="same")
    assert len(ana.snapshot["seats"]) == 3
    codes = [ana.http.post("/api/rooms", json={"game": "zoom-in", "id": key}).json["code"] for key in "aab"]
    assert codes[0] == codes[1] != codes[2]


@contextmanager
def full_disk(app):
    """SQLite may add no page to the file, and every action needs some."""
    with services(app).db.write() as sql:
        sql.execute("CREATE TABLE ballast (bytes)")
        sql.execute(
            "CREATE TRIGGER grows AFTER INSERT ON room_actions "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
        )
        sql.execute("PRAGMA max_page_count = 1")
    yield
    with services(app).db.write() as sql:
        sql.execute("PRAGMA max_page_count = 100000")


def test_what_cannot_be_saved_does_not_happen_and_may_be_sent_again(app, ana, restarted):
    with full_disk(app):
        reply = ana.act("point", 0, NOWHERE, id="tap")
        assert (reply.status_code, "disk is full" in reply.json["error"]) == (507, True)
        assert ana.table["seats"][0]["misses"] == 0
    assert ana.act("point", 0, NOWHERE, id="tap").json["accepted"]
    assert restarted(ana).table["seats"][0]["misses"] == 1


def test_a_turn_that_runs_out_on_a_full_disk_is_given_back_paused(app, ana, pass_time, caplog):
    before = ana.table
    with full_disk(app):
        pass_time(600)
        assert "disk is full" in ana.snapshot["error"]
    view = ana.snapshot["view"]
    assert (view["paused"], view["now"], view["table"]) == (True, 0, before)
    assert not any(record.exc_info for record in caplog.records)


class TestWithTheRealKindOfClock:
    @pytest.fixture
    def hardware(self):
        return FakeClock()

    @pytest.fixture
    def app_clock(self, hardware):
        return AwakeClock(hardware)

    @pytest.mark.parametrize("first", ["the clocks", "a request"])
    def test_a_sleep_in_mid_turn_costs_no_time_and_pauses(self, app, ana, hardware, first):
        before = ana.table
        hardware.seconds += 3
        services(app).rooms.advance()
        hardware.seconds += 8 * 3600
        if first == "a request":
            assert ana.snapshot["view"]["now"] == 3000
        services(app).rooms.advance()
        deadline = time.monotonic() + 30  # The rooms' own thread may be the one that has noticed.
        while not ana.snapshot["view"]["paused"] and time.monotonic() < deadline:
            time.sleep(0.01)
        view = ana.snapshot["view"]
        assert (view["paused"], view["now"], view["table"]) == (True, 3000, before)

    @pytest.mark.parametrize("days", [-4000, 4000])
    def test_setting_the_date_neither_moves_a_game_nor_deletes_it(
        self, app, ana, restarted, monkeypatch, days
    ):
        before, wrong = ana.table, time.time() + days * 24 * 3600
        monkeypatch.setattr(time, "time", lambda: wrong)
        services(app).rooms.advance()
        assert (ana.snapshot["view"]["paused"], ana.table) == (False, before)
        assert restarted(ana).table == before


def test_old_rooms_are_forgotten_but_never_the_latest(app, ana, monkeypatch):
    later, store = Device(app).host(), services(app).rooms.store
    with services(app).db.write() as sql:
        sql.execute("UPDATE rooms SET touched = (code = ?)", (later.code,))
    monkeypatch.setattr("webapp.rooms.store.ALWAYS_KEPT", 1)
    store.forget_old()
    assert (store.exists(ana.code), store.exists(later.code)) == (False, True)


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE rooms SET setup = substr(setup, 2)",
        "UPDATE rooms SET record = '{}'",
        "UPDATE room_actions SET action = '['",
    ],
)
def test_a_room_with_a_garbled_row_says_so_and_harms_no_page(app, ana, restarted, spoil):
    with services(app).db.write() as sql:
        sql.execute(spoil)
    again = restarted(ana)
    assert "cannot be resumed" in again.snapshot["error"]
    assert again.http.get("/").status_code == 200


def test_listeners_hear_every_step_and_a_broken_one_stops_nothing(app, ana, pass_time):
    heard = []
    services(app).rooms.listen(lambda room, step: 1 / 0)
    services(app).rooms.listen(
        lambda room, step: heard.append((step.cause and step.cause.kind, step.events[-1]["type"]))
    )
    ana.act("point", 0, NOWHERE)
    pass_time(60)
    assert heard == [("point", "missed"), (None, "turn_ended")]


def test_a_stream_starts_with_the_room_then_brings_events_and_the_end(ana):
    _, messages = stream_of(ana)
    assert next(messages)[1]["view"]["table"] == ana.table
    ana.act("point", 0, NOWHERE)
    assert [event["type"] for event in next(messages)[1]["events"]] == ["missed"]
    ana.room.notify({"type": "camera"})
    assert next(messages) == ("notice", {"type": "camera"})
    ana.http.delete(f"/api/rooms/{ana.code}")
    assert list(messages) == [("end", {"reason": "The host has closed this room."})]
    assert ana.http.get(f"/api/rooms/{ana.code}").status_code == 404


def test_a_seat_is_online_while_a_page_is_open_and_old_tabs_give_way(ana):
    streams = [stream_of(ana) for _ in range(MAX_STREAMS_PER_DEVICE + 1)]
    assert list(streams[0][1])[-1] == ("end", {"reason": "This game is open in another tab."})
    assert ana.snapshot["seats"][0]["online"]
    for reply, _ in streams:
        reply.close()
    assert not ana.snapshot["seats"][0]["online"]
