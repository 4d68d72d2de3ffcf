"""The PDF, as a printer and then a camera would see it."""

from collections import Counter
from functools import cache, partial

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.referee.stage import Viewpoint
from benchmarks.zoomies.tables import face, judge, lay_out, random_view
from boards.importing.pdf import open_pdf, render_page
from games.zoomies.art import printing
from games.zoomies.art.faces import CARD, FRAME, IDS, YOUR_PET, face_pixels
from games.zoomies.art.pet import Pet, pet_photo
from games.zoomies.art.reader import read_cards
from zoomin.cli import main

DPI = 60
MM = 25.4 / DPI


@pytest.fixture(scope="module", autouse=True)
def coarse_ink():
    """The pages are read at 60 dpi, and drawing at 300 would be most of these tests' time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(printing, "face_pixels", partial(face_pixels, width=200))
        patch.setattr(printing, "_printed", cache(printing._printed.__wrapped__))
        yield


@pytest.mark.parametrize(("paper", "size", "sheets"), [("a4", (210, 297), 6), ("letter", (215.9, 279.4), 1)])
def test_the_cards_print_at_their_size_and_are_read_back(tmp_path, paper, size, sheets):
    photo, out = tmp_path / "pet.png", tmp_path / "deck.pdf"
    Image.effect_mandelbrot((300, 200), (-2, -1, 1, 1), 30).save(photo)
    flags = ["--paper", paper, "--pet-name", "Zoë 小白", "--pet-photo", str(photo)]
    assert main(["print", "zoomies", str(out), *flags]) == 0
    with open_pdf(out.read_bytes(), out.name) as pdf:
        assert len(pdf) == 7
        assert "Pet Parent Handicap" in " ".join(pdf[6].get_textpage().get_text_range().split())
        pages = [render_page(pdf, number, dpi=DPI) for number in range(sheets)]
    for number, page in enumerate(pages):
        assert np.multiply(page.shape[1::-1], MM) == pytest.approx(size, abs=0.6)
        cards = sorted(read_cards(page), key=lambda seen: seen.id)
        assert [seen.id for seen in cards] == list(IDS[number * 9 : number * 9 + 9])
        corners = np.array([seen.corners for seen in cards]) * MM
        assert np.abs(corners[:, 2] - corners[:, 0] - (63.5, 88.9)).max() < 1.5
        assert corners[4, 0] - corners[0, 0] == pytest.approx((63.5, 88.9), abs=0.4)
    # By the ink alone: the frames of three cards across and three down.
    rows, columns = np.nonzero(cv2.erode((pages[0].max(axis=2) < 110).astype(np.uint8), np.ones((3, 3))))
    margins = 2 * FRAME.left * 63.5 / CARD.right
    spans = (np.ptp(columns) + 3) * MM + margins, (np.ptp(rows) + 3) * MM + margins
    assert spans == pytest.approx((3 * 63.5, 3 * 88.9), abs=0.9)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--pet-name", "Pack"], "is a call"),
        (["--pet-name", ""], "empty"),
        (["--pet-photo", __file__], "test_printed_deck.py"),
    ],
)
def test_a_bad_pet_prints_nothing(tmp_path, capsys, flags, message):
    assert main(["print", "zoomies", str(tmp_path / "deck.pdf"), *flags]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.glob("*.pdf"))


def test_cards_are_read_in_perspective_blur_and_glare():
    views = [random_view(np.random.default_rng([7, index])) for index in range(4)]
    assert sum((judge(view, read_cards(view.frame)) for view in views), Counter()) == {"right": 8}


def on_the_table(picture, **viewpoint):
    stage, _ = lay_out({"": picture}, Viewpoint(fill=0.25, **viewpoint), np.random.default_rng(0))
    return [seen.id for seen in read_cards(stage.film())]


@pytest.mark.parametrize("fur", [0, 255])
def test_your_pet_is_read_whatever_its_photograph_and_name(fur):
    pet = Pet("ポチ", pet_photo(np.full((9, 9, 3), fur, np.uint8)))
    assert on_the_table(face_pixels(YOUR_PET, pet, 300)) == [YOUR_PET]


def test_a_card_is_read_in_a_mirror():
    assert on_the_table(face("ZM-017"), mirrored=True) == ["ZM-017"]


@pytest.mark.parametrize("hidden", [np.s_[150:400, 20:280], np.s_[20:330, 20:280]])
def test_a_card_with_what_tells_it_apart_covered_is_not_guessed(hidden):
    picture = face("ZM-017").copy()
    picture[hidden] = (224, 172, 140)
    assert on_the_table(picture) in ([None], [])


def test_half_of_one_card_and_half_of_another_is_neither():
    assert on_the_table(np.vstack([face("ZM-001")[:150], face("ZM-046")[150:]])) == [None]


def test_another_picture_in_a_dark_frame_is_no_card():
    picture = face("ZM-001").copy()
    picture[20:-20, 20:-20] = cv2.resize(
        np.random.default_rng(0).integers(0, 256, (9, 7, 3), np.uint8), (260, 380)
    )
    assert not any(on_the_table(picture))
