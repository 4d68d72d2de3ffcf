"""Sprites thrown on a ground, with the box of the thing that shows at each of the network's cells."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from boards.art import fonts
from boards.from_picture.network import CELL
from networks.things import grounds
from networks.things.sprites import Sprites
from vision.camera.arrays import Array

SIDE = 224
# How good a card a whole one would make.
_WORTH = {"sheet": 0.85, "scenery": 0.4, "word": 0.35}
# The root of a box's area, and its worth. Larger and smaller things belong to another size of the picture.
_SIZES, _SIZE_WORTH = (12, 24, 90, 140), (0, 1, 1, 0)
_STYLES = {
    "crowd": {"person": 0.78, "animal": 0.09, "object": 0.09, "emoji person": 0.02, "scenery": 0.02},
    "story": {"animal": 0.55, "object": 0.2, "emoji person": 0.08, "scenery": 0.1, "person": 0.07},
    "table": {"object": 0.62, "sheet": 0.28, "animal": 0.1},
}


class Collage(NamedTuple):
    picture: Array
    boxes: Array
    """For each cell: left, top, right and bottom of its thing, or zeros."""
    worth: Array
    """For each cell: from 0, for ground or a thing that is mostly hidden, to 1."""

    def mirrored(self) -> "Collage":
        boxes = self.boxes[:, ::-1, [2, 1, 0, 3]] * (-1, 1, -1, 1) + (SIDE, 0, SIDE, 0)
        return Collage(self.picture[:, ::-1], boxes.astype(np.float32), self.worth[:, ::-1])


def collage(rng: Generator, sprites: Sprites) -> Collage:
    style = str(rng.choice(list(_STYLES), p=(0.42, 0.33, 0.25)))
    crowd = style == "crowd"
    picture = grounds.ground(rng, SIDE, inked=crowd or rng.random() < 0.2)
    owners = np.zeros((SIDE, SIDE), np.uint8)
    typical = np.exp(rng.uniform(np.log(20), np.log(75 if crowd else 120)))
    cover = rng.uniform(0.25, 1.7) if crowd else rng.uniform(0.1, 1.1)
    count = int(np.clip(cover * (SIDE / typical) ** 2, 1, 45))
    spots = rng.uniform(-0.03, 1.03, (count, 2)) * SIDE
    things = [(np.zeros(4), 1.0, 0.0)]

    def put(sprite: Array, kind: str, size: float, spot: Array, degrees: float) -> None:
        box, area = _paste(rng, picture, owners, len(things), sprite, size, spot, degrees, style, kind)
        things.append((box, area, _WORTH.get(kind, 1.0)))

    def pick(kinds: dict[str, float]) -> tuple[Array, str]:
        kind = str(rng.choice(list(kinds), p=list(kinds.values())))
        return grounds.sheet(rng) if kind == "sheet" else sprites[kind][
            rng.integers(len(sprites[kind]))
        ], kind

    # The eye, wheel or boot of something huge is no thing.
    if rng.random() < 0.4:
        put(*pick(_STYLES[style if rng.random() < 0.5 else "story"]), rng.uniform(150, 380), spots[0], 0)
    if rng.random() < 0.15:
        size, left, top = rng.uniform(14, 45), *rng.uniform(0, SIDE / 2, 2)
        for row, column in np.ndindex(*rng.integers(1, 4, 2)):
            put(_word(rng), "word", size, np.array([left + column * size * 2, top + row * size * 1.2]), 0)
    for spot in spots[np.argsort(spots[:, 1])]:
        sprite, kind = pick(_STYLES[style])
        size = typical * np.exp(rng.normal(0, 0.13 if kind == "person" else 0.42))
        tumbled = rng.random() < (0.6 if style == "table" else 0.07)
        put(sprite, kind, size, spot, rng.uniform(0, 360) if tumbled else rng.normal(0, 6))
        if rng.random() < 0.15 / count:
            grounds.poles(rng, picture)
    boxes, areas, worth = (np.array(column, np.float32) for column in zip(*things, strict=True))
    seen = np.bincount(owners.ravel(), minlength=len(things)) / areas
    worth *= np.interp(seen, (0.5, 0.92), (0, 1))
    worth *= np.interp(np.sqrt((boxes[:, 2:] - boxes[:, :2]).prod(axis=1)), _SIZES, _SIZE_WORTH)
    cells: Array = cv2.dilate(owners, np.ones((3, 3), np.uint8))[CELL // 2 :: CELL, CELL // 2 :: CELL]
    return Collage(_photographed(rng, picture), boxes[cells], worth[cells])


def _paste(
    rng: Generator,
    picture: Array,
    owners: Array,
    number: int,
    sprite: Array,
    size: float,
    spot: Array,
    degrees: float,
    style: str,
    kind: str,
) -> tuple[Array, float]:
    """Returns the sprite's box and area, with what falls outside the picture."""
    scale = size / np.sqrt(sprite.shape[0] * sprite.shape[1])
    x, y = scale * np.exp(rng.normal(0, 0.09, 2))
    sprite = cv2.resize(
        sprite, None, fx=x, fy=y, interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR
    )
    height, width = sprite.shape[:2]
    side = int(np.hypot(width, height)) + 6
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    flipped = cv2.flip(sprite, 1) if kind != "word" and rng.random() < 0.5 else sprite
    sprite = cv2.warpAffine(flipped, turn, (side, side))
    paint, alpha = _restyled(rng, sprite[..., :3].copy(), sprite[..., 3].copy(), style, kind)
    solid = (alpha > 110).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(solid)
    left, top = (spot - side / 2).astype(int)
    there = np.s_[max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)]
    here = np.s_[max(-top, 0) : max(SIDE - top, 0), max(-left, 0) : max(SIDE - left, 0)]
    if picture[there].size:
        if style == "table":
            shade = cv2.blur(np.roll(alpha, 2, axis=(0, 1)), (7, 7))[here] * np.float32(
                rng.uniform(0, 0.6) / 255
            )
            picture[there] = picture[there] * (1 - shade[..., None])
        share = alpha[here] / np.float32(255)
        picture[there] = cv2.blendLinear(paint[here], picture[there], share, 1 - share)
        owners[there][solid[here] > 0] = number
    return np.array([left + x, top + y, left + x + width, top + y + height]), max(float(solid.sum()), 1)


