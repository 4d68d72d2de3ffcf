import pytest

from tests.webapp.devices import GUEST_ADDRESS, NOWHERE, Device, place_of
from webapp.rooms import limits
from webapp.rooms.setup import FACES


@pytest.fixture
def ana(app):
    return Device(app).host(opening=False)


@pytest.fixture
def ben(app, ana):
    return Device(app, GUEST_ADDRESS).join(ana, "Ben")


def names(device):
    return [seat["name"] for seat in device.snapshot["seats"]]


def test_each_device_knows_its_own_seats_and_no_device_id(ana, ben):
    ana.command("join")
    assert (ana.snapshot["mine"], ben.snapshot["mine"]) == ([0, 2], [1])
    assert (ana.snapshot["host"], ben.snapshot["host"]) == (True, False)
    assert ana.room.setup.host not in str(ben.snapshot)


@pytest.mark.parametrize("name", ["<b>Zoë</b>", "=1+1", "'); DROP TABLE rooms;--", "李雷", "🦊"])
def test_a_name_is_kept_as_typed(app, ana, name):
    Device(app).join(ana, name)
    assert names(ana) == ["Ana", name]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "empty"),
        (" \u200b\n", "empty"),
        (7, "empty"),
        ("\ud800", "empty"),
        ("x" * 25, "24"),
        (" ANA ", "already"),
    ],
)
def test_a_name_that_will_not_do_is_refused(ana, name, cause):
    reply = ana.command("join", name=name)
    assert reply.status_code == 400
    assert cause in reply.json["error"]
    assert names(ana) == ["Ana"]


@pytest.mark.parametrize(
    ("command", "details"),
    [
        ("start", {}),
        ("stop", {}),
        ("lobby", {}),
        ("add_bot", {"strength": "easy"}),
        ("settings", {"settings": {"seconds": 60}}),
        ("remove", {"seat": 0}),
        ("seat", {"seat": 0, "name": "Mine"}),
        ("seat", {"seat": 1, "settings": {"seconds": 60}}),
        ("hand_over", {"seat": 0, "to": "free"}),
        ("hand_over", {"seat": 1, "to": "own"}),
        ("claim", {"seat": 0}),
        ("take_over", {}),
    ],
)
def test_only_the_host_manages_the_room(ana, ben, command, details):
    before = ana.snapshot
    assert ben.command(command, **details).status_code == 403
    assert ben.http.delete(f"/api/rooms/{ben.code}").status_code == 403
    assert ana.snapshot == before


def test_a_seat_acts_only_as_itself_and_nobody_gives_their_own_verdict(ana, ben, app_pack):
    ana.command("start")
    assert ben.act("turn", 0).status_code == 403
    assert ana.act("turn", 1).status_code == 403
    assert ben.act("turn", 1).json["code"] == "not-your-turn"
    ana.act("turn", 0)
    card = ana.table["card"]
    assert ben.act("point", 1, place_of(app_pack, card)).json["code"] == "not-your-turn"
    for device, kind, seat in [
        (ben, "pause", None),
        (ben, "pause", 1),
        (ben, "undo", 1),
        (ana, "tick", None),
    ]:
        assert device.act(kind, seat).status_code == 403
    for seat in (0, None):
        assert ana.act("found", seat, {"card": card["id"]}).status_code == 403
    assert ana.act("point", None, NOWHERE).status_code == 400
    assert [action.kind for action in ana.room.session.log] == ["turn"]


def test_a_full_room_and_a_started_one_turn_newcomers_away(app, ana):
    for _ in range(29):
        ana.command("add_bot", strength="easy")
    assert "full" in ana.command("join").json["error"]
    ana.command("remove", seat=5)
    ana.command("start")
    assert "has started" in ana.command("join").json["error"]


def test_a_dead_phones_seat_passes_to_a_new_one(app, ana, ben):
    ana.command("start")
    ana.command("hand_over", seat=1, to="free")
    spare = Device(app, GUEST_ADDRESS)
    spare.code = ana.code
    spare.command("claim", seat=1)
    assert (spare.snapshot["mine"], ben.snapshot["mine"]) == ([1], [])


