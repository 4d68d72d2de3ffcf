"""Reading a page's key, and placing its targets."""

from dataclasses import astuple

import numpy as np
import pytest
from PIL import Image

from benchmarks.importing.pages import STYLES, Page, loose_puzzle, photographed, real_page
from benchmarks.importing.puzzles import read, score
from benchmarks.referee.stage import Stage, Viewpoint
from boards.from_picture import pack_from_picture
from boards.generator import draw_board
from boards.importing.importer import import_game
from boards.importing.pdf import open_pdf, render_page
from boards.printing.pack_pdf import print_pack
from boards.puzzle.key import read_key, read_layout
from boards.review import Review
from tests.boards.puzzle.pages import NAMES, page_with_key, scene_and_targets
from vision.loading import flatten, load_picture


@pytest.mark.parametrize("style", STYLES)
def test_every_target_of_a_key_is_placed_in_the_scene(style):
    page = page_with_key(style)
    pack = read(page)
    assert astuple(score(page, pack)) == (len(NAMES), len(NAMES), 0, 0, 0)
    if STYLES[style].label == "caption":
        assert {card.name for card in pack.cards} == set(NAMES)


@pytest.mark.parametrize(
    ("table", "style"),
    [
        ("oak", "below, with captions"),
        ("dots", "below, in a table"),
        ("white", "above, in boxes"),
        ("blue checks", "all round, with captions"),
    ],
)
def test_a_photograph_of_a_curved_page_is_read(table, style):
    page = photographed(page_with_key(style), table, np.random.default_rng(0), width=2000)
    assert astuple(score(page, read(page))) == (len(NAMES), len(NAMES), 0, 0, 0)


@pytest.mark.parametrize("turns", range(4))
def test_things_that_recur_round_the_edge_of_a_crowd_are_no_key(turns):
    board = scene_and_targets()[0].pixels
    assert read_layout(np.ascontiguousarray(np.rot90(board, turns))) is None


def test_large_things_on_plain_ground_are_no_key_to_the_sky_above_them():
    layout = read_layout(draw_board(3, "space", "sparse").pixels)
    assert layout is None or not layout.is_obvious


def test_a_webcams_blurred_captions_are_neither_targets_nor_wrong_names():
    frame = Stage(page_with_key().pixels, Viewpoint(rotation=3, tilt=12, fill=0.42)).film()
    pack = read(Page(frame, {}))
    assert len(pack.cards) == len(NAMES) and {card.name for card in pack.cards} <= {*NAMES, None}


def test_a_key_whose_targets_are_all_drawn_differently_leaves_them_to_a_person():
    pack = read(page_with_key("both sides, with tick boxes", hidden=False))
    review = Review.of(pack)
    assert pack.puzzle and len(review.unplaced) + len(review.doubts) == len(NAMES)


@pytest.mark.parametrize("has_key", [False, True])
def test_a_folder_of_targets_is_placed_and_named(has_key, tmp_path):
    scene, targets = scene_and_targets()
    scene = page_with_key() if has_key else scene
    Image.fromarray(scene.pixels).save(tmp_path / "scene.png")
    (folder := tmp_path / "targets").mkdir()
    for name, target in targets.items():
        Image.fromarray(target).save(folder / f"{name}.png")
    pack = import_game(tmp_path / "scene.png", [folder], crop=False)
    assert score(scene, pack).right == len(NAMES)
    assert {card.name for card in pack.cards} == set(NAMES)


@pytest.mark.slow
def test_a_worksheet_is_read_back_from_a_grey_print(app_pack, tmp_path):
    with open_pdf(print_pack(app_pack, parts=["worksheet"]).to_bytes(), "sheet") as pdf:
        Image.fromarray(render_page(pdf, 0, dpi=170)).convert("L").save(tmp_path / "sheet.jpg")
    pack = pack_from_picture(tmp_path / "sheet.jpg")
    review = Review.of(pack)
    assert pack.puzzle and len(pack.cards) == 10 and not review.doubts and not review.unplaced


@pytest.mark.slow
@pytest.mark.parametrize("name", ["faces", "park", "market"])
def test_real_pages(name, shared_data):
    page = real_page(shared_data, name)
    result = score(page, read(page))
    assert result.right == result.targets and not result.wrong_without_flag and not result.extra


@pytest.mark.slow
def test_a_picture_of_a_real_key_is_its_several_targets(shared_data):
    folder = shared_data / "puzzles" / "gh-15"
    pack = import_game(folder / "scene.jpg", [shared_data / "pages" / "market-key.jpg"], crop=False)
    result = score(loose_puzzle(folder)[0], pack)
    assert result.right >= 13 and not result.wrong_without_flag and not result.extra


@pytest.mark.slow
def test_a_real_target_that_looks_like_a_framed_card_goes_with_its_folder(shared_data):
    folder = shared_data / "puzzles" / "ce-01"
    pack = import_game(folder / "scene.jpg", [folder / "targets"], crop=False)
    assert score(loose_puzzle(folder)[0], pack).right == 12


@pytest.mark.slow
def test_a_real_key_in_colour_is_not_taken_for_framed_cards(shared_data, tmp_path):
    page = real_page(shared_data, "faces")
    Image.fromarray(page.pixels[:, :1436]).save(tmp_path / "scene.jpg")
    Image.fromarray(page.pixels[:, 1440:]).save(tmp_path / "key.jpg")
    result = score(page, import_game(tmp_path / "scene.jpg", [tmp_path / "key.jpg"], crop=False))
    assert result.right >= 13 and not result.wrong_without_flag and not result.extra


def test_a_crop_of_the_board_that_looks_like_a_key_is_one_card(tmp_path):
    board = Image.new("RGB", (1800, 1200), "white")
    board.paste(Image.fromarray(scene_and_targets()[0].pixels))
    for number, target in enumerate(list(scene_and_targets()[1].values())[:4]):
        board.paste(Image.fromarray(target), (1220 + 140 * (number % 2), 820 + 140 * (number // 2)))
    board.save(tmp_path / "board.png")
    board.crop((1200, 800, 1480, 1080)).save(tmp_path / "card.png")
    assert len(read_key(load_picture(tmp_path / "card.png"))) == 4
    (card,) = import_game(tmp_path / "board.png", [tmp_path / "card.png"], crop=False).cards
    assert card.is_at(1210, 810)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["book-3", "page-turn"])
def test_the_text_of_a_real_book_is_no_key(name, shared_data):
    pack = read(Page(flatten(load_picture(shared_data / "footage" / name / "board.jpg")), {}))
    assert pack is None or pack.puzzle is None
