"""Lettering and controls, drawn twice: alike, or with other words, another state or another colour."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from networks.judge.material import Material
from networks.judge.scene import Scene, differences, log_uniform, paste, pick, plain, resized, with_other_hues
from networks.things.grounds import Colour, colour
from vision.matching.compute import Array
from vision.matching.judge import Finding

_KINDS = (
    ("button",) * 4
    + ("label",) * 4
    + ("tick", "tick", "field", "field", "dot", "letter", "letter", "icon", "icon", "item")
)
_USUAL_FONTS = ("LiberationSans-Regular", "LiberationSans-Regular", "DejaVuSans")
_LETTERS = "eeeeaaaiiooouttnnssrrllhdcmpgbfywkvxz"
_SIGNS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
_ALIKE = (
    "38",
    "68",
    "56",
    "08",
    "17",
    "89",
    "B8",
    "EF",
    "OQ",
    "CG",
    "PR",
    "ce",
    "nh",
    "ao",
    "un",
    "bh",
    "mn",
)


@dataclass(frozen=True, eq=False)
class Control:
    """Lengths are in pixels at a zoom of 1."""

    kind: str
    text: str
    font: Path
    size: int
    ink: Colour
    fill: Colour
    line: Colour
    icon: Array
    width: int
    height: int
    radius: int
    is_on: bool
    rendering: str
    has_caret: bool = False
    glyphs_from: Path | None = None
    """Another font whose letters stand in the places of this one's."""
    growth: int = 0
    """How much wider its new text has made it."""


def screen_scene(rng: Generator, material: Material) -> Scene:
    """Return one control, or a window of them, on a screen with others round it."""
    page = _page_colour(rng)
    controls = [_control(rng, material, page) for _ in range(1 if rng.random() < 0.8 else rng.integers(3, 9))]
    controls = _blinking(rng, controls)
    gap, places, x, y = int(rng.integers(0, 9)), [], 0, 0
    for control in controls:
        places.append((x + gap, y + gap))
        x, y = (x + control.width + 12, y) if x < 170 else (0, y + 46)
    size = np.max(
        [np.add(at, (c.width + gap, c.height + gap)) for at, c in zip(places, controls, strict=True)], 0
    )
    margin = int(0.3 * min(size) + 0.08 * max(size)) + 8
    zoom = pick(rng, (1, 1, 1, 1.25, 1.5, 2)) if len(controls) == 1 else 1
    other_zoom = zoom if rng.random() < 0.55 else pick(rng, (0.9, 1, 1, 1.1, 1.25, 1.5, 1.75, 2))

    def drawn(controls: list[Control], page: Colour, zoom: float, margin: int) -> Array:
        picture = plain(np.rint((size[::-1] + 2 * margin) * zoom).astype(int).tolist(), page)
        for control, (left, top) in zip(controls, places, strict=True):
            paste(picture, _draw(control, zoom), round((left + margin) * zoom), round((top + margin) * zoom))
        return picture

    card, ratio = drawn(controls, page, zoom, 0), other_zoom / zoom
    controls = _blinking(rng, controls)
    if rng.random() < 0.45:
        controls = _redrawn(rng, material, controls)
    board = same = drawn(controls, page, other_zoom, margin)
    corner = margin * other_zoom + (ratio - 1) / 2
    scene = Scene(card, board, np.array([[ratio, 0, corner], [0, ratio, corner]]), is_screen=True)
    choice, k = rng.random(), rng.integers(len(controls))
    if choice < 0.37:
        controls[k], scene.finding = _changed(rng, material, controls[k]), Finding.CHANGED
    elif choice < 0.48:
        controls[k], page = _recoloured(rng, controls[k], page)
        scene.finding = Finding.RECOLOURED if len(controls) == 1 else Finding.CHANGED
    elif choice < 0.6:
        page = tuple(np.clip(np.add(page, rng.integers(-22, 23) + rng.integers(-5, 6, 3)), 0, 255).tolist())
    if choice < 0.6:
        scene.board = drawn(controls, page, other_zoom, margin)
    if scene.finding is not Finding.SAME:
        scene.marks = differences(scene.board, same)
        if cv2.countNonZero(scene.marks) < 9 * other_zoom**2:
            scene.board, scene.finding, scene.marks = same, Finding.SAME, None
    _add_neighbours(rng, material, scene.board, page, int(margin * other_zoom))
    return scene


