"""Puzzle pages with known answers: real ones, composites with many kinds of key, and photographs of both."""

import json
import math
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import matplotlib as mpl
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from benchmarks.importing.camera import photograph_page
from vision.camera.arrays import project
from vision.geometry import Point
from vision.loading import Pixels, flatten, load_picture

REAL_PAGES = ("faces", "park", "market")
TOLERANCE = 40.0
_FONTS = ("DejaVuSans-Bold", "DejaVuSerif", "DejaVuSerif-Bold", "DejaVuSans", "STIXGeneralBolIta")
_TITLES = ("Find these {}!", "CAN YOU FIND {} HIDDEN THINGS?", "Hidden Pictures", "LOOK AND FIND {}")
_INKS = ("black", "#c0282d", "#17479e", "#3a2416")


@dataclass(frozen=True)
class Page:
    """A picture, and a point on each target that its key asks for, or None where none is labelled."""

    pixels: Pixels
    truth: dict[str, Point | None]
    tolerance: float = TOLERANCE


@dataclass(frozen=True)
class Style:
    """Where a key's targets lie, as sides of the scene, and how each is dressed."""

    sides: str
    label: str = ""
    frame: str = ""
    zoom: float = 1.0
    gap: float = 0.3


STYLES = {
    "below, with captions": Style("b", "caption"),
    "right, numbered": Style("r", "number", zoom=0.85),
    "above, in boxes": Style("t", frame="box", zoom=1.2),
    "all round, with captions": Style("tblr", "caption"),
    "left, in discs": Style("l", "caption", "disc", zoom=0.8),
    "below, in a table": Style("b", "caption", "table"),
    "both sides, with tick boxes": Style("lr", "tick"),
    "right and below, close together": Style("rb", gap=0.08),
}


def real_page(data: Path, name: str) -> Page:
    truth = json.loads((data / "pages" / "truth.json").read_text())[f"{name}.jpg"]["targets"]
    pixels = flatten(load_picture(data / "pages" / f"{name}.jpg"))
    # The tiger is asked for, but only its ears and tail show, far apart.
    return Page(pixels, truth | ({"tiger": None} if name == "park" else {}), 0.03 * max(pixels.shape))


def loose_puzzle(folder: Path) -> tuple[Page, dict[str, Pixels]]:
    """Return a puzzle's scene, and its targets by name."""
    targets = {file.stem: flatten(load_picture(file)) for file in sorted((folder / "targets").iterdir())}
    truth = json.loads((folder / "truth.json").read_text())
    return Page(
        flatten(load_picture(folder / "scene.jpg")), {name: truth.get(name) for name in targets}
    ), targets


