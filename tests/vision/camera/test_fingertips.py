import math
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.referee.hands import BLUE_GLOVE, DARK_SKIN, cut_out_hands, drawn_hand
from benchmarks.referee.judging import idle_answers
from benchmarks.referee.stage import Light, Reach, Shadow, Stage, Viewpoint
from tests.vision.camera import table
from vision.camera.fingertips import FingerFinder
from vision.camera.hand_net import CLOSE_LOOK, HandNet
from vision.camera.holds import HoldDetector
from vision.camera.watcher import Advice, BoardWatcher, Side

CLOSE = 0.015 * 900
AT = (400, 250)


@pytest.fixture(scope="module")
def watcher():
    return BoardWatcher(table.finder())


def tips(watcher, *reaches, **light):
    return watcher.look(table.stage().film(reaches, Light(**light))).fingertips


@pytest.mark.parametrize(
    "hand",
    [
        drawn_hand(colour=DARK_SKIN),
        drawn_hand(colour=BLUE_GLOVE),
        drawn_hand(colour=(240, 240, 240)),
        replace(drawn_hand(), sleeve=(60, 150, 70)),
        drawn_hand("pencil"),
    ],
    ids=["dark skin", "blue glove", "white glove", "light skin and a sleeve", "pencil"],
)
def test_the_tip_is_found_whatever_points(watcher, hand):
    (tip,) = tips(watcher, Reach(hand, AT, heading=20))
    assert math.dist(tip.on_board, AT) < CLOSE
    assert math.dist(tip.in_frame, table.stage().to_frame(np.array(AT))) < CLOSE


def test_a_pencil_is_seen_in_every_frame_though_its_hand_has_the_boards_colour(watcher):
    stage, reach = table.stage(), Reach(drawn_hand("pencil"), AT, heading=20)
    assert [len(watcher.look(stage.film([reach])).fingertips) for _ in range(8)] == [1] * 8


@pytest.mark.parametrize(
    ("heading", "side"), [(0, Side.BOTTOM), (90, Side.LEFT), (180, Side.TOP), (270, Side.RIGHT)]
)
def test_the_index_beats_the_thumb_from_every_side(watcher, heading, side):
    (tip,) = tips(watcher, Reach(drawn_hand("thumb-out"), AT, heading))
    assert math.dist(tip.on_board, AT) < CLOSE
    assert (tip.side, tip.sure) == (side, True)
    assert np.dot(tip.direction, (math.sin(math.radians(heading)), -math.cos(math.radians(heading)))) > 0.8


@pytest.mark.parametrize("resting", ["flat", "fist"])
def test_a_resting_hand_is_no_pointer_though_it_reaches_farther(watcher, resting):
    (tip,) = tips(
        watcher, Reach(drawn_hand(resting), (300, 200)), Reach(drawn_hand(), (700, 200), heading=270)
    )
    assert math.dist(tip.on_board, (700, 200)) < CLOSE


def test_two_pointing_hands_are_both_seen(watcher):
    both = tips(
        watcher, Reach(drawn_hand(), (300, 300), 90), Reach(drawn_hand(colour=DARK_SKIN), (600, 300), 270)
    )
    assert {tip.side for tip in both} == {Side.LEFT, Side.RIGHT}


def test_a_finger_is_enough_with_the_palm_outside_the_frame():
    stage = Stage(table.pack().board.pixels, Viewpoint(tilt=0, fill=1.5))
    at = (450, 450)
    assert stage.to_frame(np.array([450, 450 + 85]))[1] > 720  # where the knuckles would be
    (tip,) = BoardWatcher(table.finder()).look(stage.film([Reach(drawn_hand(), at)])).fingertips
    assert math.dist(tip.on_board, at) < CLOSE


