"""A room with a camera. What the frames show is scripted, but for the one test that reads real ones."""

import pytest

from benchmarks.referee.cases import card_frame
from boards.card_face import draw_card_face
from tests.vision.camera import table
from tests.webapp.devices import GUEST_ADDRESS, NOWHERE, Device
from tests.webapp.referee.scripted import BLANK, EMPTY, NO_BOARD, Camera, jpeg
from vision.camera.watcher import Side
from webapp.referee.camera_sessions import CameraSessions
from webapp.services import services


def test_a_hold_wins_the_card_and_is_timed_from_when_it_settled(refereed):
    camera = refereed()
    began = camera.host.room.session.at
    assert camera.hold(table.centre_of(camera.card))["verdict"] == "right"
    assert camera.host.room.session.at - began == 800


def test_a_finger_that_settled_in_time_counts_though_the_hold_ends_too_late(refereed):
    camera = refereed()
    camera.see(EMPTY, round(camera.left, 1) - 0.9)
    assert camera.hold(table.centre_of(camera.card))["verdict"] == "right"


def test_a_doubtful_point_costs_nothing_and_a_plainly_wrong_one_locks_out(refereed):
    camera = refereed()
    assert camera.hold(table.far_from(camera.card), sure=False)["verdict"] == "unsure"
    assert camera.tally("misses") == [0]
    assert camera.hold(table.far_from(camera.card))["verdict"] == "wrong"
    assert camera.tally("misses") == [1]


def test_a_finger_in_the_air_costs_no_miss_and_wins_when_it_comes_down(refereed):
    camera = refereed()
    x, y = table.centre_of(camera.card)
    call = camera.point((x, y - 120), 3, parallax=(0, 50))
    assert (call["number"], call["verdict"], call["advice"]) == (1, "unsure", "Touch the board.")
    assert camera.point((x, y - 25), 0.5, parallax=(0, 50))["verdict"] == "right"
    assert (camera.tally("found"), camera.tally("misses")) == ([1], [0])


def test_a_finger_that_is_seen_to_touch_beyond_the_card_is_a_miss(refereed):
    camera = refereed()
    x, y = table.centre_of(camera.card)
    assert camera.point((x, y - 120), 0.5, parallax=(0, 50), touches=True)["verdict"] == "wrong"
    assert camera.tally("misses") == [1]


def test_a_near_miss_is_judged_again_after_the_smallest_correction(refereed):
    camera = refereed()
    corners = table.pack().card(camera.card).places[0].corners
    x, y = min(corners)
    assert camera.hold((x - 17, y))["verdict"] == "unsure"
    assert camera.point((x - 10, y), 0.6)["verdict"] == "right"


@pytest.mark.parametrize(
    ("where", "sure"), [(table.far_from, True), (table.far_from, False), (table.centre_of, True)]
)
def test_the_table_overrules_with_the_frame_shown(refereed, where, sure):
    camera = refereed()
    card = camera.card
    call = camera.hold(where(card), sure=sure)
    assert camera.http.get(f"{camera.url}/call.jpg").data == BLANK
    was_right = call["verdict"] == "right"
    assert (
        camera.post("/overrule", call=call["number"], seat=0, card=None if was_right else card).status_code
        == 200
    )
    assert (camera.tally("found"), camera.tally("misses"), camera.paused) == (
        [1 - was_right],
        [was_right],
        False,
    )
    assert camera.post("/overrule", call=call["number"], seat=0).status_code == 409


def test_in_a_race_the_game_waits_for_the_table_to_say_whose_finger_it_was(refereed):
    camera = refereed(("Ana", "Ben"), mode="speed-race")
    assert camera.hold(table.far_from(camera.card))["seat"] is None
    call = camera.hold(table.centre_of(camera.card))
    assert call["asking"]
    camera.see(EMPTY, 20)
    camera.post("/overrule", call=call["number"], seat=1, card=call["card"])
    assert (camera.tally("found"), camera.tally("misses"), camera.paused) == ([0, 1], [0, 0], False)


