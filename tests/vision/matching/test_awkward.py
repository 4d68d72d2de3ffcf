"""Inputs that are known to break matchers."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.errors import InputError
from tests.vision.matching.pictures import busy_board, distance, figure, paste
from vision.matching import Matcher

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (128, 128, 128), (200, 30, 90)])
@pytest.mark.parametrize("kind", ["clean", "noisy", "disc"])
def test_a_flat_card_has_nothing_to_match_on(matcher, colour, kind):
    card = np.full((80, 80, 3), colour, np.uint8)
    if kind == "noisy":
        card = (card + np.random.default_rng(0).normal(0, 3, card.shape)).clip(0, 255).astype(np.uint8)
    if kind == "disc":
        alpha = cv2.circle(np.zeros((80, 80), np.uint8), (40, 40), 30, 255, -1)
        card = np.dstack([np.where(alpha[..., None], card, busy_board(5, 80, 80)), alpha])
    for search in (matcher.find, matcher.find_all):
        with pytest.raises(InputError, match="nothing to match on"):
            search(card)


@pytest.mark.parametrize("opaque_pixels", [0, 1, 5])
def test_a_transparent_card_has_nothing_to_match_on(board, matcher, opaque_pixels):
    card = np.dstack([board[:80, :80], np.zeros((80, 80), np.uint8)])
    card[40, 40 : 40 + opaque_pixels, 3] = 255
    with pytest.raises(InputError, match="nothing to match on"):
        matcher.find(card)


@pytest.mark.parametrize("blank", [0, 255])
def test_nothing_is_found_in_a_blank_area(board, blank):
    half = board.copy()
    half[:, 260:] = blank
    assert Matcher(half).find(figure()) is None
    assert Matcher(np.full_like(board, blank)).find_all(figure()) == []
    (match,) = Matcher(paste(half, figure(), 120, 200, 30, 0.5)).find_all(figure())
    assert distance(match, 120, 200) < 1
    assert 0.8 < match.score <= 1


@pytest.mark.parametrize(
    ("left", "top", "right", "bottom"),
    [
        (0, 0, 640, 480),
        (0, 0, 640, 477),
        (0, 3, 640, 480),
        (2, 0, 639, 480),
        (0, 0, 40, 40),
        (600, 440, 640, 480),
        (300, 0, 360, 60),
        (0, 200, 50, 290),
        (0, 200, 640, 240),
        (300, 0, 316, 480),
        (300, 200, 318, 218),
    ],
)
def test_cards_at_the_edges_and_of_extreme_shapes(board, matcher, left, top, right, bottom):
    card = board[top:bottom, left:right]
    for match in (matcher.find(card), *matcher.find_all(card)):
        assert distance(match, (left + right - 1) / 2, (top + bottom - 1) / 2) < 0.3
        assert match.scale == pytest.approx(1, abs=0.02)


def test_the_whole_board_enlarged(board, matcher):
    assert distance(matcher.find(cv2.resize(board, None, fx=4, fy=4)), 319.5, 239.5) < 0.3


@pytest.mark.parametrize("shape", [(900, 900), (60, 1400), (500, 700)])
def test_a_card_too_large_at_any_scale_is_refused(board, shape):
    with pytest.raises(InputError, match="too large for the board"):
        Matcher(board[:100, :150]).find(busy_board(6, shape[1], shape[0]))


def test_tiny_pictures_are_refused(board, matcher):
    with pytest.raises(InputError, match="card is only 5 x 40"):
        matcher.find(board[:40, :5])
    with pytest.raises(InputError, match="board is only 1 x 1"):
        Matcher(board[:1, :1])


def test_a_panorama_wider_than_16_bit_coordinates(board):
    panorama = np.full((64, 40_000, 3), 200, np.uint8)
    panorama[:, 39_000:39_640] = board[:64]
    assert distance(Matcher(panorama).find(board[4:60, 100:156]), 39_127.5, 31.5) < 0.2


@given(
    board_size=st.tuples(st.integers(8, 120), st.integers(8, 120)),
    card_size=st.tuples(st.integers(8, 200), st.integers(8, 200)),
    opaque=st.sampled_from([1.0, 0.9, 0.5, 0.02]),
    scales=st.sampled_from([None, (1, 1), (0.01, 50), (30, 40), (1e-4, 1e-3)]),
    region=st.sampled_from([None, (-50, -50, -9, -9), (0, 0, 9, 9)]),
)
def test_any_shapes_give_finite_answers_or_a_clear_refusal(
    board, board_size, card_size, opaque, scales, region
):
    card = board[: card_size[1], : card_size[0]]
    alpha = np.random.default_rng(0).random(card.shape[:2]) < opaque
    matcher = Matcher(board[: board_size[1], : board_size[0]])
    try:
        matches = matcher.find_all(np.dstack([card, alpha * np.uint8(255)]), scales=scales, region=region)
    except InputError as error:
        assert "too large" in str(error) or "nothing to match on" in str(error)
    else:
        assert all(np.isfinite(match.corners).all() and 0 < match.score <= 1 for match in matches)
