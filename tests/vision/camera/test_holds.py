import numpy as np
import pytest

from benchmarks.referee.footage import score
from vision.camera.holds import HoldDetector
from vision.camera.pose import Pose
from vision.camera.watcher import Fingertip, Observation, Side

POSE = Pose((1000, 700), np.eye(3))
LOST = "lost"


def answers(places, rate=20, sure=lambda step: True, then=None):
    """`places` holds, for each frame, the x of a fingertip, or None, or LOST. A finger is 30 wide."""
    detector, found = HoldDetector(1000), []
    for step, x in enumerate(places):
        tips = () if x in (None, LOST) else (Fingertip((0, 0), (x, 300), (0, -1), Side.BOTTOM, sure(step)),)
        holds = detector.update(Observation(None if x == LOST else POSE, tips), step / rate)
        found += [(hold.fingertip.on_board[0], hold.settled_at) for hold in holds]
        for hold in holds if then else ():
            then(detector, hold)
    return found


def test_an_answer_is_timed_from_when_the_finger_settled():
    assert answers([100, 150, 200, 250] + [300] * 9) == [(300, 0.2)]


@pytest.mark.parametrize(
    "places",
    [[300] * 8, range(0, 600, 3), [300, None, None] * 20, [300] * 5 + [LOST] * 9 + [300] * 5],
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
        [300] * 10 + [None] * 6 + [306] * 20,
        [300] * 10 + [LOST] * 60 + [300] * 20,
    ],
    ids=["long", "trembling", "a stray frame", "a blink after it", "board lost after it"],
)
def test_one_hold_is_one_answer(places):
    assert len(answers(places)) == 1


def test_moving_on_or_lifting_the_finger_allows_another_answer():
    assert [x for x, _ in answers([300] * 10 + [400] * 10 + [None] * 15 + [400] * 10)] == [300, 400, 400]


def test_a_hover_that_drifts_in_is_not_the_answer():
    assert [x for x, _ in answers([*np.arange(260, 300, 1.5), *[300] * 12])] == [300]


def test_a_hold_is_measured_from_where_it_ends_and_not_from_the_first_tip_seen():
    assert [x for x, _ in answers([289, 293, 297, 300, 301, 302, 302, 302, 302, 302, 302])] == [302]


def test_a_finger_that_rolls_as_it_settles_is_answered_in_time():
    assert answers([300, 294, 288, 288, 294] + [300] * 5) == [(300, 0)]


def test_a_doubtful_tip_that_never_rests_must_stay_longer():
    def doubtful(places):
        return answers([200, 250, *places], sure=lambda step: False)

    assert doubtful([296, 304] * 8) == []
    assert len(doubtful([296, 304] * 12)) == len(doubtful([300] * 9)) == 1


def test_a_move_smaller_than_a_near_miss_is_judged_again():
    assert [x for x, _ in answers([300] * 10 + [322] * 10)] == [300, 322]


def test_after_no_verdict_a_small_correction_is_judged_again_but_staying_is_not():
    corrected = [300] * 10 + [307] * 30
    assert len(answers(corrected)) == 1
    assert [x for x, _ in answers(corrected, then=HoldDetector.ask_again)] == [300, 307]


def test_a_sure_answer_is_not_given_again_when_the_finger_settles_beside_it():
    hover = [292, 293, 294, 296, 299, 300, 300, 300, 300]
    assert [x for x, _ in answers(hover + [308] * 20)] == [300]
    assert len(answers(hover + [300] * 10 + [308] * 20)) == 1


def test_a_finger_left_on_its_find_may_roll_without_answering_the_next_card():
    places = [300] * 10 + [322] * 30 + [400] * 10
    assert [x for x, _ in answers(places, then=HoldDetector.let_rest)] == [300, 400]


def test_a_doubtful_hold_is_not_answered_again_when_its_tip_turns_sure():
    places = [200, 250] + [300] * 40
    assert len(answers(places, sure=lambda step: step > 15, then=HoldDetector.ask_again)) == 1


