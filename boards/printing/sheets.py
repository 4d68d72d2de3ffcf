"""Sheets of cards with cut lines, and the footer with its ruler."""

import math
from collections.abc import Callable, Sequence

from boards.printing.document import FAINT, Box, Document
from vision.loading import Pixels

CARD_MM = (63.5, 88.9)
RULER_MM = 50
CUTTING_HINT = "Cut along the dashed lines."
# Most home printers leave about this much of each edge blank.
UNPRINTABLE_MM = 5.0
_CUT_MARK_MM = 2.0

Face = Pixels | bytes | Callable[[Document, Box], None]


def add_card_sheets(
    document: Document, faces: Sequence[Face], size: tuple[float, float] = CARD_MM, label: str = "Cards"
) -> list[Box]:
    """Lay cards edge to edge, so that one cut serves two, and return where each lies on its sheet.

    A face is a picture, or a function that draws one in a box.
    """
    width, height = size
    columns, rows = (
        int((paper - 2 * UNPRINTABLE_MM) // card) for paper, card in zip(document.paper, size, strict=True)
    )
    per_sheet = columns * rows
    sheets = math.ceil(len(faces) / per_sheet)
    places = []
    for sheet in range(sheets):
        page = document.add_page()
        block = page.centred(columns * width, rows * height)
        on_sheet = faces[sheet * per_sheet : (sheet + 1) * per_sheet]
        for index, face in enumerate(on_sheet):
            row, column = divmod(index, columns)
            box = Box(block.left + column * width, block.top + row * height, width, height)
            if callable(face):
                face(document, box)
            else:
                document.picture(box, face)
            places.append(box)
        used_rows = math.ceil(len(on_sheet) / columns)
        _draw_cut_lines(document, block, size, min(columns, len(on_sheet)), used_rows)
        caption = f"{label}, sheet {sheet + 1} of {sheets}. {CUTTING_HINT}"
        add_footer(document, page, caption, at_side=block.left > block.top)
    return places


def _draw_cut_lines(
    document: Document, block: Box, size: tuple[float, float], columns: int, rows: int
) -> None:
    right, bottom = block.left + columns * size[0], block.top + rows * size[1]
    for column in range(columns + 1):
        x = block.left + column * size[0]
        document.line((x, block.top - _CUT_MARK_MM), (x, bottom + _CUT_MARK_MM), width=0.15, dashed=True)
    for row in range(rows + 1):
        y = block.top + row * size[1]
        document.line((block.left - _CUT_MARK_MM, y), (right + _CUT_MARK_MM, y), width=0.15, dashed=True)


def add_footer(document: Document, page: Box, caption: str, *, at_side: bool = False) -> None:
    """Draw a caption, and a ruler to check the printer's scale, at the bottom or on the right."""
    document.has_ruler = True
    if at_side:
        # A quarter turn about this point carries a page-high strip at the bottom onto the right margin.
        with document.pdf.rotation(90, page.width / 2, page.height - page.width / 2):
            _draw_footer(document, page.height, page.height, caption)
    else:
        _draw_footer(document, page.width, page.height, caption)


def _draw_footer(document: Document, length: float, edge: float, caption: str) -> None:
    left, base = 12.0, edge - UNPRINTABLE_MM - 1
    document.line((left, base), (left + RULER_MM, base))
    for mm in range(RULER_MM + 1):
        tick = 3.0 if mm % 10 == 0 else 2.0 if mm % 5 == 0 else 1.2
        document.line((left + mm, base), (left + mm, base - tick), width=0.12)
    start = left + RULER_MM + 2
    document.text(
        Box(start, base - 3, 44, 3.5), f"{RULER_MM} mm when printed at actual size", 7, colour=FAINT
    )
    rest = Box(start + 45, base - 3, length - start - 45 - left, 3.5)
    document.text(rest, f"{caption} {document.title}", 7, align="R", colour=FAINT)
    if document.footer_credits:
        above = Box(20, base - 5.5, length - 40, 2.5)  # Between a poster's arrows.
        document.text(above, " ".join(document.footer_credits), 5, colour=FAINT)
