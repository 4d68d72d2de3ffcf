"""Disputed calls are kept as footage, if the host wishes."""

import json

import cv2
import numpy as np
import pytest

from benchmarks.referee.footage import score
from tests.vision.camera import table
from tests.webapp.devices import GUEST_ADDRESS, Device
from tests.webapp.referee.scripted import EMPTY, jpeg
from vision.camera.watcher import BoardWatcher
from webapp.referee import clip_store, clips
from webapp.referee.camera_sessions import CameraSessions
from webapp.referee.clips import FrameBuffer, TimedFrame
from webapp.services import services

REAL_LOOK = BoardWatcher.look


@pytest.fixture
def saved(app, zoomin_home):
    def cases():
        services(app).parts[clip_store.ClipStore].wait()
        return sorted(zoomin_home.glob("footage/*"))

    return cases


@pytest.fixture
def camera(refereed):
    camera = refereed(seconds=60)
    assert camera.post("/choices", clips=True).json["clips"]
    return camera


def dispute(camera, seat=0, right=True):
    card = camera.card
    camera.hold(table.far_from(card), sure=False)
    assert camera.overrule(seat, card if right else None).status_code == 200
    return card


def test_nothing_is_held_or_written_unless_the_host_asks(refereed, app, saved):
    camera = refereed()
    session = services(app).parts[CameraSessions].of(camera.host.room)
    dispute(camera)
    assert session._frames.cut(table.pack(), 6.3) is None
    camera.post("/choices", clips=True)
    camera.hold(table.far_from(camera.card))
    camera.post("/choices", clips=False)
    assert session._frames.cut(table.pack(), 6.3) is None
    camera.overrule(0, camera.card)
    assert saved() == []


def test_a_case_keeps_real_time_and_holds_only_what_the_table_said(camera, saved):
    card = camera.card
    camera.see(EMPTY, 6)
    for gap in (0.03, 0.4, 0.07):  # white for 0.6 s in all, from 1.7 s before the call
        camera.pass_time(gap)
        camera.send(jpeg(np.full((120, 180, 3), 255, np.uint8)))
    camera.pass_time(0.03)
    camera.hold(table.far_from(card))
    camera.see(EMPTY, 2)
    camera.overrule(0, card)
    (case,) = saved()
    truth, video = json.loads((case / "truth.json").read_text()), cv2.VideoCapture(str(case / "clip.mp4"))
    assert video.get(cv2.CAP_PROP_FPS) == 30
    white = [video.read()[1].mean() > 128 for _ in range(truth["maybe"][0]["to"] + 1)]
    assert not video.read()[0]
    ruling = truth.pop("ruling")
    judged = ruling.pop("frame")
    assert (judged, len(white) - judged) == pytest.approx((5 * 30, 0.7 * 30), abs=3)
    assert (sum(white), judged - white.index(True)) == pytest.approx((0.6 * 30, 1.7 * 30), abs=1)
    outlines = [[list(corner) for corner in place.corners] for place in table.pack().card(card).places]
    assert ruling == {"camera": "wrong", "table": "right", "card": card, "places": {str(card): outlines}}
    assert (truth["tips"], truth["holds"], truth["hand_free"], truth["finger_width"]) == ({}, [], [], 6.3)
    assert cv2.imread(str(case / "board.jpg")).shape == (600, 900, 3)


def test_a_case_follows_the_last_word_and_goes_when_the_table_agrees(camera, saved):
    card = camera.card
    camera.hold(table.centre_of(card))
    for seat, word in ((0, "wrong"), (None, "nobody")):
        camera.overrule(seat)
        (case,) = saved()
        truth = json.loads((case / "truth.json").read_text())
        assert [truth["ruling"][key] for key in ("camera", "table", "card")] == ["right", word, None]
    assert truth["tips"] == {str(truth["ruling"]["frame"]): None}
    camera.overrule(0, card)
    assert saved() == []


def test_a_disputed_hover_is_listed_with_what_the_camera_said(camera, saved):
    card = camera.card
    x, y = table.centre_of(card)
    camera.point((x, y - 120), 0.5, parallax=(0, 50))
    camera.overrule(0, card)
    assert len(saved()) == 1
    assert "Touch the board." in camera.http.get("/clips").text


def test_the_benchmark_scores_a_saved_case(camera, saved, monkeypatch):
    card = camera.card
    frame = jpeg(cv2.resize(table.pointing_at(*table.centre_of(card)), (768, 432)))
    monkeypatch.setattr("tests.webapp.referee.scripted.BLANK", frame)
    camera.point(table.far_from(card), 0.7)  # The finger is on the card, but the camera calls it wrong.
    camera.overrule(0, card)
    monkeypatch.setattr(BoardWatcher, "look", REAL_LOOK)
    (case,) = saved()
    tally = score(case)
    assert (tally["rulings"], tally["agreed"], tally["stray"]) == (1, 1, 0)


def test_only_the_owner_sees_and_deletes_them(camera, saved, app, zoomin_home):
    dispute(camera)
    dispute(camera, None, right=False)
    first, second = saved()
    (own := zoomin_home / "footage" / "kitchen").mkdir()
    guest, owner = Device(app, GUEST_ADDRESS).http, camera.http
    for url in ("/clips", f"/clips/{first.name}/judged.jpg", f"/clips/{first.name}/preview.webp"):
        assert (guest.get(url).status_code, owner.get(url, buffered=True).status_code) == (403, 200)
    assert guest.delete("/api/clips").status_code == 403
    (second / "truth.json").write_text("{")
    assert "damaged" in owner.get("/clips").text
    for name in (first.name, "kitchen"):
        owner.delete(f"/api/clips/{name}")
    assert saved() == [second, own]
    owner.delete("/api/clips")
    assert saved() == [own]


@pytest.mark.parametrize("limit", ["MAX_CASES", "MAX_BYTES"])
def test_the_oldest_make_room(camera, saved, zoomin_home, monkeypatch, limit):
    (old := zoomin_home / "footage" / "call-20200101-120000-abcd").mkdir(parents=True)
    (old / "clip.mp4").write_bytes(bytes(2_000_000))
    monkeypatch.setattr(clip_store, limit, 1 if limit == "MAX_CASES" else 2_000_000)
    dispute(camera)
    (case,) = saved()
    assert case != old


def test_a_clip_that_cannot_be_saved_costs_the_game_nothing(camera, zoomin_home):
    (zoomin_home / "footage").write_text("in the way")
    dispute(camera)
    assert "The last clip was not saved: File exists." in camera.http.get("/clips").text
    assert camera.tally("found") == [1]
    assert not (zoomin_home / "footage.partial").exists()


def test_the_reel_is_bounded_and_starts_anew_after_a_gap_or_a_turn_of_the_phone():
    reel, frame = FrameBuffer(), bytes(3_000_000)
    for tick in range(30):
        reel.add(TimedFrame(tick / 30, frame, (1280, 720)))
    assert len(reel.cut(table.pack(), 6.3).shots) * len(frame) == clips.MAX_BYTES
    for shot in (TimedFrame(1, b"turned", (720, 1280)), TimedFrame(3, b"late", (720, 1280))):
        reel.add(shot)
        assert reel.cut(table.pack(), 6.3).shots == [shot]
