"""A worksheet: a page with a scene and the things to find in it, and a page with the answers ringed."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from boards.generator import can_redraw, card_at_size
from boards.pack import Pack, Place
from boards.printing.document import FAINT, INK, LEAST_DPI, PIXELS_PER_MM, Box, Document, encode
from boards.printing.excerpt import TARGETS, Excerpt, Target, choose_excerpt
from vision.loading import Pixels, flatten

_MARGIN, _HEADING, _FOOTER, _GAP = 12.0, 16.0, 7.0, 7.0
_COLUMNS, _ROW, _TALLEST_ROW = 5, 34.0, 46.0
_CAPTION, _TICK_BOX = 11.5, 4.0
_WHITE, _RING = (255, 255, 255), (200, 0, 40)
# Printers darken the middle greys, so a scene is lightened if a quarter of it is darker than this.
_LEAST_GREY, _LEAST_GAMMA = 130, 0.6


def add_worksheet(document: Document, pack: Pack) -> None:
    area = Box(0, 0, *document.paper).inset(_MARGIN)
    room = Box(area.left, area.top + _HEADING, area.width, area.height - _HEADING - _FOOTER)
    excerpt = choose_excerpt(pack, room.width, room.height - _GAP - 2 * _ROW)
    width, height = (side / PIXELS_PER_MM for side in excerpt.picture.shape[1::-1])
    scene = Box(room.centred(width, height).left, room.top, width, height)
    key = Box(room.left, scene.bottom + _GAP, room.width, room.bottom - scene.bottom - _GAP)
    cells = list(_cells(key, len(excerpt.targets)))
    tones = _tones(excerpt.picture)
    picture = tones[excerpt.picture]
    portraits = [
        _portrait(pack, target, cell, tones) for target, cell in zip(excerpt.targets, cells, strict=True)
    ]
    for is_answers in (False, True):
        document.add_page()
        _draw_heading(document, area, is_answers)
        document.picture(scene, picture // 2 + 128 if is_answers else picture)
        with document.pdf.local_context(draw_color=INK, line_width=0.4):
            document.pdf.rect(scene.left, scene.top, scene.width, scene.height)
        for number, (target, cell, portrait) in enumerate(
            zip(excerpt.targets, cells, portraits, strict=True), 1
        ):
            document.picture(*portrait)
            _draw_caption(document, cell, target, number if is_answers else None)
            for place in target.places if is_answers else ():
                _draw_ring(document, scene, excerpt, place, number)
        small_print = Box(area.left, area.bottom - _FOOTER + 2, area.width, _FOOTER)
        document.text(small_print, " ".join((f"{pack.name}.", *pack.credits)), 6, align="C", colour=FAINT)
    document.resolution_warnings += _warnings(pack, excerpt)


def _warnings(pack: Pack, excerpt: Excerpt) -> Iterator[str]:
    if (dpi := round(25.4 / excerpt.scale)) < LEAST_DPI and not can_redraw(pack, pack.board):
        yield f"The worksheet comes out at {dpi} dpi and may look blurred: the picture has few pixels."
    if (count := len(excerpt.targets)) < min(TARGETS, len(pack.cards)):
        yield (
            f"The worksheet has only {count} to find: "
            "no more cards are large and clear enough on one sheet in black and white."
        )


def _tones(picture: Pixels) -> Pixels:
    """Return a look-up table that lightens a dark picture, and leaves its black lines black."""
    greys = cv2.cvtColor(picture[::8, ::8], cv2.COLOR_RGB2GRAY)
    grey = float(np.clip(np.percentile(greys.astype(float), 25), 1, _LEAST_GREY))
    gamma = max(math.log(_LEAST_GREY / 255) / math.log(grey / 255), _LEAST_GAMMA)
    return np.asarray(255 * np.linspace(0, 1, 256) ** gamma + 0.5, np.uint8)


def _cells(key: Box, count: int) -> Iterator[Box]:
    """Yield a cell for each target, in centred rows that are about equally long."""
    rows = np.array_split(np.arange(count), math.ceil(count / _COLUMNS))
    width, height = key.width / _COLUMNS, min(key.height / len(rows), _TALLEST_ROW)
    block = key.centred(key.width, height * len(rows))
    for index, row in enumerate(rows):
        left = block.centred(width * len(row), height).left
        for column in range(len(row)):
            yield Box(left + column * width, block.top + index * height, width, height)


def _portrait(pack: Pack, target: Target, cell: Box, tones: Pixels) -> tuple[Box, bytes]:
    """Return a target's picture for the key, and where it goes: above the cell's caption."""
    card = target.card
    room = Box(cell.left + 4, cell.top, cell.width - 8, cell.height - _CAPTION - 1.5)
    box = room.fitted(card.picture.width, card.picture.height)
    picture = flatten(card_at_size(pack, card, round(max(box.width, box.height) * PIXELS_PER_MM)))
    return box, encode(tones[picture])


def _draw_heading(document: Document, area: Box, is_answers: bool) -> None:
    middle = area.left + area.width / 2
    title = "Answers" if is_answers else "Can you find them all?"
    document.text(Box(area.left, area.top, area.width / 2, 11), title, 22, heading=True)
    if not is_answers:
        document.text(Box(middle + 6, area.top + 4, 16, 7), "Name", 13, heading=True)
        document.line((middle + 21, area.top + 9), (area.right, area.top + 9), width=0.3)


def _draw_caption(document: Document, cell: Box, target: Target, number: int | None) -> None:
    """Draw a tick box, or the target's number among the answers, and its name beside it."""
    copies = f"(find {len(target.places)})" if len(target.places) > 1 else None
    caption, top = " ".join(filter(None, (target.card.name, copies))), cell.bottom - _CAPTION
    width = min(document.text_width(caption, 8.5) + 0.2, cell.width - _TICK_BOX - 4.5)
    left = cell.centred(_TICK_BOX + (width + 1.5) * bool(caption), 0).left
    if number:
        _draw_number(document, left + _TICK_BOX / 2, top + _TICK_BOX / 2, number)
    else:
        with document.pdf.local_context(draw_color=FAINT, line_width=0.25):
            document.pdf.rect(left, top, _TICK_BOX, _TICK_BOX, round_corners=True, corner_radius=0.8)
    if caption:
        document.text(Box(left + _TICK_BOX + 1.5, top, width, _CAPTION - 2.5), caption, 8.5)


def _draw_ring(document: Document, scene: Box, excerpt: Excerpt, place: Place, number: int) -> None:
    corners = (np.array(place.corners) + 0.5 - excerpt.view[:2]) * excerpt.scale + (scene.left, scene.top)
    (x, y), (across, down) = corners.mean(axis=0).tolist(), (np.ptp(corners, axis=0) * 0.6 + 1.5).tolist()
    for colour, width in ((_WHITE, 2.0), (_RING, 1.0)):
        with document.pdf.local_context(draw_color=colour, line_width=width):
            document.pdf.ellipse(x - across, y - down, 2 * across, 2 * down)
    # On the side towards the middle, so that it stays on the picture.
    x += math.copysign(across * 0.71, scene.left + scene.width / 2 - x)
    y += math.copysign(down * 0.71, scene.top + scene.height / 2 - y)
    _draw_number(document, x, y, number)


def _draw_number(document: Document, x: float, y: float, number: int) -> None:
    with document.pdf.local_context(fill_color=_RING):
        document.pdf.circle(x, y, 2.7, style="F")
    document.text(
        Box(x - 3, y - 3, 6, 6), str(number), 10, heading=True, align="C", middle=True, colour=_WHITE
    )
