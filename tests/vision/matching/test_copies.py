import numpy as np
import pytest

from benchmarks.matcher.cases import Pose
from benchmarks.matcher.photographs import count_copies, part_cases, symbol_cases
from tests.vision.matching.pictures import busy_board, cut, distance, figure, paste
from vision.loading import load_picture
from vision.matching import Matcher


def assert_places(matches, places):
    assert len(matches) == len(places)
    assert all(min(distance(match, *place[:2]) for match in matches) < 1.5 for place in places)


def test_every_copy_at_any_angle_and_size_but_no_look_alike(board):
    places = [(100, 100, 0, 0.5), (300, 120, 130, 0.7), (520, 380, -60, 0.4)]
    for place in places:
        board = paste(board, figure(), *place)
    board = paste(board, figure(colour=(60, 140, 230)), 120, 360, 10, 0.5)
    board = paste(board, figure()[:, ::-1], 320, 360, 10, 0.5)
    assert_places(Matcher(board).find_all(figure()), places)


def test_a_single_copy_and_none(board, matcher):
    assert_places(matcher.find_all(cut(board, 300, 200, 60, 20, 0.5)), [(300, 200)])
    assert matcher.find_all(busy_board(3, 80, 80)) == []


def test_hundreds_of_copies_side_by_side():
    tile = busy_board(4, 48, 48)
    places = [(48 * column + 23.5, 48 * row + 23.5) for column in range(20) for row in range(12)]
    assert_places(Matcher(np.tile(tile, (12, 20, 1))).find_all(tile), places)


def test_a_copy_cut_off_by_the_edge_is_left_out_beside_whole_ones():
    tile = busy_board(4, 60, 60)
    assert_places(Matcher(np.tile(tile, (1, 3, 1))[:, :173]).find_all(tile), [(29.5, 29.5), (89.5, 29.5)])


@pytest.mark.parametrize("name", ["3", "6", "8"])
def test_real_parts(shared_data, name):
    board, case = next(pair for key, pair in part_cases(shared_data / "parts").items() if name in key)
    poses = [Pose(match.x, match.y) for match in Matcher(board).find_all(case.card)]
    assert count_copies(board, case, poses) == ({"3": 36, "6": 15, "8": 3}[name], 0)


def test_scanned_symbols_in_a_photograph_of_real_cards(shared_data):
    matcher = Matcher(load_picture(shared_data / "cards" / "round-3.jpg"))
    found = {path.stem: matcher.find_all(load_picture(path)) for path in shared_data.glob("symbols/*.jpg")}
    twice = ("moon", "sun", "exclamation_mark")
    assert {name: len(matches) for name, matches in found.items()} == {
        name: 1 + (name in twice) for name in found
    }
    assert distance(found["moon"][1], 1541, 2706) < 5


@pytest.mark.parametrize("photograph", ["round-2-sunlit.jpg", "round-2-touching.jpg"])
def test_the_symbols_in_other_peoples_photographs(shared_data, photograph):
    board, cases = symbol_cases(shared_data / "symbols", shared_data / "cards" / photograph)
    for case, match in zip(cases, Matcher(board).find_each([case.card for case in cases]), strict=True):
        assert case.nearest(Pose(match.x, match.y)) if match else not case.truths
