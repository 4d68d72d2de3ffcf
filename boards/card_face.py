"""A card as it is printed: its frame and shape tell the difficulty, and its number the zone."""

from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from boards.art.figure import polar
from boards.pack import Card, Colour, YellowKind
from vision.loading import Pixels

FRAME_COLOURS: dict[Colour, tuple[int, int, int]] = {
    "green": (58, 166, 72),
    "blue": (38, 122, 216),
    "purple": (142, 68, 184),
    "yellow": (252, 204, 30),
}
# The shapes tell the colours apart in grey print and to colour-blind eyes: (corners, first corner's bearing).
_SHAPES: dict[Colour, tuple[int, float]] = {
    "green": (72, 0),
    "blue": (4, 45),
    "purple": (3, -90),
    "yellow": (10, -90),
}
_POINTS: dict[Colour, str] = {"green": "1", "blue": "2", "purple": "3", "yellow": ""}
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
_PICTURE_SIDES = (560, 600)
_SUPERSAMPLING = 2


def draw_card_face(card: Card, width: int = _WIDTH, picture: Pixels | None = None) -> Pixels:
    """RGB in the proportions of 63.5 x 88.9 mm. `picture` stands in for the card's own, if it is sharper."""
    unit = width / _WIDTH
    face = _frame(card, unit * _SUPERSAMPLING).resize((width, round(_HEIGHT * unit)), Image.Resampling.BOX)
    shown = Image.fromarray(card.picture.pixels if picture is None else picture).convert("RGBA")
    room = (round(_PICTURE_SIDES[0] * unit), round(_PICTURE_SIDES[1] * unit))
    shown = ImageOps.contain(shown, room, Image.Resampling.LANCZOS)
    middle = (_PANEL[1] + _PANEL[3]) / 2 * unit
    face.paste(shown, ((width - shown.width) // 2, round(middle - shown.height / 2)), shown)
    return np.asarray(face)


def _frame(card: Card, unit: float) -> Image.Image:
    colour = FRAME_COLOURS[card.colour]
    face = Image.new("RGB", (round(_WIDTH * unit), round(_HEIGHT * unit)), colour)
    pen = ImageDraw.Draw(face)
    lettering = _INK if card.colour == "yellow" else _PAPER

    def write(text: str, x: float, y: float, size: float, fill: tuple[int, int, int], room: float) -> None:
        font = _font(size * unit)
        if (length := font.getlength(text)) > room * unit:
            font = _font(size * unit * room * unit / length)
        pen.text((x * unit, y * unit), text, fill, font, anchor="mm")

    pen.rounded_rectangle([edge * unit for edge in _PANEL], 40 * unit, _PAPER)
    pen.rounded_rectangle([edge * unit for edge in (44, 40, 204, 166)], 36 * unit, _PAPER)
    write(str(card.zone), 124, 102, 104, _INK, room=136)
    corners, bearing = _SHAPES[card.colour]
    radius, y = {4: (74, 103), 3: (82, 122), 10: (72, 109)}.get(corners, (62, 103))
    tips = (
        polar(radius * (0.5 if corners == 10 and i % 2 else 1), bearing + i * 360 / corners)
        for i in range(corners)
    )
    pen.polygon([((636 + dx) * unit, (y + dy) * unit) for dx, dy in tips], lettering)
    write(_POINTS[card.colour], 636, y - 2, 78, colour, room=80)
    if card.yellow_kind:
        write(_YELLOW_WORDS[card.yellow_kind], _WIDTH / 2, 968, 80, lettering, room=640)
    else:
        write("Zoom-in!", _WIDTH / 2, 968, 62, lettering, room=640)
    return face


def _font(size: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(str(_FONT), max(size, 1))
    font.set_variation_by_name("SemiBold")
    return font
