"""Icons, zoomed screens, hints and patterns with no light or dark."""

import cv2
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from benchmarks.matcher.cases import tiny_cases
from tests.vision.matching.pictures import cut, degrade, distance
from vision.loading import load_picture
from vision.matching import Matcher


def right_places(board, cases):
    matches = Matcher(board).find_each([case.card for case in cases])
    return sum(distance(m, c.truths[0].x, c.truths[0].y) < 0.5 for m, c in zip(matches, cases, strict=True))


def test_exact_crops_of_the_size_of_an_icon(board):
    assert right_places(board, tiny_cases(board, 30)) == 30


def test_exact_crops_of_a_real_scene(shared_data):
    board = load_picture(shared_data / "scenes" / "scene-02.jpg")
    assert right_places(board, tiny_cases(board, 50, 3)) >= 49


@pytest.mark.parametrize("zoom", [0.5, 1.25, 3])
@pytest.mark.parametrize("side", [28, 60])
def test_a_zoomed_board_needs_no_hint(board, zoom, side):
    zoomed = cv2.resize(board[:200, :300], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    match = Matcher(zoomed).find(board[80 : 80 + side, 120 : 120 + side])
    assert distance(match, (120 + side / 2) * zoom - 0.5, (80 + side / 2) * zoom - 0.5) < 0.5 * max(zoom, 1)


@pytest.mark.parametrize("zoom", [0.5, 1, 3])
@pytest.mark.parametrize(
    ("screen", "card", "x", "y"),
    [("orders", "orders-card", 439, 26), ("window", "window-level-13", 309.5, 59.5)],
)
def test_real_screens_with_and_without_hints(shared_data, zoom, screen, card, x, y):
    screen, card = (load_picture(shared_data / "screens" / f"{name}.png") for name in (screen, card))
    matcher = Matcher(cv2.resize(screen, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    for hints in ({}, {"angles": (0, 0), "scales": (zoom, zoom)}):
        assert distance(matcher.find(card, **hints), (x + 0.5) * zoom - 0.5, (y + 0.5) * zoom - 0.5) < 1


@given(
    x=st.integers(70, 570),
    y=st.integers(70, 410),
    side=st.integers(16, 90),
    angle=st.just(0) | st.integers(-180, 180),
    scale=st.just(1) | st.floats(0.3, 1.6),
    hints=st.sets(st.sampled_from(["angles", "scales", "region"]), min_size=1),
)
@example(x=89, y=91, side=16, angle=0, scale=0.875, hints={"scales"})
@example(x=151, y=148, side=26, angle=0, scale=1.5036, hints={"scales"})
def test_a_true_hint_never_loses_a_match(board, matcher, x, y, side, angle, scale, hints):
    card = degrade(cut(board, x, y, side, angle, scale))
    truth = {"angles": (angle, angle), "scales": (scale, scale), "region": (x - 5, y - 5, x + 5, y + 5)}
    if distance(matcher.find(card), x, y) < 2:
        assert distance(matcher.find(card, **{name: truth[name] for name in hints}), x, y) < 2


def test_a_pattern_of_equally_light_colours(board):
    colours = cv2.cvtColor(board, cv2.COLOR_RGB2YCrCb)
    colours[..., 0], colours[..., 1:] = 128, colours[..., 1:] // 2 + 64
    pattern = cv2.cvtColor(colours, cv2.COLOR_YCrCb2RGB)
    assert np.ptp(cv2.cvtColor(pattern, cv2.COLOR_RGB2GRAY)) <= 2
    (match,) = Matcher(pattern).find_all(cut(pattern, 300, 200, 80, 40, 0.5))
    assert distance(match, 300, 200) < 0.5


@pytest.mark.parametrize(("angle", "scale"), [(4, 1), (0, 1.06), (-3, 0.95)])
def test_a_card_may_be_a_little_off_upright_and_its_own_size(board, matcher, angle, scale):
    match = matcher.find(cut(board, 300, 200, 90, angle, scale), angles=(0, 0), scales=(1, 1))
    assert distance(match, 300, 200) < 0.5 and match.angle == pytest.approx(angle, abs=0.5)


def test_an_almost_blank_crop_is_found_if_its_pixels_occur_once():
    screen = np.full((200, 300, 3), 40, np.uint8)
    screen[100, 150:153] = 60
    matcher, card = Matcher(screen), screen[80:130, 120:200]
    for match in (matcher.find(card), *matcher.find_all(card), *matcher.candidates(card, 3)):
        assert distance(match, 159.5, 104.5) == 0
