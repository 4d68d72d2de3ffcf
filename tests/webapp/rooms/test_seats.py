import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.webapp.devices import GUEST_ADDRESS, NOWHERE, Device, place_of
from webapp.rooms import limits
from webapp.rooms.commands import COMMANDS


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
        ("claim", {"seat": 0}),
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


WORDS = st.sampled_from([*COMMANDS, "point", "turn", "hint", "undo", "name_starter", "easy", "zoom-in"])
KEYS = st.sampled_from(
    "command kind seat seats data settings name id at race to x y reach card game seconds pack".split()  # noqa: SIM905
)
VALUES = st.recursive(
    WORDS
    | st.none()
    | st.booleans()
    | st.integers(-1, 2)
    | st.just(10**400)
    | st.floats()
    | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(word=WORDS, body=st.dictionaries(KEYS, VALUES, max_size=4))
def test_no_request_however_odd_is_a_server_error(app, ana, word, body):
    room = f"/api/rooms/{ana.code}"
    for path, base in [
        (f"{room}/commands", {"command": word, "seat": 0}),
        (f"{room}/actions", {"kind": word, "seat": 0}),
        ("/api/rooms", {"game": "zoom-in"}),
    ]:
        reply = ana.http.post(path, json=base | body)
        assert reply.status_code == 200 or (reply.status_code != 500 and reply.json["error"])


@pytest.mark.parametrize(
    ("body", "status"), [("[]", 400), ("{", 400), ("[" * 50_000, 400), (" " * 70_000, 413)], ids=range(4)
)
def test_a_body_that_is_no_small_object_is_refused(ana, body, status):
    reply = ana.http.post(f"/api/rooms/{ana.code}/actions", data=body, content_type="application/json")
    assert (reply.status_code, bool(reply.json["error"])) == (status, True)
