"""ZOOB on paper."""

import numpy as np

from boards.art.rendering import render
from boards.importing.pdf import open_pdf
from games.zoob.art.pieces import COLOURS, bounds_of, draw_build
from games.zoob.rules.cards import CREATION_CARDS
from games.zoob.rules.pieces import KINDS, counts
from zoomin.cli import main


def test_a_picture_has_each_piece_where_its_data_says_and_is_not_cut_off():
    for card in CREATION_CARDS.values():
        view = bounds_of(card.creation)
        picture = render(draw_build(card.creation), view, 20)
        assert not picture[[0, -1], :, 3].any() and not picture[:, [0, -1], 3].any(), card.name
        for name, count in counts(card.pieces).items():
            colour = list(bytes.fromhex(COLOURS[KINDS[name].colour][0][1:]))
            assert np.all(picture[..., :3] == colour, axis=2).any() == (count > 0), card.name


def test_zoomin_print_zoob_gives_every_part(tmp_path, monkeypatch):
    monkeypatch.setattr("games.zoob.art.printing.PIXELS_PER_MM", 2)
    out = tmp_path / "zoob.pdf"
    assert main(["print", "zoob", str(out), "--paper", "letter"]) == 0
    with open_pdf(out.read_bytes(), out.name) as pdf:
        pages = [
            (page.get_textpage().get_text_range(), len(list(page.get_objects(filter=[3])))) for page in pdf
        ]
    pictures = {
        part: sum(count for text, count in pages if part in text)
        for part in ("Board", "Cards,", "Pieces.", "Pawns.")
    }
    assert pictures == {"Board": 4, "Cards,": 24, "Pieces.": 37, "Pawns.": 4}
    assert "FINISH" in pages[0][0]
