"""Reading the zone number at a card's top left, and inferring the grid from such numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from boards.art.fonts import DISPLAY, fonts_for
from boards.grid import NUMBERINGS, Grid
from vision.loading import Pixels

Mask = NDArray[np.bool_]
Reading = tuple[float, float, int]
"""A card's centre, as shares of the board's width and height, and its printed number."""

# The corner that is read, and a digit's height, as shares of the card's shorter side.
_CORNER = 0.42
_HEIGHTS = (0.04, 0.2)
_CORNER_PIXELS = 200
_LEAST_LIKENESS = 0.86
_MATPLOTLIB_FONTS = ("DejaVuSans", "cmss10", "cmtt10", "STIXGeneralBol")
_FEWEST_READINGS = 6
_AGREEING = 0.75
_MOST_ACROSS = 16


def read_zone(face: Pixels) -> int | None:
    """Return the number in a corner of a straightened card, any way up, or None if none is clear."""
    side = round(_CORNER * min(face.shape[:2]))
    corners = (np.ascontiguousarray(np.rot90(face, turn)[:side, :side]) for turn in range(4))
    found = [number for corner in corners for number in _numbers(corner)]
    likeness, number = max(found, default=(0, 0))
    return number if likeness > _LEAST_LIKENESS else None


def _numbers(corner: Pixels) -> Iterator[tuple[float, int]]:
    """Yield each row of up to three digits, light or dark, as a score and a number."""
    grey = cv2.resize(cv2.cvtColor(corner, cv2.COLOR_RGB2GRAY), (_CORNER_PIXELS,) * 2)
    lowest, highest = (share / _CORNER * _CORNER_PIXELS for share in _HEIGHTS)
    for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT):
        strokes = cv2.morphologyEx(grey, kind, np.ones((21, 21), np.uint8))
        for share in (0.3, 0.45, 0.6, 0.75):
            ink = strokes > max(share * float(strokes.max()), 12)
            _, labels, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
            marks = sorted(
                (left, top, width, height, label)
                for label, (left, top, width, height, _) in enumerate(stats.tolist())
                if lowest < height < highest and min(left, top) > 0
                if max(left + width, top + height) < _CORNER_PIXELS
            )
            while marks:
                row = [marks.pop(0)]
                row += [mark for mark in marks if _is_level(row[0], mark)]
                marks = [mark for mark in marks if mark not in row]
                digits = [_digit(labels[y : y + h, x : x + w] == label) for x, y, w, h, label in row[:4]]
                if len(digits) <= 3 and digits[0][1]:
                    # Two digits in a row are far less likely to be an accident than one.
                    likeness = min(score for score, _ in digits) + 0.06 * (len(digits) > 1)
                    yield likeness, int("".join(str(digit) for _, digit in digits))


def _is_level(first: Sequence[int], other: Sequence[int]) -> bool:
    left, top, _, height, _ = first
    return (
        abs(other[1] - top) < 0.2 * height
        and abs(other[3] - height) < 0.2 * height
        and other[0] - left < 2.5 * height
    )


def _digit(mark: Mask) -> tuple[float, int]:
    if not 0.15 < mark.shape[1] / mark.shape[0] < 1:
        return 0.0, 8
    likeness = _digit_shapes() @ _shape(mark)
    return float(likeness.max()), int(likeness.argmax()) % 10


def _shape(mark: Mask) -> NDArray[np.float32]:
    """Return a histogram of the mark's edge directions, which varies little between typefaces."""
    spare = max(round(0.5 * mark.shape[0]) - mark.shape[1], 0) // 2
    wide = np.pad(mark.astype(np.float32), ((0, 0), (spare, spare)))
    soft = cv2.GaussianBlur(np.pad(cv2.resize(wide, (18, 26), interpolation=cv2.INTER_AREA), 3), (0, 0), 1)
    steepness, angle = cv2.cartToPolar(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1))
    ways = np.maximum(np.cos(angle[..., None] - np.arange(8) * np.pi / 4), 0) ** 4 * steepness[..., None]
    cells = cv2.blur(ways.astype(np.float32), (5, 5))[2::4, 2::4].ravel()
    cells -= cells.mean()
    return np.asarray(cells / (np.linalg.norm(cells) + 1e-6), np.float32)


@cache
def _digit_shapes() -> NDArray[np.float32]:
    """Return the shapes of the ten digits in turn, in several typefaces and weights."""
    bundled = Path(str(files("matplotlib") / "mpl-data" / "fonts" / "ttf"))
    fonts = [ImageFont.truetype(bundled / f"{name}.ttf", 64) for name in _MATPLOTLIB_FONTS]
    for file, weight in product((DISPLAY, *fonts_for("0")), ("Regular", "Bold")):
        fonts.append(ImageFont.truetype(file, 64))
        fonts[-1].set_variation_by_name(weight)
    shapes = []
    for font, stroke, digit in product(fonts, (0, 2, 3), range(10)):
        page = Image.new("L", (96, 112))
        ImageDraw.Draw(page).text((16, 8), str(digit), 255, font, stroke_width=stroke)
        shapes.append(_shape(np.asarray(page.crop(page.getbbox())) > 127))
    return np.array(shapes)


def agrees_with(grid: Grid, readings: Sequence[Reading]) -> bool:
    return len(readings) >= _FEWEST_READINGS and _agreeing(grid, readings) >= _AGREEING * len(readings)


def infer_grid(readings: Sequence[Reading], usual: Grid) -> Grid | None:
    """Return the grid that most of the numbers agree with, or None. Ties go to `usual`."""
    if len(readings) < _FEWEST_READINGS or len({number for _, _, number in readings}) < 4:
        return None
    sizes = sorted(product(range(1, _MOST_ACROSS + 1), repeat=2), key=lambda size: size[0] * size[1])
    named = [Grid.parse(f"{columns}x{rows}", name) for columns, rows in sizes for name in NUMBERINGS]
    best = max([usual, *named], key=lambda grid: _agreeing(grid, readings))
    if _agreeing(best, readings) < 0.9 * len(readings):
        own = (grid for size in sizes if (grid := _as_numbered(Grid(size[0], size[1]), readings)))
        best = max([best, *own], key=lambda grid: _agreeing(grid, readings))
    return best if agrees_with(best, readings) else None


def _as_numbered(plain: Grid, readings: Sequence[Reading]) -> Grid | None:
    """Return the grid numbered as the cards say, if they number all its zones, or all but one."""
    if len(readings) < 2 * len(plain.numbers):
        return None
    votes = Counter((_zone(plain, x, y), number) for x, y, number in readings)
    numbers: dict[int, int] = {}
    for (cell, number), _ in votes.most_common():
        if cell not in numbers and number not in numbers.values():
            numbers[cell] = number
    unused = set(plain.numbers) - set(numbers.values())
    if len(numbers) < len(plain.numbers) and len(unused) != 1:
        return None
    return Grid(plain.columns, plain.rows, tuple(numbers.get(cell) or min(unused) for cell in plain.numbers))


def _zone(grid: Grid, x: float, y: float) -> int:
    return grid.zone_of(x * 10**6, y * 10**6, 10**6, 10**6)


def _agreeing(grid: Grid, readings: Sequence[Reading]) -> int:
    return sum(_zone(grid, x, y) == number for x, y, number in readings)
