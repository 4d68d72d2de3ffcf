import pytest
from flask import Blueprint

from games.app import create_app
from tests.webapp.devices import GUEST_ADDRESS, Device
from webapp.guards import owner_only
from webapp.plugins import Link, Plugin
from webapp.rooms import limits
from webapp.services import services

ROOM = {"game": "zoom-in", "seats": ["Ana"]}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1", 200),
        ("[::1]:8000", 200),
        ("192.0.2.1:8000", 200),
        ("zoomin.example", 403),
        ("localhost.example:8000", 403),
        ("127.0.0.1.example", 403),
    ],
)
def test_only_our_own_host_names_are_answered(app, host, status):
    assert app.test_client().get("/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_websites_cannot_post(app, headers, status):
    assert app.test_client().post("/api/rooms", json=ROOM, headers=headers).status_code == status


@pytest.mark.parametrize(("kind", "status"), [("document", 200), ("image", 403), ("iframe", 403)])
def test_other_websites_may_link_but_not_embed(app, kind, status):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind}
    assert app.test_client().get("/", headers=headers).status_code == status


def test_guests_neither_see_nor_reach_the_owners_pages(tmp_path, _shared_compilation):
    blueprint = Blueprint("private", __name__)
    blueprint.get("/private")(owner_only(lambda: "history"))
    plugin = Plugin([blueprint], links=[Link("Private", "/private", "1F512", owner_only=True)])
    app = create_app(tmp_path, plugins=[plugin])
    owner, guest = Device(app).http, Device(app, GUEST_ADDRESS).http
    assert owner.get("/private").text == "history"
    assert "/private" in owner.get("/").text
    assert guest.get("/private", headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403
    assert "/private" not in guest.get("/").text
    services(app).close()


def test_guessing_codes_is_slowed_but_members_play_on(app, pass_time):
    host = Device(app).host()
    member, guesser = Device(app, GUEST_ADDRESS).join(host, "Ben"), Device(app, GUEST_ADDRESS).http
    for _ in range(limits.WRONG_CODES_A_MINUTE):
        assert guesser.get("/join?code=AAAAA").status_code == 404
    for path in (f"/join?code={host.code}", f"/r/{host.code}", f"/api/rooms/{host.code}/events", "/r/AAAAA"):
        assert guesser.get(path).status_code == 429
    assert member.snapshot["mine"] == [1]
    assert Device(app, "192.0.2.8").http.get(f"/r/{host.code}").status_code == 200
    pass_time(61)
    assert guesser.get(f"/join?code= {host.code.lower()} ").location == f"/r/{host.code}"


def test_one_guest_cannot_take_every_room(app):
    guest = Device(app, GUEST_ADDRESS).http
    statuses = [
        guest.post("/api/rooms", json=ROOM).status_code for _ in range(limits.GUEST_ROOMS_A_MINUTE + 1)
    ]
    assert statuses == [200] * limits.GUEST_ROOMS_A_MINUTE + [429]
