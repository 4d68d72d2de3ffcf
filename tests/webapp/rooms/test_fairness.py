"""Races on a clock that the test moves, so that every delay is exact."""

import pytest

from rules import IllegalAction, Sender
from tests.webapp.devices import Device, place_of
from webapp.rooms.limits import MAX_LAG_MS
from webapp.rooms.webgame import Input

NEAR, FAR = 0, 1


class Race:
    """A Speed Race whose card has just been turned, between a quick connection and a slow one."""

    def __init__(self, app, pack, pass_time, far_trip_ms):
        host = Device(app).host(mode="speed-race")
        Device(app).join(host, "Far")
        host.command("start")
        host.act("turn")
        self.room, self.pass_time = host.room, pass_time
        self.point, self.shown = place_of(pack, host.table["card"]), self.room.now()
        self.host = host
        for seat, trip in ((NEAR, 2), (FAR, far_trip_ms)):
            device = self.room.setup.seats[seat].device
            probe = self.room.send_probe(device)
            pass_time(trip / 1000)
            self.room.record_echo(device, probe)

    def wait_until(self, ms):
        self.pass_time((self.shown + ms - self.room.now()) / 1000)

    def tap(self, seat, *, reaction, arrives):
        self.wait_until(arrives)
        source = self.room.setup.seats[seat].device
        return self.room.submit(Input("point", seat, self.point, at=self.shown + reaction, source=source))

    def winner(self):
        self.pass_time(2)
        found = [seat["found"] for seat in self.host.table["seats"]]
        return found.index(1) if sum(found) == 1 else None


@pytest.fixture
def race(app, app_pack, pass_time):
    return lambda far_trip_ms=200: Race(app, app_pack, pass_time, far_trip_ms)


@pytest.mark.parametrize("trip", [200, 400], ids=["200 ms in all", "200 ms each way"])
@pytest.mark.parametrize("lead", [5, 50, 150])
def test_a_quicker_finger_on_a_slow_connection_wins(race, trip, lead):
    race = race(trip)
    near = race.tap(NEAR, reaction=3000 + lead, arrives=3002 + lead)
    assert not near.done()
    race.tap(FAR, reaction=3000, arrives=3000 + trip)
    assert race.winner() == FAR
    assert isinstance(near.exception(), IllegalAction)


def test_a_slower_finger_on_a_slow_connection_loses(race):
    race = race()
    race.tap(NEAR, reaction=3000, arrives=3002)
    race.tap(FAR, reaction=3005, arrives=3205)
    assert race.winner() == NEAR


def test_a_claim_beyond_the_measured_round_trip_is_not_believed(race):
    race = race()
    race.tap(NEAR, reaction=0, arrives=3100)
    race.tap(FAR, reaction=3000, arrives=3200)
    assert race.winner() == FAR


def test_a_device_that_stalls_its_echoes_gains_no_more_than_the_limit(race):
    race = race(5000)
    race.tap(FAR, reaction=0, arrives=9000)
    assert race.room.session.log[1].at - race.shown == 9000 - MAX_LAG_MS


@pytest.mark.parametrize(("reaction", "winner"), [(14_999, FAR), (15_000, None)])
def test_the_deadline_waits_for_an_answer_that_was_made_in_time(race, reaction, winner):
    race = race()
    race.wait_until(15_100)
    race.tap(FAR, reaction=reaction, arrives=reaction + 200)
    assert race.winner() == winner


def test_a_cameras_answer_is_timed_from_when_the_finger_settled(race):
    race = race(2)
    race.room.expect_delay("camera", 600)
    race.tap(NEAR, reaction=3100, arrives=3102)
    race.wait_until(3400)
    race.room.submit(Input("point", FAR, race.point, Sender.REFEREE, at=race.shown + 3000, source="camera"))
    assert race.winner() == FAR


def test_a_player_with_no_rival_is_answered_at_once(app, app_pack, pass_time):
    ana = Device(app).host(opening=False)
    Device(app).join(ana, "Far")
    ana.command("start")
    far = ana.room.setup.seats[1].device
    probe = ana.room.send_probe(far)
    pass_time(0.4)
    ana.room.record_echo(far, probe)
    ana.act("turn", 0)
    given = Input("point", 0, place_of(app_pack, ana.table["card"]), source=ana.room.setup.host)
    assert ana.room.submit(given).result(timeout=0)["events"][0]["type"] == "found"
