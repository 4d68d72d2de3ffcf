"""Covered or different? A covered card is a match that says so; a look-alike is no match, and says why."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.matcher.cases import altered_cases, covered_cases
from benchmarks.matcher.photographs import planar_cases
from tests.vision.matching.pictures import busy_board, cut, degrade, distance, figure, paste
from vision.loading import load_picture
from vision.matching import Matcher

BLUE, RED, GREY = (40, 110, 220), (210, 60, 50), (105, 105, 105)


def button(text, colour=BLUE):
    picture = Image.new("RGB", (120, 36), (240, 240, 240))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((0, 0, 119, 35), 8, colour)
    draw.text((60, 18), text, "white", ImageFont.load_default(16), "mm")
    return np.array(picture)


def screen(*buttons):
    """Four to a row; button k is centred at (79.5 + 150 * (k % 4), 37.5 + 60 * (k // 4))."""
    pixels = np.full((20 + 60 * -(-len(buttons) // 4), 620, 3), 240, np.uint8)
    for k, each in enumerate(buttons):
        pixels[20 + 60 * (k // 4) :, 20 + 150 * (k % 4) :][:36, :120] = each
    return pixels


@pytest.fixture(scope="module")
def levels():
    return Matcher(screen(*(button(f"Level {number}") for number in range(10, 38) if number != 18)))


@pytest.mark.parametrize("text", ["Level 18", "Level 39", "Lever 20"])
def test_a_button_with_other_words_is_no_match(levels, text):
    assert levels.find(button(text)) is None
    assert levels.candidates(button(text), 1)[0].reason == "a part of it differs"


@pytest.mark.parametrize(("number", "place"), [(13, 3), (26, 15), (36, 25)])
def test_among_many_look_alikes_only_the_button_itself_is_found(levels, number, place):
    (match,) = levels.find_all(button(f"Level {number}"))
    assert distance(match, 79.5 + 150 * (place % 4), 37.5 + 60 * (place // 4)) < 0.2


def test_one_digit_in_a_whole_window_counts():
    before, after = (screen(*(button(f"Level {n}") for n in (1, 2, 3, 4, 5, last, 7, 9))) for last in (6, 8))
    matcher = Matcher(np.pad(before, ((50, 50), (50, 50), (0, 0))))
    assert matcher.find(before).angle == pytest.approx(0, abs=0.1)
    assert not matcher.find(after)


def test_a_grey_button_is_not_its_coloured_twin():
    matcher = Matcher(screen(button("Replay", RED), button("Replay", GREY), button("Replay", BLUE)))
    (match,) = matcher.find_all(button("Replay", GREY))
    assert distance(match, 229.5, 37.5) < 0.2


@pytest.mark.parametrize("seed", range(3))
def test_other_detail_in_the_midst_of_a_card_is_no_match(board, matcher, seed):
    (case,) = altered_cases(board, 1, seed)
    assert matcher.find(case.card) is None
    (accepted,) = matcher.find_all(case.card, min_score=0.75)
    assert accepted.reason == "a part of it differs"


def test_a_part_of_another_colour_is_no_match(board):
    def with_lamp(colour):
        return cv2.circle(board.copy(), (300, 200), 10, colour, -1)

    matcher = Matcher(with_lamp((30, 135, 30)))
    assert (
        matcher.candidates(with_lamp((200, 40, 40))[140:260, 240:360], 1)[0].reason == "a part of it differs"
    )


def test_another_ground_does_not_put_a_figures_own_colours_out():
    def on(ground):
        picture = np.full((150, 110, 3), ground, np.uint8)
        cv2.rectangle(picture, (30, 70), (80, 140), (150, 210, 245), -1)
        cv2.rectangle(picture, (30, 70), (80, 140), (30, 30, 30), 2)
        return cv2.circle(picture, (55, 45), 14, (250, 160, 20), -1)

    assert distance(Matcher(on((130, 210, 235))).find(on((255, 255, 255))), 54.5, 74.5) < 1


@pytest.mark.parametrize("share", [0.3, 0.5])
def test_a_covered_card_is_found_and_says_how_much_is_visible(board, share):
    covered, cases = covered_cases(board, 4, share=share)
    for case, match in zip(cases, Matcher(covered).find_each([case.card for case in cases]), strict=True):
        assert distance(match, case.truths[0].x, case.truths[0].y) < 1
        assert match.visible == pytest.approx(1 - share, abs=0.15)


@pytest.mark.parametrize(("tip", "end"), [((100, 90), (180, 90)), ((320, 240), (245, 267))])
def test_a_pencil_that_reaches_in_from_the_edge_is_a_cover(board, tip, end):
    covered = cv2.line(board.copy(), tip, end, (40, 40, 60), 6, cv2.LINE_AA)
    match = Matcher(covered).find(degrade(cut(board, *tip, 110, 20, 1)))
    assert distance(match, *tip) < 1 and match.visible < 1


@pytest.mark.parametrize("on_the_card", [True, False])
def test_glare_in_the_middle_is_a_cover(board, on_the_card):
    ys, xs = np.ogrid[:480, :640]
    glare = np.clip(2 - np.hypot(xs - 300, ys - 200) / 12, 0, 1)[..., None]
    shiny = (board + glare * (255 - board)).astype(np.uint8)
    card, seen = (shiny, board) if on_the_card else (board, shiny)
    match = Matcher(seen).find(degrade(cut(card, 300, 200, 90, 30, 0.5)))
    assert distance(match, 300, 200) < 1
    assert 0.6 < match.visible < 0.95


def test_a_look_alike_does_not_outrank_the_card_even_when_that_is_covered(board):
    card, crowded = board[100:190, 100:190], board.copy()
    crowded[300:390, 400:490] = card
    crowded[330:358, 430:458] = board[:28, :28]
    crowded[90:200, 155:220] = busy_board(7, 65, 110)
    (match,) = Matcher(crowded).find_all(card)
    assert distance(match, 144.5, 144.5) < 0.5


def test_a_covered_copy_is_listed_after_the_whole_one(board):
    card, crowded = board[100:190, 100:190], board.copy()
    crowded[300:390, 400:490] = np.rot90(card)
    crowded[280:330, 380:530] = 120
    whole, covered = Matcher(crowded).find_all(card)
    assert distance(whole, 144.5, 144.5) < 0.5 and distance(covered, 444.5, 344.5) < 0.5
    assert covered.visible < 0.8 < whole.visible


def test_a_figure_without_its_hat_is_no_copy(board):
    alone = paste(board, figure(), 450, 300, 0, 0.8)
    (match,) = Matcher(paste(alone, figure(hat=None), 150, 150, 20, 0.8)).find_all(figure())
    assert distance(match, 450, 300) < 1


@pytest.mark.parametrize(
    "colour",
    [
        (200, 150, 120),
        (40, 90, 200),
        pytest.param(120, marks=pytest.mark.xfail(strict=True, reason="a grey cover is taken for a change")),
    ],
)
def test_a_figure_whose_hat_is_covered_is_found(board, colour):
    alone = paste(board, figure(), 450, 300, 0, 0.8)
    alone[230:280, 420:530] = colour
    covered = Matcher(alone).find(figure())
    assert distance(covered, 450, 300) < 1 and covered.visible < 0.9


def test_a_figure_in_a_hat_of_another_colour_is_no_copy(board):
    both = paste(paste(board, figure(), 450, 300, 0, 0.8), figure(hat=(30, 190, 240)), 150, 150, 20, 0.8)
    for look_alikes in (False, True):
        (match,) = Matcher(both).find_all(figure(), look_alikes=look_alikes)
        assert distance(match, 450, 300) < 1


def test_a_real_window(shared_data):
    matcher = Matcher(load_picture(shared_data / "screens" / "window.png"))
    there = {"level-13": [(309.5, 59.5)], "replay-grey": [(509.5, 159.5)]}
    for name in ("log-in", "level-18", "continue", *there):
        matches = matcher.find_all(load_picture(shared_data / "screens" / f"window-{name}.png"))
        assert [(round(match.x, 1), round(match.y, 1)) for match in matches] == there.get(name, []), name


def test_a_real_scene(shared_data):
    board = load_picture(shared_data / "scenes" / "scene-13.jpg")
    assert Matcher(board).find_each([case.card for case in altered_cases(board, 15, 7)]).count(None) >= 14
    for share in (0.3, 0.5):
        covered, cases = covered_cases(board, 10, 7, share)
        matches = Matcher(covered).find_each([case.card for case in cases])
        errors = [
            distance(m, case.truths[0].x, case.truths[0].y) for m, case in zip(matches, cases, strict=True)
        ]
        assert sum(error < 3 for error in errors) >= 9


@pytest.mark.parametrize(("scene", "view", "least"), [("boat", 2, 17), ("graf", 3, 16), ("graf", 4, 15)])
def test_second_views_in_which_things_have_moved(shared_data, scene, view, least):
    board, cases = planar_cases(shared_data / "planar" / scene, view, 20, 2)
    matches = Matcher(board).find_each([case.card for case in cases])
    errors = [distance(m, c.truths[0].x, c.truths[0].y) for m, c in zip(matches, cases, strict=True) if m]
    assert len(errors) >= least and max(errors) < 8


def test_min_score_finds_real_cabbages_that_are_only_alike(shared_data):
    farm, card = (load_picture(shared_data / "screens" / name) for name in ("farm.jpg", "farm-card.jpg"))
    bed = np.float32([(200, 590), (640, 330), (790, 480), (360, 770)])  # Nothing else grows in it.
    matches = Matcher(farm).find_all(card, min_score=0.45)
    in_bed = sum(cv2.pointPolygonTest(bed, (match.x, match.y), False) > 0 for match in matches)
    assert 12 <= in_bed <= 17 and len(matches) - in_bed <= 2
    assert distance(matches[0], 544, 506) < 1
