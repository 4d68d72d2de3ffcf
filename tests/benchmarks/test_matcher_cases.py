"""The benchmark's truth is held to NumPy's own turns and to real homographies, never to a matcher."""

import numpy as np
import pytest

from benchmarks.matcher import cases
from benchmarks.matcher.cases import Case, Pose, cut_card
from benchmarks.matcher.growth import home_of, mosaic
from benchmarks.matcher.photographs import TUNING_SCENES, count_copies, part_cases, planar_cases, scenes
from common.errors import InputError


def likeness(first, second):
    return np.corrcoef(cases.grey(first).ravel(), cases.grey(second).ravel())[0, 1]


@pytest.mark.parametrize("quarter_turns", range(4))
def test_turning_a_card_anticlockwise_by_its_angle_lays_it_on_the_board(clutter, quarter_turns):
    piece = clutter[100:140, 50:110]
    size = (40, 60) if quarter_turns % 2 else (60, 40)
    card = cut_card(clutter, Pose(79.5, 119.5, 90 * quarter_turns), *size)
    assert np.array_equal(np.rot90(card, quarter_turns), piece)


def test_scale_is_board_size_over_card_size(clutter):
    piece = clutter[100:140, 50:110]
    assert np.array_equal(cut_card(clutter, Pose(79.5, 119.5, 0, 1 / 3), 180, 120)[1::3, 1::3], piece)
    halved = piece.reshape(20, 2, 30, 2, 3).mean(axis=(1, 3))
    assert np.abs(cut_card(clutter, Pose(79.5, 119.5, 0, 2), 30, 20) - halved).max() <= 0.5


@pytest.mark.parametrize("cut", [cases.ANY, cases.SMALL, cases.SHRUNK, cases.TURNED, cases.UPRIGHT])
def test_cards_are_degraded_copies_of_the_stated_size(clutter, cut):
    for case in cases.present_cases(clutter, 5, cut=cut):
        (truth,) = case.truths
        clean = cut_card(clutter, truth, *case.card.shape[1::-1])
        assert 0.85 < likeness(case.card, clean) < 0.9999
        assert all(cut.sides[0] <= side * truth.scale <= cut.sides[1] + 2 for side in case.card.shape[:2])
        assert cut.enlarged[0] <= 1 / truth.scale <= cut.enlarged[1]
        assert (truth.angle != 0) == cut.turned


def test_a_seed_always_gives_the_same_cards(clutter):
    def first_card(count, seed):
        return cases.present_cases(clutter, count, seed)[0].card

    assert np.array_equal(first_card(1, 4), first_card(3, 4))
    assert not np.array_equal(first_card(1, 4), first_card(1, 5))


def test_look_alikes_that_really_are_on_the_board_are_left_out(clutter):
    assert cases.mirrored_cases(clutter, 1)[0].truths == cases.recoloured_cases(clutter, 1)[0].truths == ()
    with pytest.raises(InputError):
        cases.recoloured_cases(np.dstack([cases.grey(clutter)] * 3), 1, cut=cases.TURNED)
    squares = (np.indices((200, 200)) // 10).sum(axis=0) % 2 * 255
    with pytest.raises(InputError):
        cases.mirrored_cases(
            np.dstack([squares.astype(np.uint8)] * 3), 1, cut=cases.Cut((40, 40), True, (1, 1))
        )


def test_blanks_and_lone_edges_have_no_detail(clutter):
    card = np.full((60, 60, 3), 230, np.uint8)
    assert not cases.has_detail(card)
    card[:2, :6] = 0
    assert not cases.has_detail(card)
    card[:30] = 0
    assert not cases.has_detail(card)
    assert cases.has_detail(clutter[:60, :60])


def test_a_mosaic_holds_its_home_once_and_has_the_size_asked_for(clutter):
    board = mosaic(home_of(clutter), [clutter], 1)
    assert board.shape == (1000, 1000, 3)
    assert np.array_equal(board[350:650, 320:680], clutter)
    assert np.array_equal(board[:300, :360], clutter[:, ::-1])


def test_copies_are_counted_once_and_those_over_the_edge_not_at_all(clutter):
    case = Case(clutter[:40, :40], (Pose(100, 100), Pose(200, 100)))
    found = [Pose(101, 100), Pose(100, 102), Pose(150, 150), Pose(5, 150)]
    assert count_copies(clutter, case, found) == (1, 2)


def test_the_truth_of_a_second_view_shows_the_card(shared_data):
    board, views = planar_cases(shared_data / "planar" / "boat", 3, 8)
    seen = [cut_card(board, case.truths[0], *case.card.shape[1::-1]) for case in views]
    assert np.median([likeness(case.card, view) for case, view in zip(views, seen, strict=True)]) > 0.85


def test_real_pictures_are_split_and_labelled(shared_data):
    reported = scenes(shared_data / "scenes")
    assert len(reported) == 4 and not set(reported) & set(TUNING_SCENES)
    parts = part_cases(shared_data / "parts")
    assert {name: len(case.truths) for name, (_, case) in parts.items()} == {
        "Src3": 36,
        "Src6": 15,
        "Src8": 3,
    }