@pytest.mark.parametrize("rate", [5, 8, 15, 30])
@pytest.mark.parametrize("missing", [None, LOST])
@pytest.mark.parametrize("frames", [1, 2, 3])
def test_a_drop_out_at_any_moment_leaves_one_answer_timed_from_the_start(rate, missing, frames):
    for start in range(1, rate + 2):
        places = [300] * start + [missing] * frames + [300] * (rate + 4)
        assert answers(places, rate) == [(300, 0)], start


def test_a_sure_tip_that_is_seen_in_every_other_frame_answers_in_the_end():
    assert len(answers([300, 300, None, None] * 15)) == 1


def follow(frames, rate=20):
    """Return the holds in a list of observations. Each answer is asked for again."""
    detector, found = HoldDetector(1000), []
    for step, seen in enumerate(frames):
        for hold in detector.update(seen, step / rate):
            found.append(hold)
            detector.ask_again(hold)
    return found


def showing(*xs, width=30, sure=True, hands=()):
    tips = (Fingertip((x, 300), (x, 300), (0, -1), Side.BOTTOM, sure, width, width) for x in xs)
    return Observation(POSE, tuple(tips), hands=hands)


@pytest.mark.parametrize(("top", "count"), [(290, 1), (400, 2)], ids=["hand stays", "hand draws back"])
def test_a_tip_that_is_lost_for_long_answers_again_only_if_its_hand_has_left(top, count):
    hand = np.array([(280, top), (320, top), (320, 700), (280, 700)])
    assert len(follow([showing(300)] * 10 + [showing(hands=(hand,))] * 40 + [showing(300)] * 20)) == count


@pytest.mark.parametrize(
    "before",
    [[showing(x) for x in (100, 160, 220)], [showing(200, width=6, sure=False)] * 5],
    ids=["a finger passed by", "another mark shows too"],
)
def test_a_mark_on_the_paper_has_not_arrived(before):
    marks = [tip.on_board[0] for tip in before[-1].fingertips if not tip.sure]
    assert follow(before + [showing(300, *marks, width=6, sure=False)] * 60) == []


def test_a_second_press_at_the_same_place_is_a_touch():
    holds = follow([showing(300)] * 12 + [showing(335)] * 6 + [showing(300)] * 12)
    assert [hold.fingertip.touches for hold in holds] == [False, True]


def test_a_thumb_that_is_briefly_taken_for_the_tip_is_no_second_press():
    assert len(follow([showing(300)] * 12 + [showing(370)] * 7 + [showing(300)] * 20)) == 1


def test_a_doubtful_tip_answers_only_if_it_arrived():
    lying_there = [None] * 10 + [300] * 30
    assert answers(lying_there, sure=lambda step: False) == []
    assert len(answers([200, 250, *lying_there[10:]], sure=lambda step: False)) == 1


def test_a_slow_machine_still_gets_its_answer():
    assert answers([300] * 3, rate=2) == [(300, 0)]


def test_the_ring_fills():
    detector = HoldDetector(1000)
    for at in (0, 0.1, 0.2):
        detector.update(Observation(POSE, (Fingertip((0, 0), (5, 5), (0, 1), Side.TOP, True),)), at)
    assert [hold.progress for hold in detector.under_way()] == [0.5]


@pytest.mark.slow
def test_nothing_is_said_of_a_real_sheets_edges_once_the_hand_has_gone(shared_data):
    tally = score(shared_data / "footage" / "piano-taps")
    assert tally["empty"] > 0
    assert (tally["stray"], tally["phantom"]) == (0, 0)


@pytest.mark.slow
def test_a_real_hand_that_faces_a_low_camera_is_placed_and_answered_once(shared_data):
    tally = score(shared_data / "footage" / "facing")
    assert tally["close"] >= 0.8 * tally["tips"] and not tally["misled"]
    assert tally["answered"] == tally["holds"] == 1
