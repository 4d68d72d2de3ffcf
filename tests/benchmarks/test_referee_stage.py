import math

import numpy as np
import pytest

from benchmarks.referee.hands import BLUE_GLOVE, drawn_hand
from benchmarks.referee.stage import Light, Reach, Stage, Viewpoint

MIDDLE = (450, 300)
FINGER = 27


@pytest.fixture(scope="module")
def stage():
    return Stage(np.full((600, 900, 3), 230, np.uint8), Viewpoint(tilt=60, fill=0.3))


@pytest.mark.parametrize(("hover", "height"), [(0, 0.5), (1, 3)])
def test_a_low_camera_sees_a_raised_nail_beyond_its_place(stage, hover, height):
    up, camera = height * FINGER, 1.6 * 900 * np.array([math.sin(math.pi / 3), math.cos(math.pi / 3)])
    seen = stage.seen_at(Reach(drawn_hand(), MIDDLE, hover=hover, rise=30))
    assert seen == pytest.approx((450, 300 - up * camera[0] / (camera[1] - up)))


def test_a_flat_hand_is_seen_where_it_is(stage):
    assert stage.seen_at(Reach(drawn_hand(), (200, 100), heading=70, hover=1)) == pytest.approx((200, 100))


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_standing_finger_is_drawn_where_it_is_said_to_be(stage, heading):
    reach = Reach(drawn_hand(colour=BLUE_GLOVE), MIDDLE, heading, hover=1, rise=40)
    frame = stage.film([reach], Light())
    x, y = stage.to_frame(stage.seen_at(reach)).round().astype(int)
    assert frame[y, x, 2] > 1.5 * frame[y, x, 0]
