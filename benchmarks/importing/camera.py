"""Flat things laid on a table, as a phone would photograph them. Lengths on the table are millimetres."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from benchmarks.importing.tables import SIDE, TABLES, noise
from vision.camera.arrays import project
from vision.loading import Pixels

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Photograph:
    jpeg: bytes
    # For each thing, the homography from its pixels to the photograph's.
    views: list[Matrix]


def photograph_cards(
    faces: Sequence[Pixels], table: str, rng: np.random.Generator, width: int = 4000
) -> Photograph:
    """Up to a dozen cards, each at any angle, none on top of another."""
    millimetres = 88.9 / max(faces[0].shape[:2])
    cell = math.hypot(*faces[0].shape[:2]) * millimetres + 3
    columns = math.ceil(math.sqrt(len(faces) * 4 / 3))
    rows = math.ceil(len(faces) / columns)
    placings = []
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        centre = cell * np.array([column - (columns - 1) / 2, row - (rows - 1) / 2]) + rng.uniform(-1, 1, 2)
        placings.append(_lay(face, millimetres, centre, rng.uniform(-180, 180)))
    return _shoot(faces, placings, table, rng, width)


def photograph_board(board: Pixels, table: str, rng: np.random.Generator, width: int = 4000) -> Photograph:
    placing = _lay(board, 540 / board.shape[1], np.zeros(2), rng.uniform(-6, 6))
    return _shoot([board], [placing], table, rng, width)


def photograph_page(page: Pixels, table: str, rng: np.random.Generator, width: int) -> Photograph:
    """A page that fills most of the view. The phone is held upright for an upright page."""
    placing = _lay(page, 297 / max(page.shape), np.zeros(2), rng.uniform(-8, 8))
    return _shoot([page], [placing], table, rng, width, is_upright=page.shape[0] > page.shape[1])


def _outline(thing: Pixels) -> Matrix:
    height, width = thing.shape[:2]
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float64)


def _lay(thing: Pixels, millimetres: float, centre: Matrix, angle: float) -> Matrix:
    middle = np.array(thing.shape[1::-1]) / 2
    placing = np.vstack([cv2.getRotationMatrix2D(middle.tolist(), angle, millimetres), (0, 0, 1)])
    placing[:2, 2] += centre - middle
    return np.asarray(placing, np.float64)


def _aim(points: Matrix, rng: np.random.Generator, size: tuple[int, int]) -> Matrix:
    """A camera tilted by up to 25 degrees, as near as it can be with every point in view."""
    heading, tilt = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(4, 25))
    turn = cv2.Rodrigues(
        np.array([tilt * np.cos(heading), tilt * np.sin(heading), rng.uniform(-0.06, 0.06)])
    )[0]
    focal = size[0] * rng.uniform(0.68, 0.85)
    lens = np.array([(focal, 0, size[0] / 2), (0, focal, size[1] / 2), (0, 0, 1)])
    distance = float(np.abs(points).max())
    while True:
        view = np.asarray(lens @ np.column_stack([turn[:, :2], (0, 0, distance)]), np.float64)
        if (np.abs(project(view, points) / size - 0.5) < 0.48).all():
            return view
        distance *= 1.02


def _shoot(
    things: Sequence[Pixels],
    placings: Sequence[Matrix],
    table: str,
    rng: np.random.Generator,
    width: int,
    *,
    is_upright: bool = False,
) -> Photograph:
    size = (width * 3 // 4, width) if is_upright else (width, width * 3 // 4)
    corners = np.vstack([project(p, _outline(thing)) for thing, p in zip(things, placings, strict=True)])
    camera = _aim(corners, rng, size)
    weave = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 0.5)
    weave[:, 2] = -weave[:, :2] @ (SIDE / 2, SIDE / 2)
    surface = TABLES[table](rng).clip(0, 255).astype(np.uint8)
    scene = cv2.warpPerspective(
        surface, camera @ np.vstack([weave, (0, 0, 1)]), size, borderMode=cv2.BORDER_REFLECT
    )
    views = [camera @ placing for placing in placings]
    for thing, view in zip(things, views, strict=True):
        _paste(np.asarray(scene, np.uint8), thing, view)
    buffer = io.BytesIO()
    Image.fromarray(_expose(np.asarray(scene, np.uint8), rng)).save(buffer, "JPEG", quality=88)
    return Photograph(buffer.getvalue(), views)


def _paste(scene: Pixels, thing: Pixels, view: Matrix) -> None:
    outline = project(view, _outline(thing))
    left, top = np.maximum(outline.min(axis=0).astype(int) - 12, 0)
    right, bottom = outline.max(axis=0).astype(int) + 12
    patch = scene[top:bottom, left:right]
    shrink = math.sqrt(thing.shape[0] * thing.shape[1] / cv2.contourArea(outline.astype(np.float32)))
    rgba = thing if thing.shape[2] == 4 else cv2.cvtColor(thing, cv2.COLOR_RGB2RGBA)
    if shrink > 1.2:
        rgba = cv2.GaussianBlur(rgba, (0, 0), 0.4 * shrink)
    shift = np.array([(1, 0, -left), (0, 1, -top), (0, 0, 1)])
    seen = cv2.warpPerspective(rgba, shift @ view, patch.shape[1::-1]).astype(np.float32)
    cover = seen[..., 3:] / 255
    shadow = cv2.blur(np.roll(cover, (3, 2), (0, 1)), (7, 7))[..., None]
    patch[:] = patch * (1 - 0.35 * shadow) * (1 - cover) + seen[..., :3] * cover


def _expose(scene: Pixels, rng: np.random.Generator) -> Pixels:
    """Light that falls off across the table, a soft shadow, a sheen, a colour cast, blur and sensor noise."""
    size = (scene.shape[1], scene.shape[0])
    x, y = np.meshgrid(np.linspace(-1, 1, 160), np.linspace(-1, 1, 120))
    heading, shade = rng.uniform(0, 2 * np.pi, 2)
    light = 0.84 + 0.17 * (x * np.cos(heading) + y * np.sin(heading)) + 0.04 * noise(rng, 4, 3, (160, 120))
    light *= 1 - 0.3 / (1 + np.exp(-14 * (x * np.cos(shade) + y * np.sin(shade) - rng.uniform(0.3, 0.9))))
    warmth = rng.uniform(-0.06, 0.14)
    gain = (light[..., None] * (1 + warmth / 2, 1, 1 - warmth) * 200).clip(0, 255).astype(np.uint8)
    sheen = 40 * np.exp(-((x - rng.uniform(-1, 1)) ** 2 + (y - rng.uniform(-1, 1)) ** 2) / 0.06)
    lit = cv2.multiply(scene, cv2.resize(gain, size), scale=1 / 200)
    lit = cv2.add(lit, cv2.resize(np.repeat(sheen[..., None], 3, 2).astype(np.uint8), size))
    lit = cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.8, 1.8) * size[0] / 4000)
    grain = rng.normal(0, 4, (500, 500, 3)).astype(np.int16)
    grain = np.tile(grain, (size[1] // 500 + 1, size[0] // 500 + 1, 1))[: size[1], : size[0]]
    return np.asarray(cv2.add(lit, grain, dtype=cv2.CV_8U), np.uint8)
