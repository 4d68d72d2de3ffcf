"""Proposals by edge directions, which colour and the lighter side must not sway."""

import math

import cv2
import numpy as np
import pytest

from tests.vision.matching.pictures import busy_board, cut, figure, on_plain, paste, turn_between
from vision.loading import load_picture
from vision.matching.board import Board
from vision.matching.outline import outline_poses, outline_scores
from vision.matching.scope import scale_of
from vision.matching.subject import whole_reading

ANY_ANGLE = (0, math.pi)


def search(picture, card, scales=(0.25, 1.5), arc=ANY_ANGLE, region=None, keep=5):
    """Rows of (x, y, angle, scale, score), in the card's terms."""
    board = Board(picture)
    subject = whole_reading(card, board.ground)
    scales = tuple(scale * subject.reduction for scale in scales)
    poses, scores = outline_poses(board, subject, scales, arc, region, keep)
    angles = np.degrees(np.arctan2(poses[:, 0, 1] - poses[:, 1, 0], poses[:, 0, 0] + poses[:, 1, 1]))
    sizes = [scale_of(pose) / subject.reduction for pose in poses]
    return np.column_stack([poses @ (*subject.card_centre, 1), angles, sizes, scores])


@pytest.fixture(scope="module")
def scene():
    return busy_board(2, 320, 240)


@pytest.fixture(scope="module")
def hidden_twice(scene):
    green = figure((60, 160, 70), (60, 160, 70))
    return paste(paste(scene, green, 80, 90, 30, 0.5), green, 230, 150, -120, 0.8)


@pytest.mark.parametrize(
    ("ground", "angle", "scale"), [(None, -160, 0.6), ((255, 255, 255), 75, 0.3), ((90, 180, 240), 0, 1)]
)
def test_a_figure_in_other_colours_comes_first(scene, ground, angle, scale):
    board = paste(scene, figure((60, 160, 70), (60, 160, 70)), 170, 120, angle, scale)
    x, y, found_angle, found_scale, _ = search(board, on_plain(figure(), ground) if ground else figure())[0]
    assert math.hypot(x - 170, y - 120) < 1.5 and turn_between(found_angle, angle) < 2
    assert found_scale == pytest.approx(scale, rel=0.04)


def test_swapping_light_and_dark_or_the_channels_changes_nothing(scene):
    card = cut(scene, 200, 100, 60, 40, 0.7)
    best = search(scene, card)[0]
    assert best[:4] == pytest.approx((200, 100, 40, 0.7), abs=0.5)
    assert search(255 - scene[..., ::-1], card)[0] == pytest.approx(best, abs=0.5)


def test_each_copy_is_given_once_and_well_ahead_of_chance(hidden_twice):
    found = search(hidden_twice, figure())
    assert len(found) == 5 and list(found[:, 4]) == sorted(found[:, 4], reverse=True)
    assert found[:2, :2] == pytest.approx(np.array([(230, 150), (80, 90)]), abs=1.5)
    assert found[1, 4] > 1.5 * found[2, 4]


@pytest.mark.parametrize(
    "limit", [{"scales": (0.5, 0.5)}, {"arc": (math.radians(30), 0)}, {"region": (70, 80, 90, 100)}]
)
def test_the_callers_limits_rule_the_better_copy_out(hidden_twice, limit):
    assert search(hidden_twice, figure(), **limit)[0, :2] == pytest.approx((80, 90), abs=1.5)


def test_a_region_of_a_large_board_is_searched_in_its_own_pixels(hidden_twice):
    board = cv2.copyMakeBorder(hidden_twice, 900, 0, 1200, 0, cv2.BORDER_CONSTANT)
    found = search(board, figure(), region=(1250, 950, 1300, 1000))
    assert found[0, :2] == pytest.approx((1280, 990), abs=1.5)


def test_a_rough_pose_from_elsewhere_gets_the_same_score(hidden_twice):
    board = Board(hidden_twice)
    subject = whole_reading(figure(), board.ground)
    poses, scores = outline_poses(board, subject, (0.4, 1), ANY_ANGLE, None, 2)
    assert outline_scores(board, subject, poses + np.array([0, 0, 1])) == pytest.approx(scores, rel=0.1)
    assert len(outline_scores(board, subject, poses[:0])) == 0


def test_a_blank_board_or_a_region_beyond_it_gives_no_pose(scene):
    assert len(search(np.full_like(scene, 200), figure())) == 0
    assert len(search(scene, figure(), region=(2000, 2000, 2100, 2100))) == 0


@pytest.mark.parametrize(
    ("board_shape", "card_shape"), [((8, 8), (8, 8)), ((9, 320), (8, 300)), ((60, 60), (200, 9))]
)
def test_extreme_shapes_give_finite_poses(scene, board_shape, card_shape):
    board, card = (scene[:height, :width].copy() for height, width in (board_shape, card_shape))
    assert np.isfinite(search(board, card, (0.1, 2))).all()


@pytest.mark.parametrize(("case", "centre"), [("cross", (150, 135)), ("dark-mode", (75.5, 80.5))])
def test_real_pictures_with_light_and_dark_swapped(shared_data, case, centre):
    folder = shared_data / "reported" / f"light-dark-swapped--{case}"
    board, card = (load_picture(folder / name) for name in ("board.png", "card.png"))
    assert math.dist(search(board, card)[0, :2], centre) < 0.2 * min(card.shape[:2])
