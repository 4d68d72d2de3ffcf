import json
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from benchmarks.importing.camera import photograph_cards
from benchmarks.importing.designs import DESIGNS
from benchmarks.importing.games import foreign_game, tally
from boards.card_face import draw_card_face
from boards.grid import Grid
from boards.importing import locating
from boards.importing.editing import recolour_card
from boards.importing.illustration import cut_illustration
from boards.importing.importer import add_cards, import_game
from boards.pack import read_pack, write_pack
from boards.review import Review
from common.errors import InputError
from zoomin.cli import main


def assert_same_cards(found, wanted):
    assert [(c.colour, c.yellow_kind, c.zone) for c in found] == [
        (c.colour, c.yellow_kind, c.zone) for c in wanted
    ]
    for one, other in zip(found, wanted, strict=True):
        assert math.dist((one.places[0].x, one.places[0].y), (other.places[0].x, other.places[0].y)) < 5


def by_place(cards):
    return sorted(cards, key=lambda card: (card.zone, card.colour, card.places[0].x))


@pytest.fixture(scope="module")
def first_import(photographed_game):
    return import_game(photographed_game / "board.png", [photographed_game / "first.jpg"], grid=Grid(3, 2))


def test_photographed_cards_get_their_places_and_colours(first_import, app_pack):
    assert_same_cards(by_place(first_import.cards), by_place(app_pack.cards[:6]))
    assert (first_import.width, first_import.height) == (app_pack.width, app_pack.height)
    assert Review.of(first_import).unplaced == ()


def test_a_card_photographed_twice_is_kept_once_with_its_corrections(first_import, photographed_game):
    corrected = first_import
    for card in first_import.cards:
        corrected = recolour_card(corrected, card.id, "yellow", "+3")
    more = add_cards(corrected, [photographed_game / "second.jpg"])
    assert len(more.cards) == 8
    assert more.cards[:6] == corrected.cards
    assert "2 of the cards had been photographed before" in Review.of(more).notes[-1]


@pytest.mark.parametrize(("design", "table"), [("white margin", "green checks"), ("porthole", "pine")])
def test_other_designs(design, table, app_pack, photographed_game, tmp_path):
    rng = np.random.default_rng(2)
    game = foreign_game(app_pack.board.pixels, DESIGNS[design], 4, rng)
    (tmp_path / "cards.jpg").write_bytes(
        photograph_cards([c.face for c in game.cards], table, rng, 1200).jpeg
    )
    result = tally(game, import_game(photographed_game / "board.png", [tmp_path / "cards.jpg"]))
    assert (result.right, result.wrong_with_flag, result.wrong_without_flag) == (4, 0, 0)


def test_cards_that_cannot_be_located_are_listed_with_the_reason(app_pack, photographed_game, tmp_path):
    faces = [draw_card_face(card, 300) for card in app_pack.cards[:4]]
    stranger = np.random.default_rng(0).integers(0, 255, (9, 9, 3), np.uint8).repeat(12, 0).repeat(12, 1)
    faces[1] = draw_card_face(replace(app_pack.cards[1], colour="purple"), 300, stranger)
    faces[3] = draw_card_face(app_pack.cards[3], 300, stranger[::-1].copy())
    table = Image.new("RGB", (1200, 500), (120, 100, 90))
    for number, face in enumerate(faces):  # the last one runs off the right edge
        table.paste(Image.fromarray(face), (30 + 345 * number, 40))
    table.save(tmp_path / "table.png")
    files = [str(photographed_game / "board.png"), str(tmp_path / "table.png")]
    assert main(["board", "import", *files, "--out", str(tmp_path / "pack"), "--grid", "3x2"]) == 1
    pack = read_pack(tmp_path / "pack")
    assert_same_cards(pack.cards, app_pack.cards[0:3:2])
    assert [(card.source, card.colour, card.reason) for card in Review.of(pack).unplaced] == [
        ("table.png", "purple", locating.NOT_THERE),
        ("table.png", app_pack.cards[3].colour, locating.HIDDEN),
    ]


