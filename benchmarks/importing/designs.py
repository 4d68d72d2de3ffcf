"""Card designs that are not ours: other frames, shapes, inks and places for the number."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.loading import Pixels

Rgb = tuple[int, int, int]
Edges = tuple[int, int, int, int]

_BRIGHT = {"green": (46, 160, 67), "blue": (33, 110, 214), "purple": (134, 62, 178), "yellow": (246, 204, 32)}
_PASTEL = {
    "green": (150, 204, 112),
    "blue": (112, 184, 232),
    "purple": (186, 146, 212),
    "yellow": (250, 228, 112),
}
_DEEP = {"green": (16, 112, 72), "blue": (28, 58, 148), "purple": (118, 30, 112), "yellow": (226, 168, 20)}
_WHITE, _BLACK = (250, 250, 246), (24, 24, 24)


@dataclass(frozen=True)
class Design:
    size: tuple[int, int]
    inks: dict[str, Rgb]
    window: Edges
    number_at: tuple[int, int]
    corner: int = 30
    margin: int = 0
    panel: Edges | None = None
    round_window: bool = False
    keyline: bool = False
    badge: bool = False
    turned: bool = False
    caption_at: tuple[int, int] | None = None
    fades: bool = False


DESIGNS = {
    "white panel": Design((635, 889), _BRIGHT, (88, 230, 548, 690), (110, 110), panel=(36, 36, 599, 853)),
    "white margin": Design((635, 889), _DEEP, (58, 58, 577, 831), (120, 120), margin=28, badge=True),
    "porthole": Design(
        (635, 889), _PASTEL, (58, 190, 578, 710), (80, 80), round_window=True, caption_at=(318, 800),
        fades=True,
    ),
    "square, turned": Design((760, 760), _BRIGHT, (110, 110, 650, 650), (58, 58), corner=0, turned=True),
    "landscape": Design(
        (889, 635), _DEEP, (330, 80, 810, 560), (110, 100), panel=(20, 20, 869, 615), keyline=True,
        caption_at=(170, 480),
    ),
    "disc": Design(
        (760, 760), _BRIGHT, (130, 130, 630, 630), (160, 160), corner=380, round_window=True, turned=True
    ),
}  # fmt: skip


def draw_face(
    design: Design,
    board: Pixels,
    centre: tuple[float, float],
    side: float,
    colour: str,
    zone: int,
    rng: np.random.Generator,
) -> Pixels:
    """An RGBA card whose window shows the `side` board pixels (across its shorter way) round `centre`."""
    width, height = design.size
    face = Image.new("RGBA", design.size, (*_WHITE, 0))
    draw = ImageDraw.Draw(face)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), design.corner, _WHITE)
    edge = design.margin
    frame = (edge, edge, width - 1 - edge, height - 1 - edge)
    draw.rounded_rectangle(frame, max(0, design.corner - edge), design.inks[colour])
    if design.fades:
        faded = np.array(face)
        faded[..., :3] = faded[..., :3] * np.linspace(1, 0.75, height)[:, None, None]
        face.paste(Image.fromarray(faded))
    if design.panel:
        draw.rounded_rectangle(design.panel, 16, _WHITE)
    left, top, right, bottom = design.window
    size = (right - left, bottom - top)
    warp = cv2.getRotationMatrix2D(centre, rng.uniform(-180, 180) if design.turned else 0, min(size) / side)
    warp[:, 2] += (np.array(size) - 1) / 2 - centre
    picture = cv2.warpAffine(board, warp, size, flags=cv2.INTER_CUBIC, borderValue=_WHITE)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *size), min(size) // 2 if design.round_window else 0, 255)
    face.paste(Image.fromarray(picture), (left, top), mask)
    if design.keyline:
        draw.rectangle((left - 5, top - 5, right + 4, bottom + 4), outline=_BLACK, width=5)
    x, y = design.number_at
    if design.badge:
        draw.ellipse((x - 56, y - 56, x + 56, y + 56), _WHITE, _BLACK, 4)
    ink = _BLACK if design.panel or design.badge else _WHITE
    draw.text((x, y), str(zone), ink, ImageFont.load_default(72), "mm", stroke_width=2)
    if design.caption_at:
        draw.text(design.caption_at, "Find me!", ink, ImageFont.load_default(56), "mm")
    return np.asarray(face)
