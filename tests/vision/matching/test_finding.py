"""Cards that are there are found exactly; cards that are not are not."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from common.errors import InputError
from tests.vision.matching.pictures import (
    busy_board,
    cut,
    degrade,
    distance,
    figure,
    on_plain,
    paste,
    placing,
    turn_between,
)
from vision.matching import Matcher
from vision.matching.subject import peeled_readings, whole_reading


@pytest.mark.parametrize("scale", [0.25, 0.4, 0.7, 1.0, 2.0])
@pytest.mark.parametrize("side", [40, 56, 110])
def test_a_degraded_card_is_found_at_any_angle_and_size(board, matcher, side, scale):
    random = np.random.default_rng([side, int(scale * 100)])
    for angle in random.uniform(-180, 180, 3):
        x, y = random.uniform(90, 390, 2)
        card = cut(board, x, y, side, angle, scale)
        match = matcher.find(degrade(card) if scale <= 1 else card)
        assert distance(match, x, y) < 0.7
        assert turn_between(match.angle, angle) < 1.5
        assert match.scale == pytest.approx(scale, rel=0.03)


def test_an_exact_crop_follows_the_conventions(board, matcher):
    match = matcher.find(board[100:160, 200:290])
    assert (match.x, match.y) == pytest.approx((244.5, 129.5), abs=0.05)
    expected = [(199.5, 99.5), (289.5, 99.5), (289.5, 159.5), (199.5, 159.5)]
    assert np.array(match.corners) == pytest.approx(np.array(expected), abs=0.3)
    assert 0.98 < match.score <= 1


@pytest.mark.parametrize(("quarter_turns", "angle"), [(1, -90), (2, 180), (3, 90)])
def test_the_angle_turns_the_card_back_anticlockwise(board, matcher, quarter_turns, angle):
    match = matcher.find(np.rot90(board[100:160, 200:290], quarter_turns))
    assert turn_between(match.angle, angle) < 0.2
    assert -180 < match.angle <= 180


def test_grey_on_either_side(board, matcher):
    def grey(picture):
        return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)

    card = cut(board, 300, 200, 70, 40, 0.5)
    assert distance(matcher.find(degrade(grey(card))), 300, 200) < 0.5
    assert distance(Matcher(grey(board)).find(card), 300, 200) < 0.5


def test_a_slanted_view_gives_slanted_corners(board):
    slant = np.array([[0.62, 0.2, 20], [0, 1.05, 0]])
    match = Matcher(cv2.warpAffine(board, slant, (640, 520))).find(board[200:300, 250:350])
    corners = np.array([(249.5, 199.5, 1), (349.5, 199.5, 1), (349.5, 299.5, 1), (249.5, 299.5, 1)]) @ slant.T
    assert np.array(match.corners) == pytest.approx(corners, abs=1)


@pytest.mark.parametrize("ground", [None, (255, 255, 255), (0, 0, 0), (90, 160, 220)])
def test_a_turned_crop_with_a_transparent_or_plain_background(board, matcher, ground):
    crop = np.dstack([board[200:270, 300:370], np.full((70, 70), 255, np.uint8)])
    card = cv2.warpAffine(crop, placing(70, 119.5, 119.5, 33, 2), (240, 240))
    match = matcher.find(card if ground is None else degrade(on_plain(card, ground)))
    assert distance(match, 334.5, 234.5) < 1
    assert turn_between(match.angle, -33) < 1


def test_a_card_with_a_frame_and_a_number(board, matcher):
    card = np.full((360, 300, 3), (40, 160, 70), np.uint8)
    card[16:-16, 16:-16] = 255
    card[100:260, 70:230] = cut(board, 400, 300, 64, 70, 0.4)
    cv2.putText(card, "12", (26, 58), cv2.FONT_HERSHEY_SIMPLEX, 1.1, (0, 0, 0), 3)
    assert distance(matcher.find(degrade(card)), 400, 300) < 1


@pytest.mark.parametrize(("angle", "scale"), [(0, 0.3), (75, 0.4), (-140, 0.6)])
@pytest.mark.parametrize("on_white", [False, True])
def test_a_thin_flat_figure_in_clutter(board, angle, scale, on_white):
    card = degrade(on_plain(figure(), 255)) if on_white else figure()
    match = Matcher(paste(board, figure(), 222, 333, angle, scale)).find(card)
    assert distance(match, 222, 333) < 1.5


def test_only_what_the_edge_cuts_is_taken_for_a_crop():
    card, ground = on_plain(figure(), 255), np.zeros(3, np.uint8)
    crop = cv2.line(card.copy(), (0, 0), (card.shape[1], card.shape[0]), (200, 40, 40), len(card) // 4)
    for picture, is_crop in ((card, False), (crop, True)):
        assert peeled_readings(picture, whole_reading(picture, ground), ground)[0].runs_off == is_crop


def test_a_card_too_plain_for_spots(board):
    plain = board.copy()
    plain[100:260, 100:260] = 210
    cv2.fillPoly(
        plain, [np.int32([(180, 180), (260, 150), (260, 260), (150, 260)])], (60, 70, 150), cv2.LINE_AA
    )
    cv2.line(plain, (100, 190), (190, 130), (140, 40, 40), 9, cv2.LINE_AA)
    plain = cv2.GaussianBlur(plain, (0, 0), 0.8)
    assert distance(Matcher(plain).find(cut(plain, 178, 178, 64, 50, 0.5)), 178, 178) < 1


@pytest.mark.parametrize("seed", range(4))
def test_absent_cards_and_near_look_alikes_are_not_found(board, matcher, seed):
    x, y, side = 150 + 90 * seed, 240, 44 + 20 * seed
    card = cut(board, x, y, side, 50 * seed, 0.5)
    assert matcher.find(degrade(cut(busy_board(2, 520, 340), x, y, side, 0, 0.5))) is None
    assert matcher.find(card[:, ::-1]) is None
    assert matcher.find(card[..., [1, 2, 0]]) is None


def test_a_figure_is_not_its_twin_in_another_colour_or_its_mirror_image(board):
    matcher = Matcher(paste(board, figure(), 222, 333, 20, 0.5))
    assert matcher.find(figure(colour=(60, 140, 230))) is None
    assert matcher.find(figure()[:, ::-1]) is None


def test_an_almost_symmetric_mirror_image_is_not_found(board):
    symmetric = board.copy()
    symmetric[200:300, 300:340] = board[200:300, 260:300][:, ::-1]
    cv2.circle(symmetric, (280, 230), 9, (0, 0, 0), -1)
    card, matcher = symmetric[210:290, 260:340], Matcher(symmetric)
    assert distance(matcher.find(card), 299.5, 249.5) < 0.2
    assert matcher.find(card[:, ::-1]) is None


def test_limits_on_angle_scale_and_region(board, matcher):
    card = cut(board, 300, 200, 70, 175, 0.5)
    for limits in (
        {"angles": (170, -170)},
        {"angles": (175, 175), "scales": (0.5, 0.5)},
        {"region": (290, 190, 310, 210)},
    ):
        assert distance(matcher.find(card, **limits), 300, 200) < 0.3
    for limits in ({"angles": (-90, 90)}, {"scales": (0.8, 2)}, {"region": (310, 0, 640, 480)}):
        assert matcher.find(card, **limits) is None


@pytest.mark.parametrize(
    "limits",
    [
        {"scales": (0, 1)},
        {"scales": (2, 1)},
        {"angles": (0, float("nan"))},
        {"angles": "up"},
        {"region": (5, 5, 5, 9)},
    ],
)
def test_senseless_limits_are_refused(board, matcher, limits):
    with pytest.raises(InputError, match=next(iter(limits))):
        matcher.find(board[:60, :60], **limits)


def test_a_batch_keeps_its_order_and_finds_the_card_that_breaks_the_common_scale(board, matcher):
    places = [(80 + 45 * k, 100 + 25 * k) for k in range(10)]
    cards = [cut(board, x, y, 60, x, 1.0 if k == 8 else 0.4) for k, (x, y) in enumerate(places)]
    ticks = []
    matches = matcher.find_each(cards, progress=lambda: ticks.append(1))
    assert max(distance(match, *place) for match, place in zip(matches, places, strict=True)) < 0.3
    assert len(ticks) == 10
    assert matcher.find_each([]) == []


def test_threads_share_one_matcher(board, matcher):
    cards = [degrade(cut(board, 100 + 17 * k, 240, 60, 15 * k, 0.5)) for k in range(24)]
    alone = [matcher.find(card) for card in cards]
    assert None not in alone
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(matcher.find, cards)) == alone


def test_changing_the_array_afterwards_changes_nothing(board):
    scratch = board.copy()
    matcher = Matcher(scratch)
    scratch[:] = scratch[..., ::-1]
    assert distance(matcher.find(board[100:160, 200:260]), 229.5, 129.5) < 0.1
