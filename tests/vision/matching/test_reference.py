"""The fast path against slow, obviously right references."""

import cv2
import numpy as np
import pytest
from skimage.feature import match_template

from tests.vision.matching.pictures import busy_board, cut, degrade, distance, placing, turn_between
from vision.loading import load_picture
from vision.matching import Matcher
from vision.matching.sweep import correlate


def exhaustive(board, card, angles, scales):
    """The best (score, x, y, angle, scale) of correlating the card's middle everywhere at every pose."""
    board, card = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) for picture in (board, card))
    tried = []
    for scale in scales:
        half = int(len(card) * scale / 2.9)
        for angle in angles:
            template = cv2.warpAffine(card, placing(len(card), half, half, angle, scale), (2 * half + 1,) * 2)
            _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(board, template, cv2.TM_CCOEFF_NORMED))
            tried.append((score, x + half, y + half, angle, scale))
    return max(tried)


@pytest.mark.parametrize("seed", range(4))
def test_the_answer_is_that_of_an_exhaustive_search(seed):
    random = np.random.default_rng(seed)
    board = busy_board(10 + seed, 170, 150)
    card = degrade(
        cut(board, *random.uniform(45, 105, 2), 56, random.uniform(-180, 180), random.uniform(0.5, 0.9))
    )
    _, x, y, angle, scale = exhaustive(board, card, range(0, 360, 5), np.geomspace(0.48, 0.95, 11))
    match = Matcher(board).find(card)
    assert distance(match, x, y) < 1.3
    assert turn_between(match.angle, angle) <= 4
    assert match.scale == pytest.approx(scale, rel=0.06)


def test_the_sweep_kernel_is_normalised_correlation():
    picture = np.random.default_rng(0).uniform(-128, 127, (40, 53)).astype(np.float32)
    template = picture[10:16, 20:28]
    weights = (template - template.mean()) / np.linalg.norm(template - template.mean())
    taps = np.array([(x, y, weight) for (y, x), weight in np.ndenumerate(weights)], float)
    expected = match_template(picture, template)
    scores, _ = correlate(np.pad(picture, ((0, 1), (0, 0))), len(expected), taps, np.array([0, len(taps)]))
    assert scores[:, : expected.shape[1]] == pytest.approx(expected.clip(0), abs=1e-3)


def test_degraded_cards_on_a_real_scene(shared_data):
    from benchmarks.matcher.cases import present_cases

    board = load_picture(shared_data / "scenes" / "scene-02.jpg")
    cases = present_cases(board, 40, seed=5)
    matches = Matcher(board).find_each([case.card for case in cases])
    errors = [
        distance(match, case.truths[0].x, case.truths[0].y)
        for match, case in zip(matches, cases, strict=True)
    ]
    assert sum(error < 3 for error in errors) >= 39
    assert np.median(errors) < 0.5
