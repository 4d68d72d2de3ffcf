"""A pack on paper: the board, the cards, the cheat grid and the rules."""

import math
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import cv2
import numpy as np

from boards.card_face import draw_card_face, picture_side
from boards.generator import board_at_scale, can_redraw, card_at_size
from boards.pack import Card, Pack
from boards.printing.document import INK, LEAST_DPI, MM_PER_POINT, PIXELS_PER_MM, Box, Document, encode
from boards.printing.label import Label
from boards.printing.poster import MIN_WIDTH_MM, Tiling, add_poster, check_width
from boards.printing.rule_sheet import add_rule_sheet
from boards.printing.rules_text import RULES
from boards.printing.sheets import CARD_MM, add_card_sheets, add_footer
from boards.printing.worksheet import add_worksheet
from boards.progress import Progress, silent
from common.errors import InputError
from vision.cores import in_parallel
from vision.loading import flatten

PARTS = ("board", "cards", "grid", "rules")
"""The parts of a game, which are printed unless others are asked for."""
ALL_PARTS = (*PARTS, "worksheet")
_MAX_POSTER_PIXELS = 89_000_000  # Pillow, which the PDF's writer uses, warns of any larger picture.


def print_pack(
    pack: Pack,
    *,
    paper: str = "a4",
    poster: bool = False,
    width: float | None = None,
    parts: Collection[str] = PARTS,
    progress: Progress = silent,
) -> Document:
    """Lay out a pack. The board is `width` millimetres wide; left out, as wide as four sheets allow."""
    if not parts or not set(parts) <= set(ALL_PARTS):
        raise InputError(f"the parts to print are one or more of {', '.join(ALL_PARTS)}")
    document = Document(pack.name, paper)
    is_sheet = set(parts) == {"worksheet"}
    label = Label.of_sheet(pack, document.paper) if is_sheet else Label.of(pack)
    document.pdf.set_keywords(label.to_keywords())
    document.footer_credits = () if "rules" in parts else pack.credits
    width = board_width(pack, document.paper) if width is None else check_width(width)
    scale = math.ceil(width * PIXELS_PER_MM) / pack.width
    scale = min(scale, math.sqrt(_MAX_POSTER_PIXELS / (pack.width * pack.height)))
    document.resolution_warnings += _board_resolution_warnings(pack, width) if "board" in parts else []
    document.resolution_warnings += _card_resolution_warnings(pack) if "cards" in parts else []
    faces = []
    # The board is drawn in other processes, and the cards in this one meanwhile.
    with ThreadPoolExecutor(1) as background:
        board = background.submit(board_at_scale, pack, scale) if "board" in parts else None
        for face in in_parallel(partial(_face, pack), pack.cards if "cards" in parts else ()):
            faces.append(face)
            progress(0.75 * len(faces) / len(pack.cards), "Drawing the cards")
        if board:
            progress(0.75 * bool(faces), "Drawing the board")
            add_poster(document, board.result(), width, tiled=not poster)
    progress(0.1 if is_sheet else 0.9, "Laying out the pages")
    add_card_sheets(document, faces)
    if "grid" in parts:
        _add_cheat_grid(document, pack)
    if "rules" in parts:
        add_rule_sheet(document, "How to play Zoom-in!", RULES, pack.credits)
    if "worksheet" in parts:
        add_worksheet(document, pack)
    return document


def board_width(pack: Pack, paper: tuple[float, float]) -> float:
    """Return the width in millimetres of the largest board that fits on two by two sheets."""
    return int(max(Tiling(sheet, 2, 2).widest(pack.width / pack.height) for sheet in (paper, paper[::-1])))


def _board_resolution_warnings(pack: Pack, width: float) -> list[str]:
    dpi, widest = int(pack.width / width * 25.4), int(pack.width / LEAST_DPI * 25.4)
    if dpi >= LEAST_DPI or can_redraw(pack, pack.board):
        return []
    narrower = f"print it at most {widest} mm wide, or " if widest >= MIN_WIDTH_MM else ""
    return [
        f"The board comes out at {dpi} dpi and will look blurred. "
        f"For {LEAST_DPI} dpi, {narrower}make it from a larger picture."
    ]


def _card_resolution_warnings(pack: Pack) -> list[str]:
    dpis = [
        int(300 * max(card.picture.width, card.picture.height) / picture_side(card))
        for card in pack.cards
        if not can_redraw(pack, card.picture)
    ]
    coarse = [dpi for dpi in dpis if dpi < LEAST_DPI]
    if not coarse:
        return []
    return [
        f"On {len(coarse)} of {len(pack.cards)} cards the picture comes out under {LEAST_DPI} dpi, down to "
        f"{min(coarse)}, and will look blurred. A larger picture, or larger things, give sharper cards."
    ]


def _face(pack: Pack, card: Card) -> bytes:
    width = round(CARD_MM[0] * PIXELS_PER_MM)
    return encode(draw_card_face(card, width, card_at_size(pack, card, picture_side(card, width))))


def _add_cheat_grid(document: Document, pack: Pack) -> None:
    page = document.add_page(document.paper[::-1] if pack.width > pack.height else None)
    area = page.inset(14)
    document.text(Box(area.left, area.top - 3, area.width, 10), "Cheat grid", 20, heading=True)
    frame = Box(area.left, area.top + 9, area.width, area.height - 9).fitted(pack.width, pack.height)
    scale = min(1.0, frame.width * PIXELS_PER_MM / pack.width)
    small = cv2.resize(flatten(pack.board.pixels), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    document.picture(frame, (small // 3 + 170).astype(np.uint8))
    for number, zone in pack.grid.boxes(frame.width, frame.height).items():
        cell = Box(
            frame.left + zone.left, frame.top + zone.top, zone.right - zone.left, zone.bottom - zone.top
        )
        with document.pdf.local_context(draw_color=INK, line_width=0.5):
            document.pdf.rect(cell.left, cell.top, cell.width, cell.height)
        size = min(cell.height * 0.4, cell.width / max(2, len(str(number)))) / MM_PER_POINT
        document.text(cell, str(number), size, heading=True, align="C", middle=True)
    add_footer(document, page, "Cheat grid.")
