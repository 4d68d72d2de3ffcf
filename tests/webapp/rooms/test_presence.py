"""A game waits for its only screen when that is cut off."""

import pytest

from rules import Record, Session
from tests.games.practice.web.trainee import Trainee
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.rooms.streams import MOST_UNANSWERED, Stream


class Line:
    """A page's stream, with its probes sent by hand."""

    def __init__(self, device, pass_time):
        self.room, self.pass_time = device.room, pass_time
        self.stream = Stream(self.room.setup.host)
        self.room.connect(self.stream)

    def live(self, seconds):
        for _ in range(seconds):
            self.pass_time(1)
            self.room.record_echo(self.stream.device, self.stream.probe(self.room))
        return self

    def silent(self, seconds=MOST_UNANSWERED + 1):
        for _ in range(seconds):
            self.pass_time(1)
            self.stream.probe(self.room)


@pytest.fixture
def ana(app, app_pack, pass_time, daily_boards_made):
    return Trainee(app, app_pack, pass_time)


def stands(device):
    session = device.room.session
    assert Session.replay(session.game, Record.loads(session.record.dumps())) == session
    view = device.snapshot["view"]
    return view["paused"], view["now"]


@pytest.mark.parametrize("mode", ["daily", "sprint", "survival", "round"])
def test_a_round_gets_back_the_time_since_its_screen_was_heard(ana, pass_time, mode):
    line = Line(ana.begin(mode), pass_time).live(3)
    table = ana.table
    line.silent()
    pass_time(3600)
    assert (stands(ana), ana.table, ana.rows()) == ((True, 3000), table, [])


def test_the_daily_board_is_still_a_first_try_though_its_last_card_ran_out_unseen(ana, pass_time):
    ana.begin("daily")
    for _ in range(9):
        ana.find()
    line = Line(ana, pass_time).live(44)
    pass_time(5)
    assert ana.room.phase == "over"
    line.silent()
    assert (stands(ana), ana.snapshot["redo"], ana.bests("daily")) == ((True, 62_000), None, {})
    ana.act("resume")
    ana.find(0.5)
    assert ana.bests("daily") == {"New cards": 62_500}
    assert ana.history("found") == [("1",)] * 10


def test_what_bots_did_meanwhile_is_taken_back(app, pass_time):
    host = Device(app).host(mode="speed-race")
    host.command("add_bot", strength="hard")
    host.command("start")
    host.act("turn")
    line = Line(host, pass_time).live(1)
    table = host.table
    pass_time(30)
    assert host.table["sides"][1]["score"]
    line.silent()
    assert (stands(host), host.table) == ((True, 1000), table)


def test_an_answer_that_did_arrive_is_kept(ana, pass_time):
    line = Line(ana.begin("sprint"), pass_time).live(1)
    line.silent(2)
    ana.find(1)
    line.silent(2)
    assert (stands(ana), len(ana.rows())) == ((True, 4000), 1)


def test_an_end_that_the_screen_has_seen_stands(ana, pass_time):
    line = Line(ana.begin("sprint"), pass_time).live(1)
    pass_time(200)
    line.live(1).silent()
    assert ana.room.phase == "over"


@pytest.mark.parametrize("how", ["closes", "comes back"])
def test_a_stream_that_breaks_pauses_the_round(ana, pass_time, how):
    line = Line(ana.begin("daily"), pass_time).live(2)
    line.silent(2)
    if how == "closes":
        line.room.disconnect(line.stream)
    else:
        Line(ana, pass_time)
    assert stands(ana) == (True, 2000)


def test_a_round_that_has_not_begun_needs_no_pause(ana, pass_time):
    Line(ana.open("daily"), pass_time).live(1).silent()
    assert not stands(ana)[0]


def test_a_short_gap_does_not_pause(ana, pass_time):
    line = Line(ana.begin("daily"), pass_time)
    for _ in range(3):
        line.live(1).silent(MOST_UNANSWERED - 1)
    assert not stands(ana)[0]


def test_a_program_that_never_answers_probes_plays_on(ana, pass_time):
    line = Line(ana.begin("daily"), pass_time)
    line.silent(10)
    line.room.disconnect(line.stream)
    assert not stands(ana)[0]


def test_a_game_on_several_devices_does_not_wait_for_one(app, pass_time):
    host = Device(app).host()
    Device(app, GUEST_ADDRESS).join(host, "Ben")
    host.command("start")
    Line(host, pass_time).live(1).silent(10)
    assert not stands(host)[0]