@pytest.mark.parametrize(
    "shadows",
    [
        [Shadow((0.45, 0.45, 0.45), (25, -50), 1)],
        [Shadow((0.33, 0.30, 0.26), (5, -30), 1)],
        [Shadow((0.68, 0.64, 0.54), (30, -30), 2), Shadow((0.5, 0.48, 0.42), (-25, -40), 1)],
    ],
    ids=["grey", "deep and warm", "double"],
)
def test_a_crisp_shadow_that_reaches_past_the_finger_is_not_the_finger(watcher, shadows):
    (tip,) = tips(watcher, Reach(drawn_hand(), AT), shadows=shadows)
    assert math.dist(tip.on_board, AT) < CLOSE


@pytest.mark.parametrize("size", [0.17, 1.0], ids=["a poster", "a book's page"])
def test_a_hand_of_any_size(watcher, size):
    (tip,) = tips(watcher, Reach(drawn_hand(), AT, heading=40, size=size))
    finger = 0.1 * size * 900
    assert math.dist(tip.on_board, AT) < 0.6 * finger
    assert tip.width_on_board == pytest.approx(finger, rel=0.35)


def test_glare_is_advised_against(watcher):
    assert watcher.look(table.stage().film(light=Light(glare=0.8))).advice is Advice.GLARE
    assert watcher.look(table.pointing_at(*AT)).advice is None


@pytest.mark.slow
def test_the_same_frame_a_hundred_times_is_one_steady_answer():
    watcher, holds, frame = BoardWatcher(table.finder()), HoldDetector(900), table.pointing_at(*AT)
    seen = [watcher.look(frame, step / 30) for step in range(100)]
    assert all(len(each.fingertips) == 1 for each in seen)
    assert len({each.fingertips[0] for each in seen}) == 1
    assert sum(len(holds.update(each, step / 30)) for step, each in enumerate(seen)) == 1


def test_changing_light_on_an_empty_board_is_no_answer():
    tally = idle_answers(table.pack().board.pixels, seconds=5.5, rate=3, done=lambda: None)
    assert (tally["answers"], tally["lost"]) == (0, 0)


def test_a_real_hand(watcher, shared_data):
    (hand,) = cut_out_hands(shared_data / "hands", (933,))
    for heading in (10, 130, 250):
        (tip,) = tips(watcher, Reach(hand, AT, heading))
        assert math.dist(tip.on_board, AT) < CLOSE


@pytest.mark.parametrize(
    ("found", "steadied"), [("SdddddSS", "SddddddS"), ("SSSSdSSS", "SSSSSSSS"), ("SSSSdddd", "SSSSSSdd")]
)
def test_one_odd_frame_overturns_neither_doubt_nor_sureness(monkeypatch, found, steadied):
    watcher, frame = BoardWatcher(table.finder()), table.stage().film([Reach(drawn_hand(), AT)])
    find, said = FingerFinder.find, iter(found)

    def as_scripted(*arguments):
        (finger,), covered = find(*arguments)
        return [replace(finger, sure=next(said) == "S")], covered

    monkeypatch.setattr(FingerFinder, "find", as_scripted)
    sure = [watcher.look(frame, number / 30).fingertips[0].sure for number in range(8)]
    assert "".join("S" if each else "d" for each in sure) == steadied


@pytest.mark.parametrize(("rate", "glances"), [(30, 7), (10, 12)])
def test_glances_take_turns_only_in_quick_video_and_keep_no_finger_that_has_gone(monkeypatch, rate, glances):
    watcher, read, sizes = BoardWatcher(table.finder()), HandNet.read, []

    def counted(net, planes):
        sizes.append(planes.shape[:2])
        return read(net, planes)

    monkeypatch.setattr(HandNet, "read", counted)
    frames = [table.pointing_at(*AT)] * 4 + [table.empty_frame()] * 2
    seen = [watcher.look(frame, number / rate).fingertips for number, frame in enumerate(frames)]
    assert [len(tips) for tips in seen] == [1, 1, 1, 1, 0, 0]
    assert all(tip.sure and math.dist(tip.on_board, AT) < CLOSE for (tip,) in seen[:4])
    assert len(sizes) - sizes.count((CLOSE_LOOK, CLOSE_LOOK)) == glances
