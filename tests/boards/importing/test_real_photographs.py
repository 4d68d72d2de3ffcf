"""Other people's photographs of real cards, made smaller to save time."""

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.importing.real import SPREADS, Outcome, on_another, on_itself
from boards.importing.board_reader import read_board
from boards.importing.card_finder import Spread
from boards.importing.importer import import_game
from boards.review import Review
from vision.loading import load_picture


def smaller(file, side):
    with Image.open(file) as image:
        image.draft("RGB", (side, side))
        image.thumbnail((side, side))
        return load_picture(image)


@pytest.fixture(scope="module")
def data(shared_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    (folder / "cards").mkdir()
    (folder / "symbols").symlink_to(shared_data / "symbols")
    for name in ("set-a", "set-c", "round-3"):
        photo = smaller(shared_data / "cards" / f"{name}.jpg", 1400)
        Image.fromarray(photo).save(folder / "cards" / f"{name}.jpg", quality=95)
    return folder


@pytest.mark.parametrize("name", SPREADS)
def test_every_card_is_seen_whole_and_nothing_else(name, shared_data):
    photo, (count, least_share) = smaller(shared_data / "cards" / f"{name}.jpg", 1400), SPREADS[name]
    cards = Spread(photo).cards()
    assert len(cards) == count
    for card in cards:
        assert cv2.contourArea(card.quad) > least_share * photo.shape[0] * photo.shape[1]
        assert not card.is_partial
        # Neither a brown table nor a black border is a coloured frame.
        assert card.frame.colour is None
    if name.startswith("framed"):
        assert all(card.pictures[0].shape[2] == 3 and len(card.pictures[0]) > 170 for card in cards)


def test_three_ovals_stay_three_and_purple(data):
    picture = Spread(load_picture(data / "cards" / "set-a.jpg")).cards()[8].pictures[0]
    red, green, blue = np.median(picture[picture[..., 3] > 127][:, :3], axis=0)
    assert cv2.connectedComponents((picture[..., 3] > 127).astype(np.uint8))[0] - 1 == 3
    assert min(red, blue) > 1.5 * green


@pytest.mark.slow
def test_hatched_and_plain_drawings_are_found_by_their_paper(shared_data):
    assert on_itself(shared_data, "set-d") == Outcome(12, 12, 0, 0)


def test_absent_cards_do_not_land_on_look_alikes(data):
    assert on_another(data, "set-a") == (Outcome(3, 3, 0, 0), Outcome(9, 9, 0, 0))


@pytest.mark.slow
def test_hatching_and_ink_are_known_again_through_another_camera(shared_data):
    assert on_another(shared_data, "set-c") == (Outcome(3, 3, 0, 0), Outcome(12, 12, 0, 0))


@pytest.mark.slow
def test_a_file_that_is_one_cards_picture_is_taken_as_it_is_and_graded(data):
    pack = import_game(data / "cards" / "round-3.jpg", [data / "symbols"])
    originals = [load_picture(file) for file in sorted((data / "symbols").iterdir())]
    assert len(pack.cards) == len(originals) == 10
    for card, original in zip(pack.cards, originals, strict=True):
        assert np.abs(card.picture.pixels.astype(int) - original).mean() < 2
    ranked = sorted((card for card in pack.cards if card.colour != "yellow"), key=lambda c: c.difficulty)
    assert [card.colour for card in ranked] == ["green"] * 4 + ["blue"] * 3 + ["purple"] * 2
    assert Review.of(pack).unplaced == ()


def test_black_bordered_cards_on_a_dark_mat_are_all_placed_by_their_art(shared_data):
    folder = shared_data / "reported" / "import-card-dropped--dark-mat"
    pack = import_game(folder / "board.jpg", [folder / "card.jpg"], crop=False)
    art = [(193, 195), (600, 400), (952, 595)]
    assert [card.is_at(*spot) for card, spot in zip(pack.cards, art, strict=True)] == [True] * 3


def test_a_page_on_a_table_that_darkens_towards_the_rim_is_straightened(shared_data):
    board = read_board(shared_data / "reported" / "import-board-edge--page-on-wood" / "board.jpg")
    assert board.advice == ()
    assert board.pixels.shape[1] / board.pixels.shape[0] == pytest.approx(0.74, abs=0.06)


def test_a_scan_keeps_its_printed_border(shared_data):
    board = read_board(shared_data / "boards" / "scan.jpg")
    assert (board.pixels.shape, board.advice) == ((990, 1500, 3), ())
