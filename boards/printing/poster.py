"""A board on one large page, or tiled over ordinary sheets."""

import math
from dataclasses import dataclass
from string import ascii_uppercase

from boards.printing.document import FAINT, Box, Document, encode
from boards.printing.sheets import add_footer
from common.errors import InputError
from vision.loading import Pixels

OVERLAP_MM = 10.0
MIN_WIDTH_MM, MAX_WIDTH_MM = 100, 1500
_MARGIN_MM = 12.0


@dataclass(frozen=True)
class Tiling:
    sheet: tuple[float, float]
    columns: int
    rows: int

    @property
    def window(self) -> Box:
        """Return the part of a sheet that shows the picture."""
        return Box(0, 0, *self.sheet).inset(_MARGIN_MM)

    def widest(self, aspect: float) -> float:
        """Return the width of the largest picture that fits on these sheets.

        `aspect` is width over height.
        """
        width = self.columns * (self.window.width - OVERLAP_MM) + OVERLAP_MM
        height = self.rows * (self.window.height - OVERLAP_MM) + OVERLAP_MM
        return min(width, height * aspect)


def fewest_sheets(paper: tuple[float, float], width: float, height: float) -> Tiling:
    """Return the tiling, portrait or landscape, that covers `width` x `height` mm with fewer sheets."""

    def count(length: float, side: float) -> int:
        return max(1, math.ceil((length - OVERLAP_MM) / (side - 2 * _MARGIN_MM - OVERLAP_MM) - 1e-6))

    options = [
        Tiling(sheet, count(width, sheet[0]), count(height, sheet[1])) for sheet in (paper, paper[::-1])
    ]
    return min(options, key=lambda tiling: tiling.columns * tiling.rows)


def check_width(width: float) -> float:
    if not MIN_WIDTH_MM <= width <= MAX_WIDTH_MM:
        raise InputError(f"a printed board is {MIN_WIDTH_MM} to {MAX_WIDTH_MM} mm wide, not {width:g}")
    return width


def add_poster(document: Document, picture: Pixels, width: float, *, tiled: bool = True) -> None:
    """Print `picture` `width` millimetres wide: over sheets that overlap, or on one page of its own size."""
    height = width * picture.shape[0] / picture.shape[1]
    data = encode(picture)
    if not tiled:
        page = document.add_page((max(width, 190) + 2 * _MARGIN_MM, height + 2 * _MARGIN_MM))
        document.picture(page.centred(width, height), data)
        add_footer(document, page, f"Board, {width:.0f} x {height:.0f} mm.")
        return
    tiling = fewest_sheets(document.paper, width, height)
    window = tiling.window
    for row in range(tiling.rows):
        for column in range(tiling.columns):
            page = document.add_page(tiling.sheet)
            left = window.left - column * (window.width - OVERLAP_MM)
            top = window.top - row * (window.height - OVERLAP_MM)
            with document.pdf.rect_clip(window.left, window.top, window.width, window.height):
                document.picture(Box(left, top, width, height), data)
            _draw_joins(document, tiling, row, column)
            name = f"{ascii_uppercase[row % 26]}{column + 1}"
            add_footer(document, page, f"Board, sheet {name} of {tiling.rows} x {tiling.columns}.")


def _draw_joins(document: Document, tiling: Tiling, row: int, column: int) -> None:
    """Mark in the margins where to trim this sheet, and where the next one's edge lies."""
    window = tiling.window
    half = OVERLAP_MM / 2
    joins_x = [window.left + half] * (column > 0) + [window.right - half] * (column < tiling.columns - 1)
    joins_y = [window.top + half] * (row > 0) + [window.bottom - half] * (row < tiling.rows - 1)
    for x in joins_x:
        _draw_mark(document, (x, window.top), (0, -1))
        _draw_mark(document, (x, window.bottom), (0, 1))
    for y in joins_y:
        _draw_mark(document, (window.left, y), (-1, 0))
        _draw_mark(document, (window.right, y), (1, 0))
    edges = ["left"] * (column > 0) + ["top"] * (row > 0)
    if edges:
        advice = (
            f"Trim the {' and '.join(edges)} from arrow to arrow. Lay the cut edge on the arrows of the "
            "sheet before, match the picture, and glue."
        )
    else:
        advice = "Start with this sheet, at the top left. The others overlap it up to the arrows."
    if tiling.columns * tiling.rows > 1:
        document.text(Box(window.left + 10, 6, window.width - 20, 4), advice, 7, align="C", colour=FAINT)


def _draw_mark(document: Document, edge: tuple[float, float], outwards: tuple[int, int]) -> None:
    (x, y), (dx, dy) = edge, outwards
    tip = (x + 0.3 * dx, y + 0.3 * dy)
    base = [(x + 2.5 * dx + side * dy, y + 2.5 * dy + side * dx) for side in (-1, 1)]
    with document.pdf.local_context(fill_color=(0, 0, 0)):
        document.pdf.polygon([tip, *base], style="F")
