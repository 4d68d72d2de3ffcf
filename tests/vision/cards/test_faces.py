import numpy as np
import pytest

from tests.vision.matching.pictures import figure, on_plain
from vision.cards.faces import Face
from vision.cards.straightening import rectangle


def card(**look):
    return on_plain(figure(**look), (250, 250, 250), margin=6)


def test_a_face_is_found_from_corners_that_are_a_little_off():
    face = Face(card())
    assert face.is_at(card(), rectangle(*face.size) * 1.02 + 2)


@pytest.mark.parametrize("turn", range(4))
def test_a_dim_photograph_is_the_same_card_any_way_up(turn):
    dim = (np.rot90(card(), turn) * (0.5, 0.48, 0.42)).astype(np.uint8)
    assert Face(card()).is_same_as(Face(np.ascontiguousarray(dim)))


def test_its_twin_in_another_hat_is_not():
    assert not Face(card()).is_same_as(Face(card(hat=(40, 60, 220))))


def test_a_blank_card_is_like_no_other():
    blank = Face(np.full((50, 50, 3), 255, np.uint8))
    assert not blank.is_same_as(Face(card()))
    assert not blank.is_at(card(), rectangle(50, 50))
