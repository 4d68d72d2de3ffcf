"""Draws the cards, 250 x 350 units for 63.5 x 88.9 mm, as SVG for screens and as pixels for paper."""

import base64
import unicodedata

from boards.art.emoji import definitions, emoji
from boards.art.figure import Figure, disc, join, line, polar, rect, shape, star
from boards.art.lettering import fitted_text, lettering
from boards.art.palette import CREAM, INK, SLATE, WHITE, YELLOW
from boards.art.rendering import render, svg_document
from boards.grid import Box
from games.zoomies.art import props
from games.zoomies.art.cast import CAT, DOG, HAMSTER, PETS
from games.zoomies.art.pet import Pet
from games.zoomies.art.scenes import Scene, scenes
from games.zoomies.rules import cards
from vision.loading import Pixels

CREDIT = (
    "The cards' pictures are adapted from OpenMoji (openmoji.org), the open-source emoji and icon project, "
    "and are under its licence, CC BY-SA 4.0 (creativecommons.org/licenses/by-sa/4.0)."
)
CARD = Box(0, 0, 250, 350)
# The dark frame is what a camera looks for. The white round it allows for a wobbly cut.
FRAME = Box(7, 7, 243, 343)
INSIDE = Box(15, 15, 235, 335)
PHOTO = Box(25, 53, 225, 233)  # Clear of the frame, which a black cat would swallow.
IDS = tuple(cards.CARDS)
VET, YOUR_PET = cards.VET.id, cards.YOUR_PET.id
BACK = "back"

_FRAME_COLOUR = "#2a1f52"
_TILE = 110
_LONGEST_LINE = 14  # characters
_PICTURE_TOP = INSIDE.top + _TILE
_PET_COLOURS = {
    "dog": "#7fd0ff",
    "cat": "#ffd83d",
    "rabbit": "#f0649e",
    "bird": "#a583f0",
    "hamster": "#3fc7a0",
}
_GREEN, _RED, _GOLD = "#17804a", "#d0271f", "#ffc21f"


def face_svg(card_id: str, pet: Pet) -> str:
    """Return a card as a self-contained SVG document. `card_id` may also be `BACK`."""
    return svg_document(_drawing(card_id, pet), CARD, round(CARD.right), round(CARD.bottom))


def face_pixels(card_id: str, pet: Pet, width: int = 750) -> Pixels:
    """Return a card as RGB pixels. The default width is 300 dpi."""
    return render(_drawing(card_id, pet), CARD, width / CARD.right)[..., :3].copy()


def _drawing(card_id: str, pet: Pet) -> str:
    if card_id in (VET, YOUR_PET, BACK):
        content = _vet() if card_id == VET else _your_pet(pet) if card_id == YOUR_PET else _back()
    else:
        content = _scene(scenes()[card_id])
    number = lettering(card_id, 9.5, SLATE).at(212, 330) if card_id != BACK else None
    # The borders paint over any overflow, which is several times faster than clipping.
    card = join(_filled(CARD, WHITE), content, number, _border(CARD, WHITE), _border(FRAME, _FRAME_COLOUR, 4))
    return f"<defs>{definitions(card.svg)}</defs>{card.svg}"


def _scene(scene: Scene) -> Figure:
    card, caught = scene.card, scene.card.badge == "Caught"
    assert card.pet and card.loot
    left, middle = INSIDE.left, INSIDE.top + _TILE / 2
    picture = join(scene.picture, _spotlight() if caught else None)
    bottom = _PICTURE_TOP + props.HEIGHT
    return join(
        picture.at(left, _PICTURE_TOP),
        _filled(INSIDE._replace(top=bottom), WHITE),
        rect(left, INSIDE.top, _TILE, _TILE, _PET_COLOURS[card.pet], 0, "none"),
        rect(left + _TILE, INSIDE.top, _TILE, _TILE, CREAM, 0, "none"),
        _fitted(PETS[card.pet].head(), 98).at(left + _TILE / 2, middle),
        _fitted(props.LOOT[card.loot], 92).at(left + _TILE * 1.5, middle),
        line(f"M125 15 L125 {_PICTURE_TOP} M15 {_PICTURE_TOP} L235 {_PICTURE_TOP}", _FRAME_COLOUR, 3),
        line(f"M15 {bottom} L235 {bottom}", _FRAME_COLOUR, 2),
        fitted_text(scene.caption, 208, 36, 16).at(125, bottom + 22),
        _badge("CAUGHT" if caught else "INNOCENT", _RED if caught else _GREEN),
    )


