"""A peer that was wired up wrongly would lose unfairly, so each has to get easy cases right."""

import numpy as np
import pytest

from benchmarks.matcher import works
from benchmarks.matcher.cases import Pose, cut_card
from benchmarks.matcher.contenders import CONTENDERS, Corrmatch, MatchTemplate, MultiTemplateMatching

POSES = {
    works.UPRIGHT: Pose(120.5, 100.5),
    works.TURNED: Pose(120, 100, 50),
    works.ANY: Pose(120, 100, -120, 0.5),
}


def prepare(contender, board):
    if not contender.is_installed():
        pytest.skip(f"{contender.name} is not installed: `python run.py peers` adds it")
    return contender(board)


@pytest.mark.parametrize(
    ("work", "contender"),
    [(work, contender) for work in POSES for contender in work.contenders],
    ids=lambda value: getattr(value, "key", None),
)
def test_each_reports_the_pose_in_our_terms(clutter, work, contender):
    board, truth = clutter[:180, :220].copy(), POSES[work]
    card = cut_card(board, truth, round(80 / truth.scale), round(64 / truth.scale))
    found = prepare(contender, board).find(card, work.hints)
    assert found.distance_to(truth) < 1 and found.degrees_to(truth) < 2
    assert found.scale == pytest.approx(truth.scale, rel=0.06)


@pytest.mark.parametrize("contender", works.PUZZLES.contenders)
def test_a_new_picture_and_a_first_candidate_give_the_same_place(clutter, contender):
    board, truth = clutter[:180, :220].copy(), POSES[works.UPRIGHT]
    card, hints = cut_card(board, truth, 80, 64), works.UPRIGHT.hints
    assert contender.find_anew(board, card, hints).distance_to(truth) < 1
    assert contender(board).first_candidate(card, hints).distance_to(truth) < 1


def test_match_template_gives_each_upright_copy_once(clutter):
    board, card = clutter[:120, :200].copy(), clutter[200:248, 250:298].copy()
    board[20:68, 20:68] = board[50:98, 120:168] = card
    assert MatchTemplate(board).find_all(card) == [Pose(43.5, 43.5), Pose(143.5, 73.5)]


@pytest.mark.parametrize("contender", CONTENDERS[1:])
@pytest.mark.parametrize("shape", [(60, 60, 3), (700, 700, 3)])
def test_peers_find_nothing_for_an_absent_card_even_one_larger_than_the_board(clutter, contender, shape):
    card = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    assert prepare(contender, clutter[:120, :120].copy()).find(card, works.UPRIGHT.hints) is None


@pytest.mark.parametrize("contender", [MultiTemplateMatching, Corrmatch])
def test_peers_find_every_copy(clutter, contender):
    board, card = clutter[:120, :200].copy(), clutter[200:248, 250:298].copy()
    board[20:68, 20:68], board[50:98, 120:168] = card, np.rot90(card)
    found = sorted(prepare(contender, board).find_all(card), key=lambda pose: pose.x)
    assert np.allclose([(pose.x, pose.y) for pose in found], [(43.5, 43.5), (143.5, 73.5)], atol=1)