def screen(rng: Generator, material: Material, width: int, height: int) -> Array:
    """Return a desktop with windows, panels and controls."""
    corners = np.array(
        [[_near(rng, shade, 60) for _ in range(2)] for shade in [_page_colour(rng)] * 2], np.uint8
    )
    picture = cv2.resize(corners if rng.random() < 0.6 else pick(rng, material.photographs), (width, height))
    for _ in range(rng.integers(4)):
        logo = _icon(rng, material, _page_colour(rng))
        paste(
            picture,
            resized(logo, log_uniform(rng, 40, 300) / len(logo)),
            *rng.integers(0, height, 2).tolist(),
        )
    for _ in range(rng.integers(1, 5)):
        left, top = (rng.uniform(-0.1, 0.6, 2) * (width, height)).astype(int).tolist()
        right, bottom = left + int(rng.integers(160, width)), top + int(rng.integers(100, height))
        page, pitch = _page_colour(rng), int(rng.integers(20, 60))
        prose = replace(_control(rng, material, page), ink=_ink(rng, page)) if rng.random() < 0.25 else None
        pitch = int(1.4 * prose.size) if prose else pitch
        cv2.rectangle(picture, (left, top), (right, bottom), page, -1)
        cv2.rectangle(picture, (left, top), (right, bottom), _near(rng, page, 120), int(rng.integers(1, 3)))
        cv2.rectangle(picture, (left, top), (right, top + 18), _near(rng, page, 120), -1)
        for y in range(top + 24, min(bottom, height) - 20, pitch):
            if rng.random() < 0.3 and not prose:
                cv2.rectangle(picture, (left + 6, y - 3), (right - 6, y + pitch - 3), _near(rng, page, 70), 1)
            x = left + 10
            if prose:
                line = replace(
                    prose, kind="label", text=" ".join(_word(rng) for _ in range(12)), width=right - x
                )
                paste(picture, _draw(replace(line, height=pitch), 1), x, y)
                continue
            while x < min(right, width) - 40 and rng.random() < 0.8:
                control = _control(rng, material, page)
                paste(picture, _draw(control, 1), x, y)
                x += control.width + int(rng.integers(4, 50))
    return picture


def _control(rng: Generator, material: Material, page: Colour) -> Control:
    kind, size = pick(rng, _KINDS), int(log_uniform(rng, 10, 24))
    font = material.font(pick(rng, _USUAL_FONTS)) if rng.random() < 0.4 else pick(rng, material.fonts)
    text = " ".join(_word(rng) for _ in range(pick(rng, (1, 1, 2, 2, 2, 3, 5 if kind == "label" else 1))))
    if kind == "letter":
        text, size = pick(rng, _SIGNS), int(log_uniform(rng, 14, 60))
    if kind == "field" and rng.random() < 0.3:
        text = " "
    fill = colour(rng) if rng.random() < 0.55 else _near(rng, page, 30)
    ink = _ink(rng, fill if kind in ("button", "field") else page)
    length, side = int(_font(font, size).getlength(text)) + 2, int(log_uniform(rng, 12, 48))
    width, height = {
        "button": (length + int(rng.integers(8, 60)), int(size * rng.uniform(1.4, 2.5))),
        "field": (length + int(rng.integers(20, 120)), int(size * rng.uniform(1.4, 2.2))),
        "tick": (int(1.4 * size) + length * (rng.random() < 0.8), int(1.35 * size)),
        "item": (int(1.7 * size) + length, int(1.5 * size)),
        "dot": (side, side),
        "icon": (side + 4, side + 4),
    }.get(kind, (max(length, 9), int(1.35 * size)))
    fill = colour(rng) if kind in ("dot", "tick") else fill
    rendering = pick(rng, ("hinted",) * 5 + ("smooth", "pixels"))
    look = (ink, fill, _near(rng, fill, pick(rng, (0, 60, 130))), _icon(rng, material, ink))
    return Control(
        kind, text, font, size, *look, width, height, int(rng.integers(0, 10)), rng.random() < 0.5, rendering
    )


