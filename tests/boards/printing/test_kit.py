import numpy as np
import pytest

from boards.importing.pdf import open_pdf, render_page
from boards.printing import CARD_MM, PAPERS, Box, Document, add_card_sheets, add_poster, add_rule_sheet
from boards.printing.poster import OVERLAP_MM

PIXELS_PER_MM = 4


def pages_of(document):
    with open_pdf(document.to_bytes(), "test") as pdf:
        return [render_page(pdf, index, PIXELS_PER_MM * 25.4) for index in range(len(pdf))]


def words_of(document):
    with open_pdf(document.to_bytes(), "test") as pdf:
        return pdf[0].get_textpage().get_text_bounded()


def extent(mask):
    """Width and height in millimetres."""
    return tuple((np.ptp(np.flatnonzero(mask.any(axis=axis))) + 1) / PIXELS_PER_MM for axis in (0, 1))


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_cards_to_a_sheet_at_their_true_size_with_a_true_ruler(paper):
    document = Document("Test", paper)
    faces = [
        np.full((7, 5, 3), (255, 0, 0) if number == 4 else (0, 0, 255), np.uint8) for number in range(10)
    ]
    boxes = add_card_sheets(document, faces)
    first, _ = pages_of(document)
    assert first.shape[1::-1] == pytest.approx(np.multiply(PAPERS[paper], PIXELS_PER_MM), abs=1.1)
    assert extent((first[..., 0] > 200) & (first[..., 2] < 60)) == pytest.approx(CARD_MM, abs=0.5)
    beyond = boxes[8].bottom + 3 if paper == "a4" else boxes[8].right + 3
    margin = (first if paper == "a4" else first.swapaxes(0, 1))[round(beyond * PIXELS_PER_MM) :, :, 0] < 230
    runs = [np.diff(np.flatnonzero(np.diff(line, prepend=False, append=False)))[::2] for line in margin]
    assert max(run.max(initial=0) for run in runs) / PIXELS_PER_MM == pytest.approx(50, abs=0.6)


def test_the_sheets_of_a_poster_overlap_and_add_up_to_its_width():
    document = Document("Test")
    add_poster(document, np.full((20, 100, 3), (255, 0, 0), np.uint8), 500)
    widths = [extent((page[..., 0] > 200) & (page[..., 2] < 60))[0] for page in pages_of(document)]
    assert len(widths) == 2
    assert sum(widths) - OVERLAP_MM == pytest.approx(500, abs=1)


@pytest.mark.parametrize("name", ["Łukasz", "Мурка", "たま 猫", "**{nb}** <b>"])
def test_a_name_prints_as_it_was_typed(name, computer_fonts):
    document = Document("Test")
    document.text(document.add_page().inset(20), name, 20, heading=True)
    assert words_of(document).replace(" ", "") == name.replace(" ", "") and document.warning is None


def test_a_name_with_no_font_still_prints_and_says_what_to_install(computer_fonts):
    document = Document("Test")
    document.text(document.add_page().inset(20), "Rex 小白", 20, heading=True)
    assert "Rex" in words_of(document) and "Noto Sans CJK" in document.warning


def test_a_hebrew_heading_runs_from_the_right():
    document = Document("Test")
    document.text(document.add_page().inset(20), "ש.", 40, heading=True)
    heights = (pages_of(document)[0][..., 0] < 128).sum(axis=0)
    inked = heights[heights > 0]
    assert (
        inked[: len(inked) // 5].max() < inked[-len(inked) // 5 :].max() / 2
    )  # The full stop is on the left.


def test_long_text_stays_in_its_box():
    document = Document("Test")
    document.add_page()
    document.text(Box(20, 20, 40, 10), "Wolfeschlegelsteinhausen\0 مرحبا 🐶 " * 12, 30)
    width, height = extent(pages_of(document)[0][..., 0] < 200)
    assert 20 < width <= 40.5
    assert height <= 10.5


def test_long_rules_still_take_one_page():
    document = Document("Test")
    add_rule_sheet(document, "Rules", [("Part", ["Some words."] * 8)] * 9, ["Art by someone"])
    assert document.pdf.pages_count == 1
    assert words_of(document).count("Some") == 72