def _restyled(rng: Generator, paint: Array, alpha: Array, style: str, kind: str) -> tuple[Array, Array]:
    if rng.random() < 0.25 and kind != "person":
        paint = np.ascontiguousarray(paint[..., rng.permutation(3)])
    if style == "table":
        grey = cv2.merge([cv2.cvtColor(paint, cv2.COLOR_RGB2GRAY)] * 3)
        dull, gain = rng.uniform(0, 0.9), rng.uniform(0.6, 1.5)
        paint = cv2.addWeighted(paint, (1 - dull) * gain, grey, dull * gain, rng.uniform(-50, 10))
        shading = rng.uniform(170, 255, (*rng.integers(2, 12, 2), 1)).repeat(3, axis=2).astype(np.uint8)
        paint = cv2.multiply(paint, cv2.resize(shading, paint.shape[1::-1]), scale=1 / 220)
    elif style == "crowd" and kind not in ("person", "word"):
        paint[(cv2.Canny(paint, 60, 140) > 0) | (cv2.Canny(alpha, 60, 140) > 0)] = 25
    return paint, alpha


def _word(rng: Generator) -> Array:
    cjk = rng.random() < 0.3
    text = "".join(
        rng.choice(list("山川花鳥風月海空森学校時間" if cjk else "aeinrstuhdlTHEAS2508"), 2 if cjk else 4)
    )
    font = _font("山" if cjk else "a")
    left, top, right, bottom = map(int, font.getbbox(text))
    ink = grounds.colour(rng) if rng.random() < 0.5 else (20, 20, 20)
    picture = Image.new("RGBA", (right - left + 4, bottom - top + 4), (*ink, 0))
    ImageDraw.Draw(picture).text((2 - left, 2 - top), text, ink, font, stroke_width=int(rng.integers(2)))
    return np.asarray(picture)


@cache
def _font(letter: str) -> ImageFont.FreeTypeFont:
    """Kanji need a font of the computer's, such as Noto Sans CJK."""
    return ImageFont.truetype(fonts.fonts_for(letter)[-1], 40)


def _photographed(rng: Generator, picture: Array) -> Array:
    if rng.random() < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 1.2))
    elif rng.random() < 0.6:
        picture = cv2.addWeighted(picture, 1.8, cv2.GaussianBlur(picture, (0, 0), 1.2), -0.8, 0)
    cast = np.diag(rng.uniform(0.65, 1.15) * rng.uniform(0.92, 1.08, 3))
    picture = cv2.transform(picture, np.column_stack([cast, np.full(3, rng.uniform(-20, 30))]))
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 98))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