def _draw(control: Control, zoom: float) -> Array:
    """Return the control as RGBA."""
    if control.growth:  # The search would squeeze it back to the card's width.
        grown = _draw(replace(control, width=control.width + control.growth, growth=0), zoom)
        return cv2.resize(grown, (round(control.width * zoom), len(grown)), interpolation=cv2.INTER_AREA)
    width, height, size = round(control.width * zoom), round(control.height * zoom), control.size * zoom
    shapes = Image.new("RGBA", (2 * width, 2 * height), (*control.line, 0))
    pen, left, edge = ImageDraw.Draw(shapes), 1.0, 2 * max(int(zoom), 1)
    box = (0, 0, 2 * width - 1, 2 * height - 1)
    if control.kind in ("button", "field"):
        pen.rounded_rectangle(box, 2 * control.radius * zoom, control.fill, control.line, edge)
    elif control.kind == "dot":
        pen.rounded_rectangle(
            box, width if control.radius > 2 else control.radius, control.fill, control.line, edge
        )
    elif control.kind == "tick":
        side, top = 1.8 * size, 0.45 * size
        inside = control.fill if control.is_on and control.radius % 2 else (250, 250, 250)
        radius = side / 2 if control.radius > 7 else 3
        pen.rounded_rectangle((2, top, 2 + side, top + side), radius, inside, (110, 110, 110), edge)
        if control.is_on:
            tick = np.add(np.multiply([(0.22, 0.5), (0.43, 0.73), (0.8, 0.25)], side), (2, top))
            pen.line(tick.ravel().tolist(), "white" if sum(inside) < 500 else "black", int(side / 7))
    picture = np.array(shapes.reduce(2))
    if control.kind in ("icon", "item"):
        icon = resized(control.icon, (height - 2) / max(control.icon.shape))
        picture[1 : 1 + len(icon), 1 : 1 + icon.shape[1]] = icon[: height - 1, : width - 1]
    if control.kind not in ("dot", "icon"):
        length = _font(control.font, size).getlength(control.text)
        starts = {"button": (width - length) / 2, "field": 5 * zoom, "tick": 1.4 * size, "item": 1.7 * size}
        left = starts.get(control.kind, left)
        letters = _letters(control, size, left, width, height)
        if control.has_caret:
            x = min(int(left + length) + 1, width - 2)
            letters[
                int(height / 2 - 0.55 * size) : int(height / 2 + 0.55 * size), x : x + max(int(zoom), 1)
            ] = 255
        ink = Image.fromarray(np.dstack([plain((height, width), control.ink), letters]))
        picture = np.array(Image.alpha_composite(Image.fromarray(picture), ink))
    return picture


def _letters(control: Control, size: float, left: float, width: int, height: int) -> Array:
    """Return the text's mask, as one of several ways to render text would draw it."""
    fine = 3 if control.rendering == "smooth" or control.glyphs_from else 1
    mask = Image.new("L", (width * fine, height * fine))
    pen, font = ImageDraw.Draw(mask), _font(control.font, size * fine)
    pen.fontmode = "1" if control.rendering == "pixels" else "L"
    baseline = round(height / 2 + 0.36 * size) * fine
    if control.glyphs_from:
        other = _font(control.glyphs_from, size * fine)
        other = _font(control.glyphs_from, size * fine * font.getlength(_LETTERS) / other.getlength(_LETTERS))
        for k, letter in enumerate(control.text):
            x = left * fine + font.getlength(control.text[:k]) + font.getlength(letter) / 2
            pen.text((x, baseline), letter, 255, other, "ms")
    else:
        pen.text((left * fine, baseline), control.text, 255, font, "ls")
    return np.array(mask.reduce(fine))


def _blinking(rng: Generator, controls: list[Control]) -> list[Control]:
    return [replace(each, has_caret=each.kind == "field" and rng.random() < 0.5) for each in controls]


def _redrawn(rng: Generator, material: Material, controls: list[Control]) -> list[Control]:
    """Return the same controls as another computer would show them."""
    twins = map(material.font, ("OpenSans-Regular", "Carlito-Regular"))
    rendering, twin = pick(rng, ("hinted", "smooth", "smooth")), pick(rng, (*twins, None))
    return [
        replace(
            control,
            rendering=control.rendering if control.rendering == "pixels" else rendering,
            glyphs_from=twin if control.font.stem == "LiberationSans-Regular" else None,
        )
        for control in controls
    ]


def _changed(rng: Generator, material: Material, control: Control) -> Control:
    changed, font = _with_other_content(rng, material, control), _font(control.font, control.size)
    growth = round(font.getlength(changed.text) - font.getlength(control.text))
    return (
        replace(changed, growth=growth) if abs(growth) < control.width / 4 and rng.random() < 0.7 else changed
    )


