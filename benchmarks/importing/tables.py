"""Table tops, drawn from a seed."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

Surface = NDArray[np.float32]
SIDE = 1600


def noise(rng: np.random.Generator, columns: int, rows: int, size: tuple[int, int] = (SIDE, SIDE)) -> Surface:
    """Smooth noise with about that many bumps across and down."""
    coarse = rng.standard_normal((rows, columns), dtype=np.float32)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32)


def _blend(share: NDArray[np.floating], first: tuple[int, ...], second: tuple[int, ...]) -> Surface:
    share = np.clip(share, 0, 1)[..., None]
    return np.asarray(np.array(first) * (1 - share) + np.array(second) * share, np.float32)


def _wood(rng: np.random.Generator, light: tuple[int, ...], dark: tuple[int, ...]) -> Surface:
    y = np.arange(SIDE, dtype=np.float32)[:, None]
    grain = 0.5 + 0.25 * np.sin(y / 4 + 5 * noise(rng, 4, 14)) + 0.16 * noise(rng, 24, 600)
    planks = _blend(grain, light, dark)
    for seam in range(int(rng.integers(200)), SIDE, 290):
        planks[seam : seam + 3] *= 0.45
    return planks


def _checks(rng: np.random.Generator, dye: tuple[int, ...]) -> Surface:
    stripes = (np.arange(SIDE) // int(rng.integers(25, 70)) % 2).astype(np.float32)
    return _blend((stripes[:, None] + stripes) / 2 + 0.04 * noise(rng, 700, 700), (242, 240, 232), dye)


def _dots(rng: np.random.Generator) -> Surface:
    cloth = np.full((SIDE, SIDE, 3), (228, 218, 196), np.uint8)
    for _ in range(900):
        centre = rng.integers(0, SIDE, 2).tolist()
        cv2.circle(
            cloth, centre, int(rng.integers(6, 34)), rng.integers(30, 240, 3).tolist(), -1, cv2.LINE_AA
        )
    return cloth.astype(np.float32)


TABLES: dict[str, Callable[[np.random.Generator], Surface]] = {
    "oak": lambda rng: _wood(rng, (190, 140, 88), (128, 82, 44)),
    "red checks": lambda rng: _checks(rng, (196, 48, 52)),
    "pine": lambda rng: _wood(rng, (236, 202, 142), (198, 152, 84)),
    "dots": _dots,
    "walnut": lambda rng: _wood(rng, (98, 64, 42), (48, 30, 20)),
    "blue checks": lambda rng: _checks(rng, (52, 104, 186)),
    "granite": lambda rng: _blend(0.5 + 0.35 * noise(rng, 380, 380), (200, 198, 192), (70, 70, 76)),
    "green checks": lambda rng: _checks(rng, (58, 146, 84)),
    "white": lambda rng: _blend(0.5 + 0.1 * noise(rng, 30, 30), (240, 240, 238), (226, 226, 224)),
}
