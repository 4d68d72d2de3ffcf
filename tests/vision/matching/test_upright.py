"""Finding a card that lies upright at its own size, but not pixel for pixel."""

import cv2
import numpy as np
import pytest

from tests.vision.matching.pictures import cut, degrade, figure, paste
from vision.matching.board import Board
from vision.matching.subject import whole_reading
from vision.matching.upright import upright_poses


def centres(picture, card, region=None, keep=3):
    board = Board(picture)
    subject = whole_reading(card, board.ground)
    poses, scores = upright_poses(board, subject, region, keep)
    assert (np.diff(scores) <= 0).all()
    return poses @ (*subject.card_centre, 1)


def button(text, colour=(60, 110, 200)):
    picture = np.full((31, 91, 3), 240, np.uint8)
    cv2.rectangle(picture, (2, 2), (88, 28), colour, -1)
    return cv2.putText(
        picture, text, (8, 21), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (255, 255, 255), 1, cv2.LINE_AA
    )


@pytest.mark.parametrize("side", [25, 60, 200, 361])
def test_a_worn_crop_is_placed_on_whole_pixels(board, side):
    card = degrade(board[103 : 103 + side, 57 : 57 + side])
    assert centres(board, card)[0].tolist() == [57 + (side - 1) / 2, 103 + (side - 1) / 2]


def test_a_worn_icon_is_found(board):
    assert centres(board, degrade(board[103:115, 57:69]))[0] == pytest.approx((62.5, 108.5), abs=0.5)


def test_a_card_between_pixels_is_placed_between_them(board):
    assert centres(board, cut(board, 300.8, 200.1, 60))[0] == pytest.approx((300.8, 200.1), abs=0.1)


def test_a_cut_out_is_found_on_any_ground(board):
    assert centres(paste(board, figure(), 222.5, 333.5), figure())[0] == pytest.approx(
        (222.5, 333.5), abs=0.2
    )


def test_a_covered_card_is_found(board):
    for left in range(20, 500, 70):
        covered = board.copy()
        covered[150:300, left - 20 : left + 27] = 255
        assert centres(covered, board[180:270, left : left + 90])[0] == pytest.approx(
            (left + 44.5, 224.5), abs=1
        )


def test_a_card_may_hang_a_little_over_the_edge(board):
    assert centres(board[6:, 5:], board[:60, :60])[0] == pytest.approx((24.5, 23.5), abs=0.5)


def test_the_true_button_comes_first_among_hundreds_like_it():
    screen = np.vstack([np.hstack([button(f"Level {row}{k}") for k in range(10)]) for row in range(10, 40)])
    screen[:31, :91] = button("Level 257", (160, 80, 60))
    for row, k in ((25, 7), (18, 8), (39, 0), (10, 3)):
        _, jpeg = cv2.imencode(".jpg", button(f"Level {row}{k}"), [cv2.IMWRITE_JPEG_QUALITY, 70])
        assert centres(screen, cv2.imdecode(jpeg, cv2.IMREAD_COLOR))[0].tolist() == [
            91 * k + 45,
            31 * row - 295,
        ]


def test_copies_are_distinct_and_a_region_holds_the_centre(board):
    tiles, card = np.tile(board[:50, :50], (2, 3, 1)), board[:50, :50]
    assert sorted(centres(tiles, card, keep=6).tolist()) == [
        [x, y] for x in (24.5, 74.5, 124.5) for y in (24.5, 74.5)
    ]
    assert centres(tiles, card, (70, 70, 80, 80)).tolist() == [[74.5, 74.5]]
    assert not len(centres(tiles, card, (0, 0, 5, 5)))


def test_a_blank_or_small_board_has_no_place(board):
    assert not len(centres(np.zeros_like(board), board[:50, :50]))
    assert not len(centres(board[:20, :20], board[:50, :50]))
