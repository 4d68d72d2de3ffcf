"""The benchmark's truth is held to NumPy's own turns and to real homographies, never to a matcher."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.matcher import cases, labelled, works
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


@pytest.mark.parametrize(("place", "sides"), [("inside", 0), ("edge", 1), ("corner", 2)])
def test_a_look_alike_differs_at_the_place_asked_for(clutter, monkeypatch, place, sides):
    original = clutter[50:150, 60:160]
    monkeypatch.setattr(cases, "degrade", lambda card, _: card)
    monkeypatch.setattr(cases, "_cut_at_random", lambda *_: (original.copy(), Pose(250, 220)))
    for case in cases.altered_cases(clutter, 4, place=place):
        differs = (case.card != original).any(axis=2)
        assert 0.06 < differs.mean() <= 0.09
        assert sum(np.rot90(differs, turns)[0].any() for turns in range(4)) == sides


def test_exact_crops_occur_once(clutter):
    screen = np.tile(clutter[:20, :20], (8, 8, 1))
    screen[80, 80] ^= 1  # Only a crop that holds this pixel is unique.
    for case in cases.exact_cases(screen, 10):
        (truth,), (height, width) = case.truths, case.card.shape[:2]
        assert np.array_equal(cut_card(screen, truth, width, height), case.card)
        assert abs(truth.x - 80) < width / 2 and abs(truth.y - 80) < height / 2


def test_plain_and_cluttered_covers_are_told_apart(clutter):
    decks = list(works.covered_decks({"board": clutter}, 4, 0))
    assert len(decks) == 4
    for deck in decks:
        (case,) = deck.cases
        under, over = (
            cut_card(board, case.truths[0], *case.card.shape[1::-1]) for board in (clutter, deck.board)
        )
        _, counts = np.unique(over[(under != over).any(axis=2)], axis=0, return_counts=True)
        assert (counts.max() > counts.sum() / 2) == (deck.work in works.PLAINLY_COVERED.values())


def test_a_new_picture_is_cut_only_from_a_board_that_is_large_enough(clutter):
    decks = list(works.new_picture_decks({"small": clutter, "large": np.tile(clutter, (4, 6, 1))}, 1, 0))
    assert [(deck.work, deck.board.shape) for deck in decks] == [
        (w, (1080, 1920, 3)) for w in works.NEW_PICTURE
    ]
    assert [len(deck.cases[0].truths) for deck in decks] == [1, 0, 1]


def test_other_peoples_cases_are_all_read(shared_data):
    suite, reported = shared_data / "suite", shared_data / "reported"
    decks = [*labelled.screen_decks(suite, 24, 0), *labelled.reported_decks(reported)]
    decks += [
        *labelled.puzzle_decks(shared_data / "puzzles", 99),
        labelled.park_deck(shared_data / "pages", 99),
    ]
    assert Counter(deck.work.key for deck in decks for _ in deck.cases) == {
        "suite-absent": 24 * 9,
        "exact": 10,
        "reported": 22,
        "reported-copies": 4,
        "hidden": 12,
        "puzzles": 97,
    }
    assert sum(len(case.truths) for deck in labelled.suite_decks(suite) for case in deck.cases) == 59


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
