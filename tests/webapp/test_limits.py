"""Limits of docs/limits.md that no feature's own tests reach: each at its value, and just past it."""

import pytest

from games import GAMES, start
from rules import BadOptions, Sender
from tests.webapp.devices import Device
from webapp.errors import Refusal
from webapp.rooms.inbox import Inbox
from webapp.rooms.webgame import Input


def test_the_ninth_camera_is_refused_until_one_is_turned_off(app):
    hosts = [Device(app).host() for _ in range(9)]

    def camera(host, method="POST"):
        return host.http.open(f"/api/rooms/{host.code}/camera", method=method, json={})

    assert [camera(host).status_code for host in hosts] == [200] * 8 + [503]
    camera(hosts[0], "DELETE")
    assert camera(hosts[8]).status_code == 200


def test_forty_actions_may_wait_in_a_room():
    inbox, action = Inbox({}), Input("pause", None, {}, Sender.HOST)
    for at in range(40):
        inbox.add(action, at)
    with pytest.raises(Refusal, match="Too much is happening"):
        inbox.add(action, 40)


def test_a_room_remembers_its_last_500_replies():
    inbox = Inbox({f"request {number}": {"number": number} for number in range(501)})
    assert inbox.reply_to("request 0") is None
    assert inbox.reply_to("request 1").result() == {"number": 1}


def deck_of(cards):
    return [{"id": number, "colour": "green", "zone": 1} for number in range(1, cards + 1)]


@pytest.mark.parametrize(
    ("game", "option", "most", "too_much"),
    [("zoom-in", "deck", deck_of(2000), deck_of(2001)), ("zoomies", "pace_ms", 20_000, 20_001)],
    ids=["cards", "pace"],
)
def test_options_at_and_past_their_limit(game, option, most, too_much):
    options = GAMES[game].sample_options(2)
    assert start(game, options | {option: most}, seed=1).outcome is None
    with pytest.raises(BadOptions, match=option):
        start(game, options | {option: too_much}, seed=1)
