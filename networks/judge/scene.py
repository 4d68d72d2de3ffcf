"""A card and the piece of a board that it is compared with, and ways to mark and change them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from vision.matching.compute import Array
from vision.matching.judge import Finding

Item = TypeVar("Item")


@dataclass
class Scene:
    card: Array
    """RGB or RGBA."""
    board: Array
    pose: Array
    """From the card's pixels to the board's."""
    finding: Finding = Finding.SAME
    marks: Array | None = None
    """A mask of the board that is 255 where it is changed or covered."""
    is_screen: bool = False
    is_on_other_ground: bool = False
    """Whether the card's plain background is not on the board, so that only a peeled reading fits."""


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def pick(rng: Generator, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def shifted(x: float, y: float) -> Array:
    return np.array([[1.0, 0, x], [0, 1, y]])


def resized(picture: Array, zoom: float) -> Array:
    size = np.maximum(np.rint(np.array(picture.shape[1::-1]) * zoom), 1).astype(int).tolist()
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)


def blend(picture: Array, paint: Array, alpha: Array) -> Array:
    """Return the picture with the paint laid over it. `alpha` runs from 0 to 255."""
    share = alpha.astype(np.float32) / 255
    return cv2.blendLinear(paint, picture, share, 1 - share)


def paste(picture: Array, sprite: Array, left: int, top: int, marks: Array | None = None) -> None:
    """Lay an RGBA sprite on the picture, as far as it fits, and add its shape to `marks`."""
    right, bottom = min(left + sprite.shape[1], picture.shape[1]), min(top + len(sprite), len(picture))
    box = np.s_[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if picture[box].size:
        sprite = sprite[max(-top, 0) : bottom - top, max(-left, 0) : right - left]
        picture[box] = blend(picture[box], np.ascontiguousarray(sprite[..., :3]), sprite[..., 3])
        if marks is not None:
            marks[box] |= sprite[..., 3]


def plain(shape: tuple[int, ...], colour: tuple[int, ...]) -> Array:
    return cv2.rectangle(np.empty((*shape[:2], 3), np.uint8), (0, 0), shape[1::-1], colour, -1)


def differences(first: Array, second: Array) -> Array:
    """Return a mask of where two pictures clearly differ."""
    return 255 - cv2.inRange(cv2.absdiff(first, second), (0, 0, 0), (45, 45, 45))


def in_grey(picture: Array) -> Array:
    grey = cv2.cvtColor(cv2.cvtColor(picture[..., :3], cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    return np.dstack([grey, picture[..., 3:]])


def with_other_hues(rng: Generator, picture: Array) -> Array:
    """Turn every hue, and sometimes keep the lightness as it was."""
    if rng.random() < 0.4:
        return cv2.cvtColor(
            cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_RGB2HSV_FULL), _hue_table(rng)), cv2.COLOR_HSV2RGB_FULL
        )
    turn = cv2.getRotationMatrix2D((128, 128), rng.uniform(45, 315), 1)
    matrix = np.array([[1, 0, 0, 0], [0, *turn[0]], [0, *turn[1]]])
    return cv2.cvtColor(
        cv2.transform(cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb), matrix), cv2.COLOR_YCrCb2RGB
    )


def repainted(rng: Generator, picture: Array) -> Array:
    """Give every fill another colour, lighter or darker, and keep the dark lines."""
    waves = np.sin(cv2.transform(picture.astype(np.float32), rng.normal(0, 0.012, (3, 4)) * (1, 1, 1, 300)))
    return blend(picture, (150 + 105 * waves).astype(np.uint8), cv2.multiply(picture.max(axis=2), (2.5,)))


def _hue_table(rng: Generator) -> Array:
    levels = np.arange(256)
    return np.column_stack([levels + rng.integers(28, 228), levels, levels]).astype(np.uint8)[None]


def fainter(rng: Generator, picture: Array) -> Array:
    gain = rng.uniform(0.04, 0.22)
    return cv2.addWeighted(picture, gain, picture, 0, rng.uniform(0, 255 * (1 - gain)))
