import io
import multiprocessing
import pickle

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
    assert dir(zoomin) == ["Index", "InputError", "Match", "Pack", "Referee"]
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
    masked = index.find(card, mask=keep * on)
    assert distance(masked, 500, 150) < 0.5
    assert masked.visible == 1 and masked.score > 0.95


def test_bad_masks_and_batches_are_named(index):
    with pytest.raises(zoomin.InputError, match="mask is 20 x 10 but the card is 140 x 140"):
        index.find(CARD, mask=np.ones((10, 20), bool))
    with pytest.raises(zoomin.InputError, match="nothing to match on"):
        index.find(CARD, mask=np.zeros((140, 140), bool))
    with pytest.raises(zoomin.InputError, match=r"cards\[1\]: .*flat colour"):
        index.find_each([CARD, np.zeros_like(CARD)])
    with pytest.raises(zoomin.InputError, match="list of cards"):
        index.find_each("card.png")


def test_every_search_gives_the_zone_and_a_match_needs_only_the_first_fields(index):
    answers = [index.find(CARD), *index.find_all(CARD), *index.find_each([CARD]), *index.candidates(CARD, 1)]
    assert [(match.zone, match.visible, match.reason) for match in answers] == [(11, 1, None)] * 4
    built = zoomin.Match(1, 2, ((0, 0),) * 4, 0, 1, 0.9)
    assert (built.zone, built.visible, built.reason) == (None, 1, None)


def test_candidates_are_distinct_places_with_the_match_first(index):
    first, *others = index.candidates(CARD)
    assert first == index.find(CARD)
    assert len(others) == 4
    assert all(other.reason and other.score < 0.8 and distance(other, 500, 150) > 5 for other in others)
    for search in (lambda: index.candidates(CARD, 0), lambda: index.find(CARD, min_score="high")):
        with pytest.raises(zoomin.InputError, match="must be a"):
            search()


def test_an_array_from_opencv_is_named_as_the_cause(index):
    assert index.find(CARD[..., ::-1]) is None
    (miss,) = index.candidates(CARD[..., ::-1], 1)
    assert distance(miss, 500, 150) < 0.5 and "red and blue are swapped" in miss.reason
    assert index.candidates(CARD[..., [1, 2, 0]], 1)[0].reason == "its colours differ"


@pytest.mark.parametrize(
    "store",
    [
        lambda pixels: pixels.astype(np.uint16),
        lambda pixels: pixels.astype(np.uint16) * 16,
        lambda pixels: cv2.imencode(".png", pixels[..., ::-1].astype(np.uint16) * 4)[1].tobytes(),
        lambda pixels: cv2.imencode(".png", pixels[..., 1].astype(np.uint16) * 4)[1].tobytes(),
        lambda pixels: (pixels[..., 1] > 110).astype(np.uint8),
    ],
    ids=["8 of 16 bits", "12 of 16 bits", "10-bit colour PNG", "10-bit grey PNG", "0 and 1"],
)
def test_whole_numbers_that_use_only_the_bottom_of_their_range(store):
    board = BOARD[:200, :300]
    assert distance(zoomin.Index(store(board)).find(store(board[50:120, 100:170])), 134.5, 84.5) < 0.1


def test_an_index_and_its_matches_can_be_pickled(index):
    match = index.find(CARD)
    assert b"vision" not in pickle.dumps((index, match))
    assert pickle.loads(pickle.dumps(zoomin.Index(BOARD, grid="2x2"))).find(CARD).zone == 2
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(index.find, [CARD, CARD[:, ::-1]]) == [match, None]


def test_the_plot_leaves_only_the_finds_unfaded(index):
    plot = np.asarray(index.plot([index.find(CARD), None]))
    assert (plot[140:160, 490:510] == BOARD[140:160, 490:510]).all()
    assert plot[280:340, 240:300].mean() > BOARD[280:340, 240:300].mean() + 30
