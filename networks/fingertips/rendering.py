"""Draws things made of balls and triangles as a camera sees them, with their shading and their shadows."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numba
import numpy as np
from numpy.random import Generator

from networks.fingertips.puppet import NO_TRIANGLES
from vision.camera.arrays import Array
from vision.camera.hand_net import CLOSE_LOOK

SIDE = CLOSE_LOOK
_NEAREST = 0.4
"""Of its distance: what comes nearer to the camera grows no larger."""


@dataclass(frozen=True)
class Camera:
    """A pinhole camera that looks at the table's origin."""

    turn: Array
    """From the table's axes to the picture's, with z towards the camera."""
    scale: float
    """Pixels for each millimetre on the table."""
    distance: float

    def see(self, balls: Array, origin: Array) -> Array:
        """Return the balls in pixels, with the table's origin at `origin`."""
        seen = np.column_stack([balls[:, :3] @ self.turn.T, balls[:, 3]])
        seen *= self.scale / np.maximum(1 - seen[:, 2:3] / self.distance, _NEAREST)
        seen[:, :2] += origin
        return np.asarray(seen)


@dataclass(frozen=True)
class Lamp:
    direction: Array
    """Towards the lamp, in the table's axes."""
    shade: Array
    """What is left of red, green and blue in its shadows."""
    size: float
    """How fast its shadows soften with height."""


@dataclass(frozen=True)
class Drawn:
    cover: Array
    depth: Array
    normals: Array
    ball: Array
    """Which ball or vertex shows at each pixel."""


def draw(balls: Array, triangles: Array = NO_TRIANGLES) -> Drawn:
    balls = balls.astype(np.float32)
    drawn = _splat(balls)
    _rasterise(balls, triangles, *drawn)
    return Drawn(*drawn)


@numba.njit(fastmath=True, cache=True)
def _rasterise(
    vertices: Array, triangles: Array, cover: Array, depth: Array, normals: Array, which: Array
) -> None:
    """Draw flat triangles over what is there, with four samples to a pixel."""
    hit = np.zeros((2 * SIDE, 2 * SIDE), np.bool_)
    for number in range(len(triangles)):
        a, b, c = triangles[number, 0], triangles[number, 1], triangles[number, 2]
        x, y, z = 2 * vertices[a, 0] + 0.5, 2 * vertices[a, 1] + 0.5, 2 * vertices[a, 2]
        bx, by, bz = 2 * vertices[b, 0] + 0.5 - x, 2 * vertices[b, 1] + 0.5 - y, 2 * vertices[b, 2] - z
        cx, cy, cz = 2 * vertices[c, 0] + 0.5 - x, 2 * vertices[c, 1] + 0.5 - y, 2 * vertices[c, 2] - z
        top, bottom = max(math.ceil(y + min(0, by, cy)), 0), min(math.ceil(y + max(0, by, cy)), 2 * SIDE)
        left, right = max(math.ceil(x + min(0, bx, cx)), 0), min(math.ceil(x + max(0, bx, cx)), 2 * SIDE)
        nx, ny, nz = by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx
        if top >= bottom or left >= right or abs(nz) < 1e-6:
            continue
        unit = np.sign(nz) / np.sqrt(nx * nx + ny * ny + nz * nz)
        for v in range(top, bottom):
            for u in range(left, right):
                of_b, of_c = ((u - x) * cy - (v - y) * cx) / nz, ((v - y) * bx - (u - x) * by) / nz
                if of_b < 0 or of_c < 0 or of_b + of_c > 1:
                    continue
                row, column, here = v // 2, u // 2, (z + of_b * bz + of_c * cz) / 2
                if not hit[v, u]:
                    hit[v, u], cover[row, column] = True, min(cover[row, column] + 0.25, 1)
                if here > depth[row, column]:
                    depth[row, column] = here
                    which[row, column] = b if of_b > 0.5 else c if of_c > 0.5 else a
                    normals[row, column, 0], normals[row, column, 1] = nx * unit, ny * unit
                    normals[row, column, 2] = nz * unit


