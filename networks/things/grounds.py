"""What lies behind and between things, and is none: fields, wood grain, waves, walls, poles, print."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from skimage import data

from vision.camera.arrays import Array

Colour = tuple[int, ...]


def colour(rng: Generator) -> Colour:
    if rng.random() < 0.2:
        return tuple(rng.integers(215, 256, 3).tolist())
    hsv = np.array([[[rng.choice([rng.uniform(0, 180), rng.uniform(8, 50)]), *rng.uniform((0, 50), 256)]]])
    return tuple(cv2.cvtColor(hsv.astype(np.uint8), cv2.COLOR_HSV2RGB)[0, 0].tolist())


def ground(rng: Generator, side: int, inked: bool) -> Array:
    picture = surface(rng, side)
    for _ in range(rng.choice([0, 1, 2, 4, 7])):
        mask, outline = np.zeros((side, side), np.uint8), _region(rng, side)
        cv2.fillPoly(mask, [outline], 255)
        cv2.copyTo(surface(rng, side), mask, picture)
        if inked:
            cv2.polylines(picture, [outline], True, (20, 20, 20), int(rng.integers(1, 3)), cv2.LINE_AA)
    return picture


def surface(rng: Generator, side: int) -> Array:
    picture: Array = np.empty((side, side, 3), np.uint8)
    style = rng.random()
    cv2.rectangle(picture, (0, 0), (side, side), colour(rng), -1)
    if style < 0.3:
        texture = _textures()[rng.integers(len(_textures()))]
        warp = cv2.getRotationMatrix2D(
            (0, 0), rng.choice([0, 90, rng.uniform(0, 180)]), rng.uniform(0.3, 1.5)
        )
        warp[:, 0] *= rng.choice([1, 1, 6, 14])
        warp[:, 2] = rng.uniform(-400, 0, 2)
        grain = cv2.warpAffine(texture, warp, (side, side), borderMode=cv2.BORDER_REFLECT)
        strength = rng.uniform(0.2, 1.2)
        return cv2.addWeighted(picture, 1, cv2.merge([grain] * 3), strength, -128 * strength)
    if style < 0.45:
        blotches = rng.normal(picture[0, 0], 28, (*rng.integers(2, 6, 2), 3)).clip(0, 255).astype(np.uint8)
        return cv2.resize(blotches, (side, side), interpolation=cv2.INTER_CUBIC)
    ink = colour(rng) if rng.random() < 0.5 else (25, 25, 25)
    if style < 0.57:
        reach = rng.uniform(1, (14, 5))
        marks = rng.uniform(0, side, (rng.integers(10, 160), 1, 2))
        marks = marks + (rng.uniform((0, -1), 1, (len(marks), 3, 2)) * reach).cumsum(axis=1)
        cv2.polylines(picture, list(marks.astype(np.int32)), False, ink, 1, cv2.LINE_AA)
    elif style < 0.67:
        for _ in range(rng.integers(1, 3)):
            lean, width = rng.choice([0, rng.normal(0, 0.5)]) * side, int(rng.choice([1, 1, 2, 5]))
            for y in range(-side, 2 * side, rng.integers(7, 40)):
                cv2.line(picture, (0, y), (side, int(y + lean)), ink, width, cv2.LINE_AA)
            picture = cv2.transpose(picture)
    return picture


def poles(rng: Generator, picture: Array) -> None:
    """Ropes, rails and spears, which cross what stands behind them."""
    side, fill, bearing = len(picture), colour(rng), rng.uniform(0, np.pi)
    for _ in range(rng.integers(1, 7)):
        turned, middle = bearing + rng.normal(0, 0.1), rng.uniform(0, side, 2)
        reach = np.array([np.cos(turned), np.sin(turned)]) * rng.uniform(0.2, 0.7) * side
        ends, width = np.array([middle - reach, middle + reach], np.int32), int(rng.integers(1, 4))
        cv2.polylines(picture, [ends], False, (20, 20, 20), width + 1, cv2.LINE_AA)
        cv2.polylines(picture, [ends], False, fill, width, cv2.LINE_AA)


def sheet(rng: Generator) -> Array:
    """A book, a tray, a plate or a phone seen from above: a plain outline with anything in it. RGBA."""
    width, height = 160, int(rng.choice([rng.uniform(80, 160), rng.uniform(80, 160), 160, 14]))
    face, mask = np.full((height, width, 3), colour(rng), np.uint8), np.zeros((height, width), np.uint8)
    if height == width:
        cv2.circle(mask, (80, 80), 78, 255, -1, cv2.LINE_AA)
        cv2.circle(face, (80, 80), int(rng.uniform(45, 72)), colour(rng), -1, cv2.LINE_AA)
        return np.dstack([face, mask])
    cv2.rectangle(mask, (5, 5), (width - 6, height - 6), 255, 10, cv2.LINE_AA)
    mask[5:-5, 5:-5] = 255
    for _ in range(rng.integers(1, 4) if height > 14 else 0):
        left, top = (rng.uniform(0.04, 0.45, 2) * (width, height)).astype(int)
        right, bottom = (rng.uniform(0.6, 0.96, 2) * (width, height)).astype(int)
        panel = face[top:bottom, left:right]
        if rng.random() < 0.4:
            panel[:] = ground(rng, width, True)[top:bottom, left:right]
        elif rng.random() < 0.4:
            pitch = rng.integers(8, 20)
            panel[np.all(np.indices(panel.shape[:2]) % pitch > 2, axis=0)] = colour(rng)
        else:
            pitch = rng.integers(6, 18)
            for y in range(pitch, len(panel), pitch):
                words = "".join(rng.choice(list("aeinrstTHE08  "), 50))
                cv2.putText(panel, words, (0, y), cv2.FONT_HERSHEY_SIMPLEX, pitch / 34, (30, 30, 30))
    return np.dstack([face, mask])


def _region(rng: Generator, side: int) -> Array:
    """A hill, a wall or a treetop, which runs out of the picture."""
    style, along = rng.random(), np.linspace(-1, 1, 160) * side * 1.5
    waves = np.sin(along / rng.uniform(5, 70) + rng.uniform(0, 6))
    if style < 0.35:
        edge = np.zeros_like(along)
    elif style < 0.6:
        edge = np.abs(waves) * rng.uniform(4, 25) + along**2 / rng.uniform(100, 900)
    elif style < 0.72:
        edge = np.arcsin(waves) * rng.uniform(4, 25) + np.abs(along) * rng.uniform(0, 2)
    else:
        edge = waves * rng.uniform(2, 16)
    depth = 4 * side if style > 0.25 else rng.uniform(4, 50)
    outline = np.vstack([np.column_stack([along, edge]), [(along[-1], depth), (along[0], depth)]])
    turn = cv2.getRotationMatrix2D((0, 0), rng.choice([rng.normal(0, 8), 90, rng.uniform(0, 360)]), 1)[:, :2]
    return np.asarray(outline @ turn.T + rng.uniform(0, side, 2), np.int32)


@cache
def _textures() -> list[Array]:
    return [getattr(data, name)() for name in ("brick", "grass", "gravel", "grass", "gravel", "moon", "text")]