def test_the_command_names_a_bad_file_goes_on_and_keeps_no_location(photographed_game, tmp_path, capsys):
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x8825] = {1: "N", 2: (51.0, 30.0, 0.0), 28: b"SecretStreet"}
    folder = tmp_path / "photos"
    folder.mkdir()
    for name, source in (("board.jpg", "board.png"), ("cards.jpg", "second.jpg")):
        with Image.open(photographed_game / source) as picture:
            picture.rotate(90, expand=True).save(folder / name, exif=exif, quality=95)
    (folder / "broken.jpg").write_bytes((folder / "cards.jpg").read_bytes()[:3000])
    (folder / ".DS_Store").write_bytes(b"\0")
    out = tmp_path / "pack"
    arguments = ["board", "import", str(folder / "board.jpg"), str(folder), "--out", str(out), "--json"]

    assert main([*arguments, "--grid", "2x1", "--numbering", "7,9"]) == 0
    printed = capsys.readouterr()
    described = json.loads(printed.out)
    assert (len(described["cards"]), described["width"], described["unplaced"]) == (4, 900, [])
    assert {card["zone"] for card in described["cards"]} <= {7, 9}
    assert described["notes"] == ["broken.jpg is a cut-off or damaged JPEG file"]
    assert "broken.jpg" in printed.err
    for file in filter(lambda path: path.is_file(), out.rglob("*")):
        assert b"SecretStreet" not in file.read_bytes()
        assert b"Exif" not in file.read_bytes()

    before = read_pack(out)
    assert main(arguments) == 2
    assert "already exists" in capsys.readouterr().err
    assert read_pack(out) == before


def test_an_interrupted_import_leaves_the_old_pack_whole(photographed_game, app_pack, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    write_pack(app_pack, tmp_path / "pack")
    monkeypatch.setattr("boards.importing.importer.read_board", interrupt)
    files = [str(photographed_game / name) for name in ("board.png", "second.jpg")]
    assert main(["board", "import", *files, "--out", str(tmp_path / "pack"), "--force"]) != 0
    assert read_pack(tmp_path / "pack") == app_pack


def test_a_picture_without_cards_is_named(photographed_game, tmp_path):
    Image.new("RGB", (400, 300), "tan").save(tmp_path / "table.png")
    with pytest.raises(InputError, match=r"no card was found in table\.png"):
        import_game(photographed_game / "board.png", [tmp_path / "table.png"])


def test_a_round_drawing_is_not_peeled_like_a_frame():
    panel = np.full((300, 280, 3), 255, np.uint8)
    cv2.circle(panel, (140, 150), 118, (250, 200, 30), -1)
    cv2.line(panel, (100, 190), (180, 110), (200, 0, 0), 20)
    assert cut_illustration(panel).shape[:2] == pytest.approx((236, 236), abs=6)


def test_one_photograph_does_not_change_what_is_read_from_another(app_pack, photographed_game, tmp_path):
    table = Image.new("RGB", (900, 500), (120, 85, 40))
    for number, card in enumerate(app_pack.cards[8:10]):
        table.paste("white", (100 + 400 * number, 60, 380 + 400 * number, 440))
        drawing = ImageOps.contain(Image.fromarray(card.picture.pixels), (190, 190))
        table.paste(drawing, (145 + 400 * number, 150), drawing)
    table.save(tmp_path / "plain.png")
    pack = import_game(
        photographed_game / "board.png", [photographed_game / "second.jpg", tmp_path / "plain.png"]
    )
    assert len(pack.cards) == 6
    for found, true in zip(pack.cards[4:], app_pack.cards[8:10], strict=True):
        assert true.is_at(found.places[0].x, found.places[0].y)
        assert found.difficulty is not None


def test_the_grid_comes_from_the_printed_zones(photographed_game, app_pack):
    pack = import_game(
        photographed_game / "board.png", [photographed_game / n for n in ("first.jpg", "second.jpg")]
    )
    assert pack.grid != Grid()
    assert_same_cards(by_place(pack.cards), by_place(app_pack.cards[:8]))
