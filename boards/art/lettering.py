"""Text in any script as outlines, so that a drawing looks the same in every browser and on paper."""

import itertools
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import uharfbuzz

from boards.art import fonts
from boards.art.figure import Figure, join
from boards.art.palette import INK
from boards.grid import Box

_EM = 1000
_BOLD_STROKE = 40  # for a font that has no weights
_LINE_GAP = 0.16
_LINE_HEIGHT = 1.12


def lettering(text: str, size: float, colour: str = INK) -> Figure:
    """Draw one line of text, `size` to the em, centred on x = 0 with its baseline at y = 0.

    The figure's box fits the ink.
    """
    paths, advance = [], 0
    top = bottom = 0.0
    for file, run in _runs(text):
        font, buffer = _font(file), uharfbuzz.Buffer()
        buffer.add_str(run)
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer)
        thickened = "" if font.face.has_var_data else f' stroke="{colour}" stroke-width="{_BOLD_STROKE}"'
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            at = f"translate({advance + place.x_offset} {place.y_offset})"
            for part, paint in _layers(file, glyph.codepoint) or [(glyph.codepoint, thickened)]:
                if not (outline := _outline(file, part)):
                    continue
                paths.append(f'<path transform="{at}" d="{outline}"{paint}/>')
                ink = font.get_glyph_extents(part)
                top = max(top, place.y_offset + ink.y_bearing)
                bottom = min(bottom, place.y_offset + ink.y_bearing + ink.height)
            advance += place.x_advance
    scale = size / _EM
    half = advance * scale / 2
    upright = f"matrix({scale:.5f} 0 0 {-scale:.5f} {-half:.2f} 0)"
    svg = f'<g fill="{colour}" transform="{upright}">{"".join(paths)}</g>'
    return Figure(svg, Box(-half, -top * scale, half, -bottom * scale))


def fitted_text(text: str, width: float, height: float, size: float, colour: str = INK) -> Figure:
    """Draw text centred on the origin, on one line or two, as large as fits and at most at `size`."""
    words = text.split()
    layouts = [[text], *([" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words)))]

    def fit(block: Figure) -> float:
        return min(1.0, width / max(block.width, 1), height / max(block.height, 1))

    def merit(lines: list[str], block: Figure) -> float:
        """Score a line break. One between two sentences is worth slightly smaller letters."""
        return fit(block) * (1.0 if len(lines) == 1 or lines[0][-1] in ".?!:" else 0.85) - block.width * 1e-6

    blocks = [(lines, _stacked(lines, size, colour)) for lines in layouts]
    _, best = max(blocks, key=lambda each: merit(*each) + 0.01 * (len(each[0]) == 1))
    return best.centred().scaled(fit(best))


def _stacked(lines: list[str], size: float, colour: str) -> Figure:
    rows = [lettering(lines[0], size, colour)]
    for text in lines[1:]:
        row = lettering(text, size, colour)
        rows.append(row.at(0, max(size * _LINE_HEIGHT, rows[-1].box.bottom + size * _LINE_GAP - row.box.top)))
    return join(*rows)


def _runs(text: str) -> list[tuple[Path, str]]:
    """Split text into runs of one font, from left to right."""
    choices = [fonts.DISPLAY] if fonts.covers(fonts.DISPLAY, text) else fonts.fonts_for(text)

    def assigned() -> Iterator[tuple[Path, str]]:
        font = choices[0]
        for character in text:
            if not (_follows(character) or (character == " " and _right_to_left(text))):
                font = next((each for each in choices if fonts.covers(each, character)), font)
            yield font, character

    grouped = itertools.groupby(assigned(), key=lambda each: each[0])
    runs = [(font, "".join(character for _, character in group)) for font, group in grouped]
    return runs[::-1] if _right_to_left(text) else runs


def _follows(character: str) -> bool:
    """Return whether a character is a mark or joiner, which is shaped with the letter before it."""
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")


def _right_to_left(text: str) -> bool:
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(strong, "L") != "L"


@cache
def _font(file: Path) -> uharfbuzz.Font:
    font = uharfbuzz.Font(fonts.face(file))
    font.scale = (_EM, _EM)
    font.set_variations({"wght": 600 if file == fonts.DISPLAY else 700})
    return font


def _layers(file: Path, glyph: int) -> list[tuple[int, str]]:
    """Return an emoji's glyphs from the bottom up, each with its fill. A letter has no fill."""
    face = fonts.face(file)
    layers = face.get_glyph_color_layers(glyph)
    colours = face.get_color_palette(0).colors if layers else []
    fills = {index: f' fill="rgb({each.red},{each.green},{each.blue})"' for index, each in enumerate(colours)}
    return [(layer.glyph, fills.get(layer.color_index, "")) for layer in layers]


@cache
def _outline(file: Path, glyph: int) -> str:
    def step(letter: str) -> Callable[..., None]:
        return lambda *given: given[-1].append(letter + " ".join(str(round(each)) for each in given[:-1]))

    pen = uharfbuzz.DrawFuncs()
    pen.set_move_to_func(step("M"))
    pen.set_line_to_func(step("L"))
    pen.set_quadratic_to_func(step("Q"))
    pen.set_cubic_to_func(step("C"))
    pen.set_close_path_func(step("Z"))
    steps: list[str] = []
    _font(file).draw_glyph(glyph, pen, steps)
    return "".join(steps)
