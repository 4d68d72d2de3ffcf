"""Boards with too few corners for keypoints, which are found by their outline and edges."""

import math
from itertools import islice

import cv2
import numpy as np
import pytest

from benchmarks.referee.hands import drawn_hand
from benchmarks.referee.stage import Light, Reach, Stage, Viewpoint
from boards.referee.video import video_frames
from vision.camera.arrays import corners_of
from vision.camera.registration import BoardFinder
from vision.camera.tracking import BoardTracker
from vision.loading import load_picture

CORNERS = corners_of((800, 500))


def keys(*lefts):
    board = np.full((500, 800, 3), 235, np.uint8)
    board[:, 99::100] = 60
    for left in lefts:
        board[:250, left : left + 60] = 30
    return board


def discs():
    board = np.full((500, 800, 3), 240, np.uint8)
    for x, y, radius, colour in ((170, 150, 90, (220, 40, 40)), (560, 330, 130, (40, 60, 200))):
        cv2.circle(board, (x, y), radius, colour, -1, cv2.LINE_AA)
    return board


KEYS = keys(70, 170, 370, 470, 570)


def error(pose, truth):
    return np.linalg.norm(pose.corners - truth, axis=1).max()


@pytest.mark.parametrize("board", [KEYS, discs()], ids=["keys", "discs"])
@pytest.mark.parametrize(
    ("viewpoint", "reaches"),
    [
        (Viewpoint(rotation=160, tilt=58, fill=0.2), []),
        (Viewpoint(rotation=10, tilt=30, fill=0.35, mirrored=True), [Reach(drawn_hand(), (330, 300))]),
    ],
    ids=["low and upside down", "mirrored, under a hand"],
)
def test_a_plain_board_is_found_and_followed(board, viewpoint, reaches):
    stage, tracker = Stage(board, viewpoint), BoardTracker(BoardFinder(board))
    frame = stage.film(reaches, Light(exposure=0.6, cast=(0.7, 0.95, 1.1)))
    for at, shift in enumerate([(0, 0), (0, 0), (3, 0), (9, -6)]):
        pose = tracker.follow(np.roll(frame, shift, (1, 0)), at / 30).pose
        assert error(pose, stage.to_frame(CORNERS) + shift) < 3


@pytest.mark.parametrize("other", [keys(), keys(70, 270, 670)], ids=["only lines", "other keys"])
def test_another_sheet_of_the_same_shape_is_not_taken_for_it(other):
    frame = cv2.resize(Stage(other, Viewpoint()).film(), (640, 360), interpolation=cv2.INTER_AREA)
    assert BoardFinder(KEYS).find(frame) is None


@pytest.mark.parametrize(
    ("case", "number", "bottom_left"),
    [("piano-blue", 0, (273, 427)), ("piano-blue", 200, (273, 427)), ("piano-taps", 0, (206, 376))],
)
def test_a_real_plain_board_is_found_out_to_its_bare_corner(shared_data, case, number, bottom_left):
    folder = shared_data / "footage" / case
    frame, _ = next(islice(video_frames(folder / "clip.mp4"), number, None))
    pose = BoardFinder(load_picture(folder / "board.jpg")).find(frame)
    assert math.dist(pose.corners[3], bottom_left) < 5