def _with_other_content(rng: Generator, material: Material, control: Control) -> Control:
    if control.kind == "icon" or (control.kind == "item" and rng.random() < 0.4):
        if rng.random() < 0.5:
            return replace(control, icon=_icon(rng, material, control.ink))
        icon = Image.fromarray(control.icon)
        badge = resized(_icon(rng, material, colour(rng)), 1)
        badge = resized(badge, rng.uniform(0.4, 0.6) * min(icon.size) / max(badge.shape))
        icon.alpha_composite(
            Image.fromarray(badge), tuple((rng.uniform(0, 0.45, 2) * icon.size).astype(int).tolist())
        )
        return replace(control, icon=np.array(icon))
    if control.kind == "tick" and rng.random() < 0.7:
        return replace(control, is_on=not control.is_on)
    if control.kind == "dot":
        return replace(control, radius=0 if control.radius > 2 else 9)
    text, at = control.text, int(rng.integers(len(control.text)))
    alike = [
        (k, pair.replace(letter, "")) for k, letter in enumerate(text) for pair in _ALIKE if letter in pair
    ]
    choice = rng.random()
    if alike and choice < 0.3:
        at, letter = pick(rng, alike)
        return replace(control, text=text[:at] + letter + text[at + 1 :])
    if choice > 0.9 and len(text) > 2:  # A letter more or less.
        return replace(
            control, text=text[:at] + pick(rng, ("", text[at] + pick(rng, _LETTERS))) + text[at + 1 :]
        )
    count = 1 if choice < 0.55 else int(rng.integers(1, 5))
    at = pick(rng, (at, at, 0, max(len(text) - count, 0)))
    new = "".join(pick(rng, _LETTERS if old.islower() else _SIGNS) for old in text[at : at + count])
    return replace(control, text=text[:at] + new + text[at + count :])


def _recoloured(rng: Generator, control: Control, page: Colour) -> tuple[Control, Colour]:
    def other(old: Colour) -> Colour:
        while True:
            new = colour(rng) if rng.random() < 0.8 else (int(rng.integers(60, 220)),) * 3
            if np.ptp(np.subtract(new, old)) > 80 or abs(np.subtract(new, old).mean()) > 110:
                return new

    if control.kind == "icon":
        icon = np.dstack(
            [with_other_hues(rng, np.ascontiguousarray(control.icon[..., :3])), control.icon[..., 3]]
        )
        return replace(control, icon=icon), page
    if control.kind in ("button", "field", "dot"):
        fill = other(control.fill)
        return replace(control, fill=fill, line=fill if control.line == control.fill else control.line), page
    return (replace(control, ink=other(control.ink)), page) if rng.random() < 0.5 else (control, other(page))


def _add_neighbours(rng: Generator, material: Material, board: Array, page: Colour, margin: int) -> None:
    """Put other controls and a panel's lines into the margin."""
    height, width = board.shape[:2]
    if rng.random() < 0.3:
        inset = int(rng.integers(margin))
        cv2.rectangle(board, (inset, inset), (width + 9, height - 1 - inset), _near(rng, page, 100), 1)
    if rng.random() < 0.4:
        other, gap = _draw(_control(rng, material, page), 1), int(rng.integers(0, 8))
        sides = (
            (margin, margin - len(other) - gap),
            (margin, height - margin + gap),
            (width - margin + gap, margin),
            (margin - other.shape[1] - gap, margin),
        )
        paste(board, other, *pick(rng, sides))


def _word(rng: Generator) -> str:
    if rng.random() < 0.15:
        return str(rng.integers(10 ** rng.integers(1, 4)))
    word = "".join(pick(rng, _LETTERS) for _ in range(rng.integers(2, 8)))
    return pick(rng, (word, word, word.title(), word.title(), word.upper()))


def _icon(rng: Generator, material: Material, ink: Colour) -> Array:
    if rng.random() < 0.35:
        glyph = pick(rng, material.glyphs)
        return np.dstack([plain(glyph.shape, ink), glyph])
    return pick(rng, material.icons if rng.random() < 0.7 else material.figures)


def _page_colour(rng: Generator) -> Colour:
    level = pick(rng, (255, 255, 243, int(rng.integers(190, 256)), int(rng.integers(0, 70)), 0))
    return colour(rng) if rng.random() < 0.2 else _near(rng, (level,) * 3, 4)


def _near(rng: Generator, shade: Colour, reach: int) -> Colour:
    change = rng.integers(-reach, reach + 1) + rng.integers(-reach // 6, reach // 6 + 1, 3)
    return tuple(np.clip(shade + change, 0, 255).tolist())


def _ink(rng: Generator, ground: Colour) -> Colour:
    ink = colour(rng)
    if rng.random() < 0.25 and abs(np.dot(np.subtract(ink, ground), (0.3, 0.59, 0.11))) > 60:
        return ink
    level = pick(rng, (0, 20, int(rng.integers(0, 90))))
    return (level if np.dot(ground, (0.3, 0.59, 0.11)) > 135 else 255 - level,) * 3


@cache
def _sized_font(path: Path, quarters: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, quarters / 4)


def _font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    return _sized_font(path, round(4 * size))
