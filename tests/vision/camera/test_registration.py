import cv2
import numpy as np
import pytest

from benchmarks.referee.finding import planar_errors
from benchmarks.referee.hands import drawn_hand
from benchmarks.referee.stage import Light, Reach, Stage, Viewpoint
from common.errors import InputError
from tests.vision.camera import table
from vision.camera.arrays import inside
from vision.camera.registration import BoardFinder
from vision.camera.tracking import BoardTracker
from vision.camera.watcher import Advice, BoardWatcher

PROBES = np.dstack(np.meshgrid(np.linspace(90, 810, 5), np.linspace(60, 540, 4))).reshape(-1, 2)
CORNERS = np.array([[0, 0], [899, 0], [899, 599], [0, 599]], float)
ARMS = [Reach(drawn_hand("flat"), at, heading, 0.5) for at, heading in (((250, 60), 0), ((680, 480), 180))]


def error(pose, stage, shift=(0, 0)):
    truth = stage.to_frame(PROBES) + shift
    return np.linalg.norm(pose.to_frame(PROBES) - truth, axis=1)[inside(truth, (1280, 720))].mean()


@pytest.mark.parametrize(
    ("viewpoint", "light", "arms", "advice"),
    [
        (Viewpoint(rotation=125, tilt=55, fill=0.2), Light(), [], None),
        (Viewpoint(rotation=200, fill=1.5, lens=0.06), Light(exposure=0.2), [], Advice.TOO_DARK),
        (
            Viewpoint(tilt=35, fill=0.4, mirrored=True, fold=0.015),
            Light(glare=0.8, slope=(0.4, 0)),
            [],
            Advice.GLARE,
        ),
        (Viewpoint(rotation=90), Light(), ARMS, Advice.CUT_OFF),
    ],
    ids=["small and steep", "overflowing, dim, wide lens", "mirrored, folded, glaring", "covered by arms"],
)
def test_the_board_is_found_and_faults_of_the_set_up_are_named(viewpoint, light, arms, advice):
    stage = Stage(table.pack().board.pixels, viewpoint)
    seen = BoardWatcher(table.finder()).look(stage.film(arms, light))
    assert error(seen.pose, stage) < 1.5
    assert seen.advice == advice
    assert seen.fingertips == ()


def test_a_board_with_the_same_things_in_other_places_is_not_taken_for_it():
    tiles = table.pack().board.pixels.reshape(3, 200, 3, 300, 3)
    shuffled = tiles[::-1, :, ::-1].reshape(600, 900, 3)
    frame = Stage(shuffled, Viewpoint()).film()
    assert table.finder().find(cv2.resize(frame, (640, 360))) is None


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (240, 320)])
def test_an_empty_frame_of_any_size_has_no_board(size):
    seen = BoardWatcher(table.finder()).look(np.zeros((*size, 3), np.uint8))
    assert (seen.pose, seen.advice) == (None, Advice.TOO_DARK)


def test_a_nudged_board_is_followed_without_a_search_and_a_lost_one_is_found_again(monkeypatch):
    finder, frame, searches = table.finder(), table.empty_frame(), []
    search = finder.find
    monkeypatch.setattr(finder, "find", lambda frame: searches.append(1) or search(frame))
    tracker = BoardTracker(finder)
    for at, shift in enumerate([(0, 0), (2, 0), (9, -6), (30, 12)]):
        assert error(tracker.follow(np.roll(frame, shift, (1, 0)), at).pose, table.stage(), shift) < 0.5
    assert len(searches) == 1
    assert tracker.follow(np.zeros_like(frame), 5) is None
    assert error(tracker.follow(np.roll(frame, -200, 1), 6).pose, table.stage(), (-200, 0)) < 0.5


def test_rough_corners_in_any_order_are_corrected():
    tracker = BoardTracker(table.finder())
    tracker.pin(table.empty_frame(), np.roll(table.stage().to_frame(CORNERS), 1, axis=0) + np.array([7, -5]))
    assert error(tracker.follow(table.empty_frame(), 0).pose, table.stage()) < 0.5


def test_corners_placed_by_hand_serve_for_a_board_that_cannot_be_recognised():
    watcher = BoardWatcher(BoardFinder(np.full((600, 900, 3), 200, np.uint8)))
    watcher.tracker.pin(table.empty_frame(), table.stage().to_frame(CORNERS))
    (tip,) = watcher.look(table.pointing_at(400, 250)).fingertips
    assert tip.on_board == pytest.approx((400, 250), abs=10)


@pytest.mark.parametrize("corners", [CORNERS[[0, 2, 1, 3]], CORNERS / 50, CORNERS * 0, CORNERS + 5000])
def test_impossible_corners_are_refused(corners):
    with pytest.raises(InputError, match="Those corners"):
        BoardTracker(table.finder()).pin(table.empty_frame(), corners)


def test_a_real_photograph_from_the_side_is_registered(shared_data):
    assert planar_errors(shared_data / "planar" / "graf", views=(4,))[4] < 2
