import math

import pytest

from benchmarks.referee.hands import drawn_hand
from benchmarks.referee.stage import Reach, Stage, Viewpoint
from tests.vision.camera import table
from tests.vision.camera.pinhole import FRAME, looking_from
from vision.camera.watcher import BoardWatcher


@pytest.mark.parametrize("elevation", [25, 40, 60])
@pytest.mark.parametrize("focal", [800, 1100, 1600])
@pytest.mark.parametrize(("bearing", "mirrored"), [(0, False), (90, True), (215, False)])
def test_the_camera_is_placed_from_the_boards_perspective(elevation, focal, bearing, mirrored):
    pose, place = looking_from(elevation, 1200, bearing, focal, mirrored)
    assert math.dist(pose.camera_place(FRAME), place) < 120


def test_a_camera_straight_above_is_placed_over_the_middle():
    assert looking_from(90)[0].camera_place(FRAME) == pytest.approx((450, 300, 1200), rel=0.06)


def test_a_raised_tip_lies_nearer_to_a_low_camera_than_it_looks():
    stage = Stage(table.pack().board.pixels, Viewpoint(tilt=55, fill=0.3))
    seen = BoardWatcher(table.finder()).look(stage.film([Reach(drawn_hand(), (450, 300), heading=90)]))
    (tip,) = seen.fingertips
    x, y = tip.on_board
    assert tip.under(2) == pytest.approx((x, y + 2 * tip.width_on_board * math.tan(math.radians(55))), abs=8)