@pytest.mark.parametrize("stops", [["host"], ["free"], ["easy"], ["host", "hard", "free"]])
def test_a_seat_goes_back_to_its_own_device(ana, ben, stops):
    ana.command("start")
    for to in stops:
        ana.command("hand_over", seat=1, to=to)
    assert ben.snapshot["mine"] == []
    assert ben.snapshot["seats"][1].items() >= {"was_here": True, "can_go_back": True}.items()
    ben.command("join_next", name="Benny")
    ana.command("hand_over", seat=1, to="own")
    assert (ben.snapshot["mine"], ben.snapshot["waiting"]) == ([1], [])
    back = {"bot": None, "was_here": False, "can_go_back": False, "moves": len(stops) + 1}
    assert ben.snapshot["seats"][1].items() >= back.items()


def test_a_bot_has_no_device_to_go_back_to(ana):
    ana.command("add_bot", strength="easy")
    assert not ana.snapshot["seats"][1]["can_go_back"]
    assert "no device" in ana.command("hand_over", seat=1, to="own").json["error"]


def test_the_computer_takes_back_a_room_whose_cookie_it_lost(app, ana, ben):
    ana.command("start")
    ana.http.delete_cookie("zoomin_device")
    assert f"/r/{ana.code}" in ana.http.get("/").text
    assert ana.code not in Device(app, GUEST_ADDRESS).http.get("/").text
    assert (ana.snapshot["host"], ana.snapshot["mine"]) == (False, [])
    ana.command("take_over")
    assert (ana.snapshot["host"], ana.snapshot["mine"], ben.snapshot["mine"]) == (True, [0], [1])
    assert ana.act("turn", 0).json["accepted"]


def test_a_host_who_is_still_there_keeps_their_seat(app):
    phone, computer = Device(app, GUEST_ADDRESS).host(start=True), Device(app)
    assert phone.code not in computer.http.get("/").text
    computer.code = phone.code
    with phone.http.get(f"/api/rooms/{phone.code}/events"):
        computer.command("take_over")
    assert (computer.snapshot["host"], phone.snapshot["host"], phone.snapshot["mine"]) == (True, False, [0])


def test_a_person_in_a_bots_seat_can_have_a_face_of_their_own(ana):
    ana.command("add_bot", strength="easy")
    ana.command("hand_over", seat=1, to="host")
    ana.command("seat", seat=1, next_face=True)
    assert [seat["art"] for seat in ana.snapshot["seats"]] == list(FACES[:2])


def test_a_bot_that_takes_over_starts_from_that_moment(ana, ben, pass_time):
    ana.command("start")
    pass_time(600)
    ana.command("hand_over", seat=0, to="hard")
    assert [(action.kind, action.at) for action in ana.room.session.log] == [("turn", 600_000)]


def test_a_rematch_keeps_the_seats_and_deals_afresh(ana, ben):
    ana.command("start")
    first = ana.room.session.seed
    assert ana.command("start").status_code == 409
    ana.command("stop")
    assert ana.act("turn", 0).json["accepted"] is False
    ana.command("start")
    assert (ben.snapshot["phase"], ben.snapshot["round"], ben.snapshot["mine"]) == ("playing", 2, [1])
    assert ana.room.session.seed != first


def test_past_the_limit_a_room_is_refused_until_others_fall_idle(app, ana, pass_time, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS", 2)
    Device(app).host()
    refused = ana.http.post("/api/rooms", json={"game": "zoom-in"})
    assert (refused.status_code, "zoomin is full" in refused.json["error"]) == (503, True)
    pass_time(60)
    Device(app).host()
    assert names(ana) == ["Ana"]


@pytest.mark.parametrize(
    ("body", "status"), [("[]", 400), ("{", 400), ("[" * 50_000, 400), (" " * 70_000, 413)], ids=range(4)
)
def test_a_body_that_is_no_small_object_is_refused(ana, body, status):
    reply = ana.http.post(f"/api/rooms/{ana.code}/actions", data=body, content_type="application/json")
    assert (reply.status_code, bool(reply.json["error"])) == (status, True)
