import io

import cv2
import numpy as np
import pytest
from PIL import Image

import zoomin
from tests.vision.matching.pictures import busy_board, cut, distance

BOARD = busy_board(1)
CARD = cut(BOARD, 500, 150, 70, 30, 0.5)


@pytest.fixture(scope="module")
def index():
    return zoomin.Index(BOARD)


def test_the_public_names():
    assert dir(zoomin) == ["Index", "InputError", "Match"]
    assert issubclass(zoomin.InputError, ValueError)


def test_every_form_of_picture_gives_the_same_match(index, tmp_path):
    path = tmp_path / "carte é.PNG"
    Image.fromarray(CARD).save(path)
    forms = [
        path,
        str(path),
        path.read_bytes(),
        io.BytesIO(path.read_bytes()),
        Image.fromarray(CARD),
        CARD / 255,
    ]
    match = index.find(CARD)
    assert isinstance(match, zoomin.Match)
    assert distance(match, 500, 150) < 0.2
    assert index.find_each(iter(forms[:5])) == [match] * 5
    assert distance(index.find(forms[5]), 500, 150) < 0.2


def test_limits_are_values_or_ranges(index):
    assert index.find(CARD, angle=30, scale=0.5)
    assert index.find(CARD, angle=np.float32(30), scale=[0.4, 0.6])
    assert index.find(CARD, angle=0) is None
    assert index.find_all(CARD, scale=1) == []


def test_zones(index):
    assert index.zone_of(500, 150) == 11
    assert index.find(CARD, zone=11)
    assert index.find(CARD, zone=12) is None
    assert zoomin.Index(BOARD, grid="2x2").zone_of(500, 150) == 2
    with pytest.raises(zoomin.InputError, match="zones 1 to 24"):
        index.find(CARD, zone=25)
    with pytest.raises(zoomin.InputError, match="not both"):
        index.find(CARD, zone=1, region=(0, 0, 9, 9))


@pytest.mark.parametrize("on", [True, np.uint8(1), np.uint8(255)])
def test_a_mask_hides_part_of_the_card(index, on):
    keep = cv2.circle(np.zeros(CARD.shape[:2], np.uint8), (70, 70), 42, 1, -1) > 0
    card = np.where(keep[..., None], CARD, busy_board(9, 140, 140))
    assert index.find(card) is None
    assert distance(index.find(card, mask=keep * on), 500, 150) < 0.5


def test_bad_masks_and_batches_are_named(index):
    with pytest.raises(zoomin.InputError, match="mask is 20 x 10 but the card is 140 x 140"):
        index.find(CARD, mask=np.ones((10, 20), bool))
    with pytest.raises(zoomin.InputError, match="nothing to match on"):
        index.find(CARD, mask=np.zeros((140, 140), bool))
    with pytest.raises(zoomin.InputError, match=r"cards\[1\]: .*flat colour"):
        index.find_each([CARD, np.zeros_like(CARD)])
    with pytest.raises(zoomin.InputError, match="list of cards"):
        index.find_each("card.png")


def test_the_plot_leaves_only_the_finds_unfaded(index):
    plot = np.asarray(index.plot([index.find(CARD), None]))
    assert (plot[140:160, 490:510] == BOARD[140:160, 490:510]).all()
    assert plot[280:340, 240:300].mean() > BOARD[280:340, 240:300].mean() + 30
