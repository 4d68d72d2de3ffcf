from dataclasses import replace

import cv2
import numpy as np
import pytest

from boards.art.emoji import CREDIT
from boards.grid import Box, Grid
from boards.importing.pdf import label_of, open_pdf, render_page
from boards.pack import Card, Pack, Picture, Place, Puzzle
from boards.printing.excerpt import LEAST_MM, choose_excerpt, side_of
from boards.printing.pack_pdf import print_pack
from boards.review import Review
from common.errors import InputError
from tests.webapp.fixtures import SMALL_PACK
from zoomin.cli import main

SIDE = 60
# These three are one grey.
RED, GREEN, GREY = (250, 70, 70), (40, 180, 60), (124, 124, 124)


def doodle(seed, ink=(0, 0, 0), ground=(255, 255, 255), side=SIDE):
    rng, picture = np.random.default_rng(seed), np.full((side, side, 3), ground, np.uint8)
    return cv2.polylines(picture, [rng.integers(3, side - 3, (9, 2), np.int32)], True, ink, 4, cv2.LINE_AA)


def pack_of(*things, size=(700, 500)):
    """Return a pack with a card for each (picture, corner, corner, ...)."""
    board, cards = np.full((size[1], size[0], 3), 255, np.uint8), []
    for number, (picture, *corners) in enumerate(things, 1):
        side = len(picture)
        for x, y in corners:
            board[y : y + side, x : x + side] = picture
        places = tuple(Place.from_box(x, y, x + side, y + side) for x, y in corners)
        cards.append(Card(number, Picture.from_pixels(picture), "green", 1, places, name=f"thing {number}"))
    return Pack("Doodles", Picture.from_pixels(board), Grid(), tuple(cards), (CREDIT,))


def chosen(pack):
    return [target.card.id for target in choose_excerpt(pack, 186, 170).targets]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_worksheet_is_a_page_to_search_and_a_page_of_answers(paper, size, tmp_path, capsys):
    file = tmp_path / "sheet.pdf"
    assert main(["print", str(SMALL_PACK), str(file), "--only", "worksheet", "--paper", paper]) == 0
    assert "ruler" not in capsys.readouterr().err
    with open_pdf(file, "sheet") as pdf:
        assert [page.get_size() for page in pdf] == [pytest.approx(size, abs=1)] * 2
        sheet, answers = (page.get_textpage().get_text_range().split() for page in pdf)
    assert "Name" in sheet and "Answers" not in sheet
    assert answers[0] == "Answers" and answers.count("10") == 2 and "11" not in answers


def test_every_copy_is_ringed_and_the_sheet_keeps_its_credits():
    pack = pack_of((doodle(1), (40, 40), (560, 380)), (doodle(2), (300, 200)))
    with open_pdf(print_pack(pack, parts=["worksheet"]).to_bytes(), "sheet") as pdf:
        text, label = " ".join(pdf[0].get_textpage().get_text_range().split()), label_of(pdf)
        sheet, answers = (render_page(pdf, index, dpi=100) for index in (0, 1))
    assert "thing 1 (find 2)" in text and CREDIT in text and label.credits == (CREDIT,)
    ink = (sheet.max(axis=2) < 100).astype(np.uint8)
    frame = max(cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    left, top, width, height = cv2.boundingRect(frame)
    red = (np.ptp(answers[top : top + height, left : left + width], axis=2) > 120).astype(np.uint8)
    rings = cv2.findContours(red, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    zoom = width / pack.width
    for place in (place for card in pack.cards for place in card.places):
        assert (
            sum(cv2.pointPolygonTest(ring, (place.x * zoom, place.y * zoom), True) > 30 for ring in rings)
            == 1
        )
    assert len(rings) == 3


def test_a_wide_board_is_cut_down_to_where_its_cards_are():
    corners = [(2900 + 130 * column, 1000 + 150 * row) for column in range(5) for row in range(3)]
    pack = pack_of(*((doodle(seed), at) for seed, at in enumerate([(50, 50), *corners])), size=(4000, 2000))
    excerpt = choose_excerpt(pack, 186, 170)
    assert len(excerpt.targets) == 10 and excerpt.view.left > 2000
    assert excerpt.picture.shape[1] / 300 * 25.4 == pytest.approx(186, abs=0.2)
    assert all(side_of(target.places[0]) * excerpt.scale >= LEAST_MM for target in excerpt.targets)


def test_what_fades_or_gets_a_twin_in_grey_or_is_tiny_is_no_target():
    pack = pack_of(
        (doodle(1), (40, 40)),
        (doodle(2, RED), (200, 40)),
        (doodle(2, GREEN), (400, 40)),
        (doodle(3, RED, GREY), (40, 300)),
        (doodle(4, side=16), (400, 300)),
    )
    assert chosen(pack) == [1]
    assert "only 1 to find" in print_pack(pack, parts=["worksheet"]).warning


def test_a_puzzle_gives_its_scene_without_its_key_and_its_doubtful_targets():
    pack = pack_of(*((doodle(seed), (40 + 150 * seed, 100)) for seed in range(3)), (doodle(0), (40, 420)))
    # A puzzle may draw a target quite differently in its key.
    cards = (
        pack.cards[0],
        *(replace(card, picture=Picture.from_pixels(doodle(9))) for card in pack.cards[1:3]),
    )
    pack = replace(pack, cards=cards, puzzle=Puzzle(Box(0, 0, 700, 400), {1: Box(40, 420, 100, 480)}))
    assert choose_excerpt(pack, 186, 170).view == pack.puzzle.scene
    assert chosen(Review(doubts={3: ("It may be elsewhere.",)}).attached_to(pack)) == [1, 2]


def test_a_pack_with_nothing_to_find_is_refused():
    for pack in (pack_of(), pack_of((doodle(3, RED, GREY), (40, 300)))):
        with pytest.raises(InputError, match="no worksheet can be made of Doodles"):
            print_pack(pack, parts=["worksheet"])