def test_in_a_race_each_player_may_have_a_side(refereed):
    camera = refereed(("Ana", "Ben"), mode="speed-race")
    camera.post("/choices", places={"0": "left", "1": "right"})
    camera.hold(table.centre_of(camera.card), Side.RIGHT)
    assert camera.tally("found") == [0, 1]


def test_a_team_shares_its_fingers(refereed, app):
    camera = refereed(("Ana", "Ben", "Cy", "Di"), teams=True)
    camera.post("/choices")
    heard = []
    services(app).rooms.listen(lambda room, step: heard.extend(step.events))
    assert camera.hold(table.centre_of(camera.card))["seat"] == 0
    assert camera.host.snapshot["undo"] == "Team Suns\u2019 find"
    assert [event["by_camera"] for event in heard if event["type"] == "found"] == [True]
    camera.tap("point", 2, NOWHERE)
    assert camera.host.snapshot["undo"] == "Cy\u2019s wrong point"


@pytest.mark.parametrize("trouble", ["board lost", "silence", "broken frame", "unplugged"])
def test_the_game_waits_with_its_time_until_the_camera_sees_again(refereed, app, trouble):
    camera = refereed()
    left = camera.left
    if trouble == "board lost":
        camera.see(NO_BOARD, 2)
    elif trouble == "silence":
        camera.pass_time(4.5)
        services(app).parts[CameraSessions].check()
    elif trouble == "broken frame":
        assert "the frame" in camera.send(BLANK[:40]).json["error"].lower()
    else:
        assert camera.post("/problem", problem="Unplugged.").json["problem"] == "Unplugged."
    camera.pass_time(60)
    assert (camera.paused, camera.left) == (True, left)
    assert camera.see(EMPTY)["problem"] is None
    assert (camera.paused, camera.left) == (False, left)


def test_the_camera_does_not_resume_what_the_host_paused(refereed):
    camera = refereed()
    camera.host.room.pause()
    camera.see(NO_BOARD, 2)
    assert camera.hold(table.centre_of(camera.card)) is None
    assert camera.paused


def test_only_a_device_with_the_key_can_take_over_as_the_camera(refereed, app):
    camera, phone = refereed(), Device(app, GUEST_ADDRESS)
    key = camera.post("/choices").json["key"]
    for path in ("", "/frames", "/corners", "?key=é", f"/choices?key={key}", f"/overrule?key={key}"):
        assert phone.http.post(camera.url + path, json={}).status_code == 403
    assert phone.http.get(f"{camera.url}/newest.jpg").status_code == 403
    remote = Camera(camera.host, camera.pass_time, camera.monkeypatch, phone, key)
    assert remote.hold(table.centre_of(camera.card))["verdict"] == "right"
    assert camera.send(BLANK).json["error"] == "Another camera has taken over."


@pytest.mark.parametrize(
    "corners", [[1, 2, 3, 4], [{"x": 0, "y": 0}] * 3, [{"x": 0, "y": "1"}] * 4, [{"x": 0, "y": 0}] * 4]
)
def test_bad_corners_are_refused(refereed, corners):
    assert refereed().post("/corners", corners=corners).status_code == 400


def test_a_printed_card_beside_the_board_starts_the_clock_and_no_frame_is_stored(
    app, pass_time, monkeypatch, zoomin_home
):
    camera = Camera(Device(app).host(start=True), pass_time, monkeypatch)
    camera.post("/choices", printed=True)
    files = set(zoomin_home.rglob("*"))
    frame = card_frame(table.pack().board.pixels, draw_card_face(table.pack().card(5), 400), seed=0)
    assert camera.send(jpeg(frame)).json["wants_card"]
    services(app).parts[CameraSessions].of(camera.host.room).trackers.dealer.wait()
    assert (camera.card, camera.left) == (5, 15)
    assert set(zoomin_home.rglob("*")) == files
