import numpy as np
import pytest

from vision.camera.holds import HoldDetector
from vision.camera.pose import Pose
from vision.camera.watcher import Fingertip, Observation, Side

POSE = Pose((1000, 700), np.eye(3))
LOST = "lost"


def answers(places, rate=20):
    """`places` holds, for each frame, the x of a fingertip, or None, or LOST."""
    detector, found = HoldDetector(1000), []
    for step, x in enumerate(places):
        tips = () if x in (None, LOST) else (Fingertip((0, 0), (x, 300), (0, -1), Side.BOTTOM, True),)
        holds = detector.update(Observation(None if x == LOST else POSE, tips), step / rate)
        found += [(hold.fingertip.on_board[0], hold.settled_at) for hold in holds]
    return found


def test_an_answer_is_timed_from_when_the_finger_settled():
    assert answers([100, 150, 200, 250] + [300] * 9) == [(300, 0.2)]


@pytest.mark.parametrize(
    "places",
    [[300] * 8, range(0, 600, 3), [300, None, None] * 20, [300] * 5 + [LOST] + [300] * 5],
    ids=["too brief", "passing slowly over", "flickering", "board lost midway"],
)
def test_no_answer(places):
    assert answers(places) == []


@pytest.mark.parametrize(
    "places",
    [
        [300] * 200,
        [300, 304, 297, 302] * 30,
        [300] * 4 + [None, 600] + [300] * 4,
        [300] * 10 + [None] * 6 + [320] * 20,
        [300] * 10 + [LOST] * 60 + [300] * 20,
    ],
    ids=["long", "trembling", "a stray frame", "a blink after it", "board lost after it"],
)
def test_one_hold_is_one_answer(places):
    assert len(answers(places)) == 1


def test_moving_on_or_lifting_the_finger_allows_another_answer():
    assert [x for x, _ in answers([300] * 10 + [400] * 10 + [None] * 15 + [400] * 10)] == [300, 400, 400]


def test_a_slow_machine_still_gets_its_answer():
    assert answers([300] * 3, rate=2) == [(300, 0)]


def test_the_ring_fills():
    detector = HoldDetector(1000)
    for at in (0, 0.1, 0.2):
        detector.update(Observation(POSE, (Fingertip((0, 0), (5, 5), (0, 1), Side.TOP, True),)), at)
    assert [hold.progress for hold in detector.under_way()] == [0.5]
