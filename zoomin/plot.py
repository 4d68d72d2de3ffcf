"""Draws a board with its grid and matches."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from boards.grid import Grid
from vision.geometry import Point
from vision.loading import Pixels
from vision.matching import Match
from vision.matching.match import NearMiss

_FIND = "#e6007e"
_MISS, _DIFFERENCE = "#b45309", "#ffd500"
_GRID = "#1b2340"
_MOST_REASONS = 5
_UNIT_CIRCLE = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(8) * np.pi / 4])


def draw_finds(board: Pixels, grid: Grid, finds: list[tuple[str, Match]]) -> Image.Image:
    """Draw the grid and the labelled matches. The rest of the board is faded, so that they stand out."""
    sharp = Image.fromarray(board)
    faded = Image.new("L", sharp.size, 110 if finds else 0)
    for _, match in finds:
        ImageDraw.Draw(faded).polygon(match.corners, fill=0)
    picture = Image.composite(Image.new("RGB", sharp.size, "white"), sharp, faded)
    draw, line = ImageDraw.Draw(picture), max(1, round(max(picture.size) / 900))
    font = ImageFont.load_default(max(12, 10 * line))

    def tag(text: str, x: float, y: float, colour: str) -> None:
        _, _, width, height = draw.textbbox((0, 0), text, font)
        width, height = width + 4 * line, height + 3 * line
        x, y = np.clip((x, y), 0, np.maximum((picture.width - width, picture.height - height), 0)).tolist()
        draw.rounded_rectangle((x, y, x + width, y + height), 2 * line, fill=colour)
        draw.text((x + 2 * line, y + line / 2), text, "white", font)

    def outline(points: tuple[Point, ...], colour: str, halo: str) -> None:
        draw.line([*points, *points[:2]], halo, 3 * line + 1, joint="curve")
        draw.line([*points, *points[:2]], colour, line + 1, joint="curve")

    for number, (left, top, right, bottom) in grid.boxes(*picture.size).items():
        draw.rectangle((left, top, right, bottom), outline=_GRID, width=(line + 1) // 2)
        tag(str(number), left + 2 * line, top + 2 * line, _GRID)
    for _, match in finds:
        outline(match.corners, _MISS if match.reason else _FIND, "white")
        for part in match.differences if isinstance(match, NearMiss) else ():
            outline(_padded_hull(part, 3 * line + 2), _DIFFERENCE, _GRID)
    # Many long tags would hide the very places that they name.
    is_one_card = len({label for label, _ in finds}) == 1
    has_room = sum(bool(match.reason) for _, match in finds) <= _MOST_REASONS
    for label, match in finds[: 1 if is_one_card else None]:
        xs, ys = zip(*match.corners, strict=True)
        text = f"{label}: {match.reason}" if match.reason and has_room else label
        tag(text, min(xs), max(ys) + 2 * line, _MISS if match.reason else _FIND)
    return picture


def _padded_hull(points: tuple[Point, ...], margin: float) -> tuple[Point, ...]:
    """Return the convex hull of the points, grown by `margin` so that it hides none of them."""
    grown = np.add(np.array(points)[:, None], margin * _UNIT_CIRCLE).reshape(-1, 2)
    return tuple((x, y) for x, y in cv2.convexHull(grown.astype(np.float32))[:, 0].tolist())