def _spotlight() -> Figure:
    """Draw the shadows on each side of a torch beam."""
    shadow = shape([(0, 0), (78, 0), (0, 104)], _FRAME_COLOUR, "none").faded(0.3)
    return join(shadow, shadow.flipped().at(props.WIDTH, 0))


def _badge(word: str, colour: str) -> Figure:
    text = lettering(word, 12, WHITE)
    pill = rect(-text.width / 2 - 8, -12.4, text.width + 16, 16.4, colour, 8.2, "none")
    return join(pill, text).at(28 + text.width / 2, 327.5)


def _vet() -> Figure:
    return join(
        _filled(Box(15, 15, 235, 271), "#d9f5ef"),
        _filled(Box(15, 15, 235, 81), _RED),
        lettering("VET!", 62, WHITE).at(125, 70),
        disc(125, 163, 74, WHITE, "none"),
        _fitted(emoji("🤫", 70), 132).at(125, 163),
        join(
            DOG.peeping("startled").scaled(0.8).at(46, 270),
            HAMSTER.peeping("startled").scaled(0.6).at(125, 270),
            CAT.peeping("startled").scaled(0.8).at(204, 270),
        ),
        _filled(INSIDE._replace(top=271), WHITE),
        line("M15 271 L235 271", _FRAME_COLOUR, 2),
        fitted_text("Hush! Not a word until the Flipper has counted to two.", 208, 36, 16).at(125, 293),
        _badge("0 POINTS", SLATE),
    )


def _your_pet(pet: Pet) -> Figure:
    left, top, right, bottom = PHOTO
    if pet.photo:
        source = f"data:{pet.photo.media_type};base64,{base64.b64encode(pet.photo.data).decode()}"
        size = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
        portrait = Figure(f'<image {size} href="{source}"/>', PHOTO)
    else:
        star_turn = DOG.sitting("bright", "up").scaled(1.4).at(125, 226)
        portrait = join(_rays("#ffe9a8", "#ffd75e").at(125, 150), star_turn, emoji("👑", 44).at(125, 104))
    return join(
        portrait,
        _filled(INSIDE._replace(top=bottom), WHITE),
        _filled(INSIDE._replace(bottom=top), _GOLD),
        _filled(INSIDE._replace(right=left, bottom=bottom), _GOLD),
        _filled(INSIDE._replace(left=right, bottom=bottom), _GOLD),
        lettering("YOUR PET", 29).at(125, 44.5),
        *(star(x, 35, 11, WHITE) for x in (36, 214)),
        line(f"M15 {bottom} L235 {bottom}", _FRAME_COLOUR, 2),
        fitted_text(_breakable(pet.name), 200, 66, 76, INK).at(125, 274),
        _badge("2 POINTS: SHOUT MY NAME!", "#6a3fc0"),
    )


def _breakable(name: str) -> str:
    """Add a space to a long name that has none, as in Japanese, so that it can take two lines."""
    if len(name) <= _LONGEST_LINE or " " in name:
        return name
    starts = (at for at in range(len(name) // 2, len(name)) if unicodedata.category(name[at])[0] == "L")
    cut = next(starts, len(name))
    return f"{name[:cut]} {name[cut:]}".strip()


def _back() -> Figure:
    paws = emoji("🐾", 54, ("#3f3f3f", "#ffd83d"))
    return join(
        _rays("#6a3fc0", "#7d55d0").at(125, 175),
        paws.at(190, 90),
        paws.turned(180).at(60, 274),
        DOG.running("bright", props.sock(40).turned(-20)).scaled(1.35).at(112, 196),
        lettering("ZOOMIES!", 44, _FRAME_COLOUR).turned(-6).at(127, 249),
        lettering("ZOOMIES!", 44, YELLOW).turned(-6).at(125, 246),
    )


def _rays(ground: str, ray: str) -> Figure:
    wedges = (shape([(0, 0), polar(260, at), polar(260, at + 15)], ray, "none") for at in range(0, 360, 30))
    return join(disc(0, 0, 260, ground, "none"), *wedges)


def _filled(box: Box, colour: str, radius: float = 0) -> Figure:
    return rect(box.left, box.top, box.right - box.left, box.bottom - box.top, colour, radius, "none")


def _fitted(figure: Figure, size: float) -> Figure:
    return figure.centred().scaled(size / max(figure.width, figure.height))


def _border(outside: Box, colour: str, radius: float = 0) -> Figure:
    """Fill everything between this box and the inside of the card."""
    left, top, right, bottom = outside
    strips = (
        Box(left, top, right, INSIDE.top),
        Box(left, INSIDE.bottom, right, bottom),
        Box(left, top, INSIDE.left, bottom),
        Box(INSIDE.right, top, right, bottom),
    )
    return join(*(_filled(strip, colour, radius) for strip in strips))
