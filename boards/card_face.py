"""Draws a card's printed face. Its frame and badge show the difficulty, and its number the zone."""

from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from boards.art.figure import Point, polar
from boards.pack import Card, Colour, YellowKind
from vision.loading import Pixels

Rgb = tuple[int, int, int]

FRAME_COLOURS: dict[Colour, Rgb] = {
    "green": (58, 166, 72),
    "blue": (38, 122, 216),
    "purple": (142, 68, 184),
    "yellow": (252, 204, 30),
}


class _Badge(NamedTuple):
    """The shape round a card's points. It shows the colour in grey print and to colour-blind players."""

    points: str
    corners: int
    bearing: float
    radius: float
    y: float
    dent: float = 1


_BADGES: dict[Colour, _Badge] = {
    "green": _Badge("1", corners=72, bearing=0, radius=62, y=103),
    "blue": _Badge("2", corners=4, bearing=45, radius=76, y=103),
    "purple": _Badge("3", corners=3, bearing=-90, radius=82, y=122),
    "yellow": _Badge("", corners=10, bearing=-90, radius=72, y=109, dent=0.5),
}
_YELLOW_WORDS: dict[YellowKind, str] = {
    "+2": "+2  ·  15 s more",
    "+3": "+3  ·  everyone",
    "-1/30": "-1  ·  30 s",
    "-1/45": "-1  ·  45 s",
}
_INK, _PAPER = (36, 32, 48), (255, 255, 255)
_FONT = files("fontpkg_fredoka") / "files" / "Fredoka[wdth,wght].ttf"

# The layout, in pixels of a card at 300 dpi.
_WIDTH, _HEIGHT = 750, 1050
_PANEL = (44, 190, 706, 900)
_ZONE_PANEL = (44, 40, 204, 166)
_BADGE_X = 636
_PICTURE_SIDES = (560, 600)
_SUPERSAMPLING = 2

PANEL_SHARES = (_PANEL[0] / _WIDTH, _PANEL[1] / _HEIGHT, _PANEL[2] / _WIDTH, _PANEL[3] / _HEIGHT)
"""The left, top, right and bottom of the white panel that holds the picture, as shares of the face."""


def draw_card_face(card: Card, width: int = _WIDTH, picture: Pixels | None = None) -> Pixels:
    """Draw a card in RGB, in the proportions of 63.5 x 88.9 mm.

    `picture` replaces the card's own picture, for a sharper print.
    """
    unit = width / _WIDTH
    face = _frame(card.colour, card.yellow_kind, width).copy()
    _write(ImageDraw.Draw(face), unit, str(card.zone), (124, 102), min(104, 224 / len(str(card.zone))), _INK)
    shown = Image.fromarray(card.picture.pixels if picture is None else picture).convert("RGBA")
    room = (round(_PICTURE_SIDES[0] * unit), round(_PICTURE_SIDES[1] * unit))
    if not 0.99 < max(shown.width / room[0], shown.height / room[1]) <= 1:
        shown = ImageOps.contain(shown, room, Image.Resampling.LANCZOS)
    middle = (_PANEL[1] + _PANEL[3]) / 2 * unit
    face.paste(shown, ((width - shown.width) // 2, round(middle - shown.height / 2)), shown)
    return np.asarray(face)


def picture_side(card: Card, width: int = _WIDTH) -> int:
    """Return the longer side, in pixels, of the card's picture on a face of that width."""
    sides = card.picture.width, card.picture.height
    return int(
        max(sides)
        * min(room / side for room, side in zip(_PICTURE_SIDES, sides, strict=True))
        * width
        / _WIDTH
    )


@lru_cache(maxsize=16)
def _frame(colour: Colour, yellow_kind: YellowKind | None, width: int) -> Image.Image:
    """Draw a card's face without its picture and zone number."""
    size = width * _SUPERSAMPLING, round(_HEIGHT * width / _WIDTH) * _SUPERSAMPLING
    unit, face = size[0] / _WIDTH, Image.new("RGB", size, FRAME_COLOURS[colour])
    pen, lettering, badge = ImageDraw.Draw(face), _INK if colour == "yellow" else _PAPER, _BADGES[colour]
    for panel in (_PANEL, _ZONE_PANEL):
        pen.rounded_rectangle([edge * unit for edge in panel], 38 * unit, _PAPER)
    tips = (
        polar(badge.radius * (badge.dent if i % 2 else 1), badge.bearing + i * 360 / badge.corners)
        for i in range(badge.corners)
    )
    pen.polygon([((_BADGE_X + x) * unit, (badge.y + y) * unit) for x, y in tips], lettering)
    _write(pen, unit, badge.points, (_BADGE_X, badge.y - 2), 78, FRAME_COLOURS[colour])
    footer, footer_size = (_YELLOW_WORDS[yellow_kind], 80) if yellow_kind else ("Zoom-in!", 62)
    _write(pen, unit, footer, (_WIDTH / 2, 968), footer_size, lettering)
    return face.reduce(_SUPERSAMPLING)


def _write(pen: ImageDraw.ImageDraw, unit: float, text: str, middle: Point, size: float, ink: Rgb) -> None:
    font = ImageFont.truetype(str(_FONT), max(size * unit, 1))
    font.set_variation_by_name("SemiBold")
    pen.text((middle[0] * unit, middle[1] * unit), text, ink, font, anchor="mm")
