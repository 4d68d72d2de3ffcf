"""Makes ZOOB's PDF: the rule sheet, both boards, the cards, and pawns and pieces to cut out."""

from collections.abc import Iterator

from boards.art.emoji import CREDIT
from boards.art.figure import Figure, disc, join, line, rect, shape
from boards.art.rendering import render
from boards.printing import Box, Document, add_card_sheets, add_footer, add_poster, add_rule_sheet
from boards.printing.sheets import CUTTING_HINT
from games.zoob.art import board, card_face
from games.zoob.art.pieces import bounds_of, draw_build, lone_piece
from games.zoob.art.rules_text import RULES
from games.zoob.rules.board import PAWNS, SIDES
from games.zoob.rules.cards import CARDS
from games.zoob.rules.pieces import KINDS
from vision.loading import Pixels

TITLE = "ZOOB The Game"
BOARD_MM = 255  # two sheets of either paper; a space is 24 mm across
UNIT_MM = 13  # the length of a piece's unit: a bar is 52 mm between its balls
PAWN_MM = (22, 96)
PIXELS_PER_MM = 8
_CARD_SCALE = 0.1875  # times PIXELS_PER_MM, this draws cards at 300 dpi
_MARGIN_MM = 12
_FLAP_MM = 18


def print_zoob(paper: str) -> Document:
    document = Document(TITLE, paper)
    add_rule_sheet(document, TITLE, RULES, credits=[CREDIT])
    scale = BOARD_MM * PIXELS_PER_MM / (board.VIEW.right - board.VIEW.left)
    for side in SIDES:
        add_poster(document, render(board.draw_board(side), board.VIEW, scale), BOARD_MM)
    add_card_sheets(
        document,
        [
            render(card_face.draw_card(card), card_face.VIEW, _CARD_SCALE * PIXELS_PER_MM)
            for card in CARDS.values()
        ],
    )
    _add_pieces(document, list(_paper_pieces()))
    _add_pawns(document)
    return document


def _paper_pieces() -> Iterator[Pixels]:
    for name, kind in KINDS.items():
        piece = lone_piece(name)
        picture = render(draw_build(piece), bounds_of(piece), UNIT_MM * PIXELS_PER_MM)
        yield from [picture] * kind.in_box


def _add_pieces(document: Document, pictures: list[Pixels]) -> None:
    """Lay the pieces out in rows, on as many sheets as they need."""
    room = Box(0, 0, *document.paper).inset(_MARGIN_MM)
    x, y, row_height = room.right, room.bottom, 0.0
    for picture in pictures:
        height, width = (side / PIXELS_PER_MM for side in picture.shape[:2])
        if x + width > room.right:
            x, y, row_height = room.left, y + row_height, 0
        if y + height > room.bottom:
            add_footer(document, document.add_page(), "Pieces. Cut round each, on card if you can.")
            x, y, row_height = room.left, room.top, 0
        document.picture(Box(x, y, width, height), picture)
        x, row_height = x + width, max(row_height, height)


def _add_pawns(document: Document) -> None:
    page = document.add_page()
    add_footer(document, page, f"Pawns. {CUTTING_HINT}")
    hint = "Fold each pawn into a tent along its white lines, and glue one end flap onto the other."
    document.text(Box(_MARGIN_MM, _MARGIN_MM, page.width - 2 * _MARGIN_MM, 8), hint, 11)
    width, height = PAWN_MM
    for number, pawn in enumerate(PAWNS):
        strip = _pawn(board.PAWN_COLOURS[pawn])
        box = Box(_MARGIN_MM + number * (width + 8), _MARGIN_MM + 12, width, height)
        document.picture(box, render(strip.svg, strip.box, 1))
        corners = [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            document.line(start, end, dashed=True)


def _pawn(colour: str) -> Figure:
    """Draw a pawn's foldable strip, in tenths of a millimetre, with its ridge across the origin."""
    width, height = (10 * side for side in PAWN_MM)
    foot = height / 2 - 10 * _FLAP_MM
    figure = join(shape("M-65 260Q-55 150 0 110Q55 150 65 260", "#fff"), disc(0, 90, 48, "#fff"))
    folds = (line([(4 - width / 2, y), (width / 2 - 4, y)], "#fff", 6) for y in (-foot, 0, foot))
    strip = join(
        rect(-width / 2, -height / 2, width, height, colour, edge="none"), figure, figure.turned(180), *folds
    )
    return Figure(f'<g stroke-width="7">{strip.svg}</g>', strip.box)