@numba.njit(fastmath=True, cache=True)
def _splat(balls: Array) -> tuple[Array, Array, Array, Array]:
    cover, depth = np.zeros((SIDE, SIDE), np.float32), np.full((SIDE, SIDE), -1e4, np.float32)
    normals, which = np.zeros((SIDE, SIDE, 3), np.float32), np.zeros((SIDE, SIDE), np.int32)
    for number in range(len(balls)):
        x, y, z, radius = balls[number]
        if radius == 0:
            continue
        for row in range(max(0, int(y - radius)), min(SIDE, int(y + radius) + 2)):
            for column in range(max(0, int(x - radius)), min(SIDE, int(x + radius) + 2)):
                across, down = column - x, row - y
                square = across * across + down * down
                if square >= (radius + 0.5) ** 2:
                    continue
                if cover[row, column] < 1:
                    cover[row, column] = max(cover[row, column], min(radius + 0.5 - np.sqrt(square), 1))
                up = np.sqrt(max(radius * radius - square, 0))
                if z + up > depth[row, column]:
                    depth[row, column], which[row, column] = z + up, number
                    normals[row, column, 0], normals[row, column, 1] = across / radius, down / radius
                    normals[row, column, 2] = up / radius
    return cover, depth, normals, which


def shading(rng: Generator, drawn: Drawn, camera: Camera, lamp: Lamp) -> Array:
    """How bright each pixel is: the lamp, the room, dark creases, and the blotches of skin and cloth."""
    normals = blurred(drawn.normals, camera.scale * rng.uniform(1, 3))
    lit = np.maximum(normals @ (camera.turn @ lamp.direction).astype(np.float32), 0)
    room = rng.uniform(0.08, 0.7)
    light = cv2.sqrt(room * (0.4 + 0.6 * np.maximum(normals[..., 2], 0)) + (1.15 - room) * lit)
    depth, reach = np.maximum(drawn.depth, -500) * drawn.cover, camera.scale * 6
    sunk = blurred(depth, reach) / (blurred(drawn.cover, reach) + 1e-3) - drawn.depth
    light *= 1 - rng.uniform(0.1, 0.6) * np.clip(sunk / (camera.scale * 8), 0, 1)
    light = 0.85 + (light - 0.85) * rng.triangular(0.1, 1, 1.25)
    light += rng.uniform(0, 0.35) * lit**8 * (rng.random() < 0.4)
    blotches = noise(rng, camera.scale * 30) * rng.uniform(0, 0.1) + noise(rng, 2) * rng.uniform(0, 0.04)
    return np.asarray(np.maximum(light * (1 + blotches), 0.03), np.float32)


def shadow(balls: Array, origin: Array, camera: Camera, lamp: Lamp, triangles: Array = NO_TRIANGLES) -> Array:
    """How much of the lamp the balls hide from each pixel of the table. It is crisp where they touch."""
    height = np.maximum(balls[:, 2], 0)
    fallen = balls - np.outer(height, np.append(lamp.direction / lamp.direction[2], 0))
    fallen[:, 2] = 0
    seen = camera.see(fallen, origin)
    seen[:, 2] = -height * camera.scale
    drawn = draw(seen, triangles)
    low = drawn.cover * np.clip(1 + drawn.depth / (camera.scale * 35), 0, 1)
    softness = lamp.size * camera.scale
    return np.asarray(np.minimum(blurred(low, 0.2 * softness) + blurred(drawn.cover - low, softness), 1))


def blurred(picture: Array, sigma: float) -> Array:
    if sigma < 2.5:
        return cv2.GaussianBlur(picture, (0, 0), max(sigma, 0.1))
    box = (2 * round(1.1 * sigma) + 1,) * 2
    return cv2.blur(cv2.blur(picture, box), box)


def noise(rng: Generator, grain: float) -> Array:
    """A smooth random field of about unit spread, whose lumps are about `grain` pixels wide."""
    field = _noise_field(round(3 * np.log2(max(grain, 1))))
    top, left = rng.integers(len(field) - SIDE, size=2)
    return field[top : top + SIDE, left : left + SIDE]


@cache
def _noise_field(step: int) -> Array:
    coarse = np.random.default_rng(step).standard_normal((round(1500 / 2 ** (step / 3)) + 1,) * 2, np.float32)
    return cv2.resize(coarse, (1500, 1500), interpolation=cv2.INTER_CUBIC)
