from dataclasses import replace

import numpy as np
import pytest

from boards.art.emoji import CREDIT
from boards.importing.importer import import_game
from boards.importing.pdf import open_pdf, render_page, whole_poster
from boards.pack import YELLOW_KINDS, Picture, write_pack
from boards.printing.pack_pdf import PARTS, print_pack
from boards.review import Review
from tests.boards.importing.test_importer import assert_same_cards
from zoomin.cli import main


@pytest.fixture(scope="module")
def printed(app_pack, tmp_path_factory):
    """A pack of ten cards, with every colour and yellow kind, and its PDF."""
    yellow = [card for card in app_pack.cards if card.yellow_kind]
    others = [
        card
        for colour in ("green", "blue", "purple")
        for card in [c for c in app_pack.cards if c.colour == colour][:2]
    ]
    cards = tuple(replace(card, id=number) for number, card in enumerate([*others, *yellow], 1))
    pack, folder = replace(app_pack, name="Zoë’s board", cards=cards), tmp_path_factory.mktemp("printed")
    write_pack(pack, folder / "pack")
    assert main(["print", str(folder / "pack"), str(folder / "game.pdf"), "--width", "330"]) == 0
    return pack, folder / "game.pdf"


def test_the_pdf_has_every_part_at_300_dpi(printed):
    pack, file = printed
    with open_pdf(file, "game") as pdf:
        texts = [page.get_textpage().get_text_bounded() for page in pdf]
        assert whole_poster(pdf).shape[1] / 330 * 25.4 >= 300
        last_sheet = render_page(pdf, 3, dpi=254)
    assert len(texts) == 6
    for text, words in zip(
        texts, ["A1", "A2", "sheet 1 of 2", "sheet 2 of 2", "Cheat grid", "OpenMoji"], strict=True
    ):
        assert words in text
        assert "50 mm" in text
        assert pack.name in text
    inked = np.ptp(last_sheet, axis=2) > 100
    assert [inked.any(axis=axis).sum() / 10 for axis in (0, 1)] == pytest.approx([63.5, 88.9], abs=0.3)


@pytest.mark.parametrize("part", [part for part in PARTS if part != "rules"])
def test_without_the_rules_every_page_has_the_credits(printed, part):
    pack = replace(printed[0], credits=(CREDIT,))
    with open_pdf(print_pack(pack, width=100, parts=[part]).to_bytes(), "game") as pdf:
        texts = [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]
    assert texts and all(CREDIT in text for text in texts)


@pytest.mark.slow
def test_the_printed_pages_import_back_into_an_equal_pack(printed):
    pack, file = printed
    again = import_game(file, [file])
    assert {card.yellow_kind for card in pack.cards} == {None, *YELLOW_KINDS}
    assert (again.name, again.grid, again.credits) == (pack.name, pack.grid, pack.credits)
    assert np.abs(again.board.pixels.astype(int) - pack.board.pixels).mean() < 6
    assert [card.id for card in again.cards] == [card.id for card in pack.cards]
    assert_same_cards(again.cards, pack.cards)
    assert (Review.of(again).unplaced, Review.of(again).notes) == ((), ())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing", "out.pdf"], "no such pack"),
        (["pack", "out.pdf", "--width", "nan"], "100 to 1500 mm"),
        (["pack", "nowhere/out.pdf"], "there is no folder"),
        (["pack", "out.png"], "out.png must end in .pdf"),
        (["pack", "pack/pack.json"], "would overwrite"),
    ],
)
def test_bad_input_gets_one_line(arguments, message, printed, monkeypatch, capsys):
    monkeypatch.chdir(printed[1].parent)
    assert main(["print", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_printing_warns_of_pictures_under_100_dpi(app_pack, tmp_path, capsys):
    def plain(width, height):
        return Picture.from_pixels(np.full((height, width, 3), 200, np.uint8))

    # A square picture is printed 1.87 inches wide.
    cards = tuple(
        replace(card, picture=plain(side, side))
        for card, side in zip(app_pack.cards, (56, 190), strict=False)
    )
    pack = replace(app_pack, board=plain(app_pack.width, app_pack.height), cards=cards, extras={})
    widest = int(pack.width * 0.254)
    write_pack(pack, tmp_path / "pack")
    assert main(["print", str(tmp_path / "pack"), str(tmp_path / "a.pdf"), "--width", str(widest + 1)]) == 0
    said = capsys.readouterr().err
    assert f"at 99 dpi and will look blurred. For 100 dpi, print it at most {widest} mm wide" in said
    assert "On 1 of 2 cards the picture comes out under 100 dpi, down to 30," in said
    assert print_pack(replace(pack, cards=cards[1:]), width=widest).warning is None
    assert print_pack(pack, width=widest + 1, parts=["rules"]).warning is None
