import json

import cv2
import numpy as np
import pytest

from boards.from_picture.page_likeness import looks_like_a_page
from boards.from_picture.paper import cut_to_paper
from boards.from_picture.viewfinder import Viewfinder, Wait
from vision.loading import load_picture


@pytest.fixture(scope="module")
def page(app_pack):
    """With no skin's colour in it."""
    return np.ascontiguousarray(app_pack.board.pixels[:360, :640, [2, 1, 0]])


def with_finger(frame, x):
    return cv2.line(frame.copy(), (x, 380), (x + 30, 170), (214, 160, 130), 44)


def watch(frames):
    """What the viewfinder says at each frame, two a second; and its best."""
    finder = Viewfinder()
    return [finder.see(frame, number / 2) for number, frame in enumerate(frames)], finder.best


def test_the_sharpest_frame_with_no_hand_is_taken(page):
    soft, softer = (cv2.GaussianBlur(page, (0, 0), sigma) for sigma in (1, 2))
    said, best = watch([softer, soft, with_finger(page, 300), softer])
    assert said == [Wait.MOVING, Wait.MOVING, None, None]
    assert best is soft


def test_a_hand_that_moves_is_waited_for_and_one_that_never_does_is_not(page):
    said, best = watch([*(with_finger(page, 100 + 30 * step) for step in range(12)), page])
    assert said[2:] == [Wait.HAND] * 10 + [None] and best is page
    assert watch([with_finger(page, 300)] * 9)[0][2:] == [Wait.HAND] * 6 + [None]


def test_what_lay_there_before_the_page_is_forgotten(page):
    soft = cv2.GaussianBlur(page, (0, 0), 1)
    said, best = watch([page // 8, np.full_like(page, 150), *[255 - page] * 2, *[soft] * 3])
    assert said == [Wait.DARK, Wait.PLAIN, *[Wait.MOVING] * 4, None] and best is soft


@pytest.mark.parametrize("first", [0, 108, 240])
def test_a_real_hand_on_a_poster_is_waited_for(shared_data, first):
    folder, finder, taken = shared_data / "footage" / "poster", Viewfinder(), {}
    clip, number = cv2.VideoCapture(str(folder / "clip.mp4")), first
    clip.set(cv2.CAP_PROP_POS_FRAMES, first)
    while clip.grab():
        if number % 12 == 0:
            taken[number] = cv2.resize(
                clip.retrieve()[1][..., ::-1], (640, 360), interpolation=cv2.INTER_AREA
            )
            if (wait := finder.see(taken[number], number / 30)) is None:
                break
        number += 1
    best = next(number for number, frame in taken.items() if frame is finder.best)
    (_, last_free), *_ = json.loads((folder / "truth.json").read_text())["hand_free"]
    assert wait is None and (best <= last_free or best >= 486)


@pytest.mark.parametrize(
    ("pattern", "are_pages"),
    [
        ("footage/book-*/[0-9].jpg", True),
        ("puzzles/*/scene.jpg", True),
        ("boards/*.jpg", True),
        ("hands/*[05].jpg", False),
        ("pictures/room.jpg", False),
        ("planar/[bl]*/img1.png", False),
    ],
)
def test_real_pages_are_told_from_rooms_and_streets(shared_data, pattern, are_pages):
    assert {looks_like_a_page(load_picture(file)) for file in shared_data.glob(pattern)} == {are_pages}


@pytest.mark.parametrize("degrees", [-25, 15])
def test_a_slanting_page_that_runs_out_of_the_frame_is_turned_upright(degrees):
    page = np.full((420, 900, 3), 235, np.uint8)
    page[60:360:60] = page[61:360:60] = page[62:360:60] = (20, 20, 200)
    placed = cv2.getRotationMatrix2D((450, 210), degrees, 1) + np.array([(0, 0, -200), (0, 0, 150)])
    photo = cv2.warpAffine(page, placed, (640, 720), borderValue=(140, 90, 50))
    upright, _ = cut_to_paper(photo)
    rows = np.nonzero((upright[..., 0] < 90) & (upright[..., 2] > 150))[0]
    assert np.ptp(rows) == pytest.approx(242, abs=15)


def test_a_real_book_is_cut_from_its_desk_and_a_picture_is_left_whole(shared_data):
    photo = load_picture(shared_data / "footage" / "book-2" / "0.jpg")
    assert 0.55 < cut_to_paper(photo)[0].size / photo.size < 0.8
    desk = load_picture(shared_data / "pictures" / "desk.jpg")
    assert cut_to_paper(desk)[0] is desk
