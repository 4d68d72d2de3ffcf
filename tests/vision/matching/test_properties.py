"""What holds for any card on any board."""

import subprocess
import sys

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vision.matching.pictures import busy_board, cut, degrade, distance
from vision.matching import Matcher

few = settings(max_examples=15)
corners = st.tuples(st.integers(20, 180), st.integers(20, 330))
sides = st.integers(48, 100)


def crop(board, corner, side):
    return board[corner[1] :, corner[0] :][:side, :side].copy()


def centre(corner, side):
    return corner[0] + (side - 1) / 2, corner[1] + (side - 1) / 2


@few
@given(corner=corners, side=st.integers(12, 100), turns=st.integers(0, 3), levels=st.integers(1, 6))
def test_an_exact_copy_wins_over_a_near_one(board, corner, side, turns, levels):
    card, crowded = crop(board, corner, side), board.copy()
    crowded[40:, 400:][:side, :side] = np.rot90(cv2.add(card, (levels, 0, levels)), turns)
    matcher = Matcher(crowded)
    for match in (matcher.find(card), matcher.find_all(card)[0], matcher.candidates(card, 3)[0]):
        assert distance(match, *centre(corner, side)) < 0.01 and match.score == 1


@few
@given(corner=corners, side=sides, share=st.floats(0.15, 0.45), seed=st.integers(0, 99))
def test_a_clean_copy_outranks_a_covered_one_that_is_sharper(board, corner, side, share, seed):
    card, crowded = crop(board, corner, side), board.copy()
    crowded[200:, 420:][:side, :side] = degrade(card, seed)
    crowded[corner[1] - 15 :, corner[0] - 15 :][: 15 + int(share * side), : side + 30] = (90, 60, 160)
    assert distance(Matcher(crowded).find(card), *centre((420, 200), side)) < 1


@few
@given(corner=corners, side=sides, turn=st.integers(60, 196))
def test_another_hue_is_no_match(board, matcher, corner, side, turn):
    hues = cv2.cvtColor(crop(board, corner, side), cv2.COLOR_RGB2HSV_FULL)
    hues[..., 0] += np.uint8(turn)
    assert matcher.find(cv2.cvtColor(hues, cv2.COLOR_HSV2RGB_FULL)) is None


@pytest.mark.parametrize("there", [(220, 50, 60), (40, 90, 220), (240, 190, 30)])
@pytest.mark.parametrize("radius", [6, 20])
def test_one_colour_on_white_is_not_grey(there, radius):
    def dot(colour):
        return cv2.circle(np.full((90, 240, 3), 255, np.uint8), (60, 45), radius, colour, -1, cv2.LINE_AA)

    card = dot((40, 165, 70))[41 - radius : 50 + radius, 56 - radius : 65 + radius]
    assert Matcher(dot(there)).find(card) is None


@few
@given(corner=corners, side=sides, gain=st.floats(0.05, 0.2), lift=st.integers(0, 200))
def test_a_much_fainter_place_is_no_match(board, corner, side, gain, lift):
    faint = Matcher(cv2.addWeighted(board, gain, board, 0, lift))
    assert faint.find(crop(board, corner, side)) is None


@few
@given(
    corner=corners, side=sides, angle=st.integers(-180, 180), is_there=st.booleans(), seed=st.integers(3, 9)
)
def test_unrelated_pictures_beside_the_board_change_no_answer(
    board, matcher, corner, side, angle, is_there, seed
):
    source = board if is_there else busy_board(2)
    card = degrade(cut(source, corner[0] + 80, corner[1] + 60, side, angle, 0.6))
    beside = np.vstack([busy_board(seed, 300, 240), np.full((240, 300, 3), 25 * seed, np.uint8)])
    alone, among = matcher.find(card), Matcher(np.hstack([board, beside])).find(card)
    assert (alone is None, among is None) == (not is_there, not is_there)
    assert alone is None or distance(among, alone.x, alone.y) < 0.2


def test_an_inverted_place_is_no_match_but_is_the_first_candidate(board):
    matcher, card = Matcher(255 - board), cut(board, 300, 200, 80, 30, 0.7)
    first = matcher.candidates(card, 3)[0]
    assert matcher.find(card) is None
    assert distance(first, 300, 200) < 1.5 and first.reason == "its light and dark are swapped"


def test_exact_and_upright_searches_do_not_import_numba():
    program = """
import sys, zoomin
from tests.vision.matching.pictures import busy_board, degrade
board = busy_board(1)
index, card = zoomin.Index(board), board[100:180, 200:290]
assert index.find(card) and index.find(degrade(card), angle=0, scale=1)
assert len(index.find_all(card, angle=0, scale=1)) == 1
assert not index.find(busy_board(2, 80, 80), angle=0, scale=1)
assert index.candidates(card[..., ::-1], 1, angle=0, scale=1)[0].reason
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