def laid_out(scene: Page, targets: dict[str, Pixels], style: Style, rng: np.random.Generator) -> Page:
    """Return a page with a title, the scene, its key and a page number, on the targets' own paper."""
    height, width = scene.pixels.shape[:2]
    rims = np.vstack([np.vstack([target[0], target[-1]]) for target in targets.values()])
    paper = tuple(int(level) for level in np.median(rims, axis=0))
    pictures = [ImageOps.scale(Image.fromarray(target), style.zoom) for target in targets.values()]
    face, ink, line = rng.choice(_FONTS), str(rng.choice(_INKS)), round(height / rng.uniform(36, 48))
    longest = max(math.hypot(*one.size) if style.frame == "disc" else max(one.size) for one in pictures)
    window = round(longest + 12 * bool(style.frame))
    cell = round(max(window, 5 * line) + style.gap * np.median([max(one.size) for one in pictures]))
    cell_height = cell + 2 * line * bool(style.label)
    cells, depth = _cells(len(pictures), style.sides, (width, height), (cell, cell_height))
    left, top = 2 * line + depth["l"], 7 * line + depth["t"]
    size = (left + width + depth["r"] + 2 * line, top + height + depth["b"] + 4 * line)
    page = Image.new("RGB", size, paper)
    page.paste(Image.fromarray(scene.pixels), (left, top))
    pen, small = ImageDraw.Draw(page), _font(face, line)
    title = str(rng.choice(_TITLES)).format(len(targets))
    large = min(4 * line, 0.85 * size[0] * line / small.getlength(title))
    pen.text((size[0] / 2, 3.5 * line), title, ink, _font(face, large), "mm")
    pen.text((size[0] - 2 * line, size[1] - 1.5 * line), str(rng.integers(2, 99)), "black", small, "rm")
    for number, (name, picture, (x, y)) in enumerate(
        zip(targets, pictures, np.add(cells, (left, top)), strict=True), 1
    ):
        page.paste(picture, (round(x + (cell - picture.width) / 2), round(y + (cell - picture.height) / 2)))
        inset, middle = (cell - window) / 2, (x + cell / 2, y + cell + 0.7 * line)
        if style.frame == "table":
            pen.rectangle((x, y, x + cell, y + cell_height), outline=ink, width=2)
        elif style.frame:
            corners = (x + inset, y + inset, x + cell - inset, y + cell - inset)
            pen.rounded_rectangle(corners, window / 2 if style.frame == "disc" else 10, outline=ink, width=2)
        if style.label == "tick":
            pen.rectangle(
                np.add(middle * 2, np.multiply((-1, -1, 1, 1), 0.7 * line)).tolist(), outline=ink, width=2
            )
        elif style.label:
            words = name.rstrip("0123456789") if style.label == "caption" else f"{number}."
            fitting = min(line, 0.85 * cell * line / small.getlength(words))
            pen.text(middle, words, "black", _font(face, fitting), "mm")
    truth = {name: at and (at[0] + left, at[1] + top) for name, at in scene.truth.items()}
    return replace(scene, pixels=np.asarray(page), truth=truth)


def photographed(page: Page, table: str, rng: np.random.Generator, width: int = 2800) -> Page:
    """Return the page as a phone sees it on a table: curved as in a book, slanted and unevenly lit."""
    height, across = page.pixels.shape[:2]
    lift, rise = rng.uniform(0.012, 0.03) * height, rng.choice([-1, 1])
    margin = math.ceil(lift)

    def sag(x: np.typing.ArrayLike) -> np.typing.NDArray[np.float64]:
        from_spine = np.abs(np.divide(x, across) - (rise < 0))
        return np.asarray(margin - lift * np.sin(np.pi * from_spine**0.6))

    x, y = np.meshgrid(np.arange(across, dtype=np.float32), np.arange(height + margin, dtype=np.float32))
    rgba = cv2.cvtColor(page.pixels, cv2.COLOR_RGB2RGBA)
    curved = cv2.remap(rgba, x, (y - sag(x[0])).astype(np.float32), cv2.INTER_LINEAR)
    shot = photograph_page(np.asarray(curved, np.uint8), table, rng, width)

    def seen(at: Point) -> Point:
        u, v = project(shot.views[0], np.array([at[0], at[1] + sag(at[0])])).tolist()
        return u, v

    zoom = math.dist(seen((0, 0)), seen((across, height))) / math.hypot(across, height)
    truth = {name: at and seen(at) for name, at in page.truth.items()}
    return Page(flatten(load_picture(shot.jpeg)), truth, page.tolerance * zoom)


def _font(face: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(mpl.get_data_path(), "fonts", "ttf", f"{face}.ttf"), size)


def _cells(
    count: int, sides: str, scene: tuple[int, int], cell: tuple[int, int]
) -> tuple[np.typing.NDArray[np.float64], dict[str, int]]:
    """Return each cell's corner, from the scene's own, and how deep the key is on each side."""
    corners, depth = [], dict.fromkeys("tblr", 0)
    for side, numbers in zip(sides, np.array_split(np.arange(count), len(sides)), strict=True):
        along = int(side in "lr")
        fit = max(scene[along] // cell[along], 1)
        for place in range(len(numbers)):
            row, column = divmod(place, fit)
            out = 8 + row * cell[1 - along]
            depth[side] = out + cell[1 - along]
            start = (scene[along] - min(fit, len(numbers)) * cell[along]) // 2 + column * cell[along]
            away = -depth[side] if side in "tl" else scene[1 - along] + out
            corners.append((away, start) if along else (start, away))
    return np.array(corners, float), depth
