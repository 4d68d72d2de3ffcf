"""The band of even colour that runs round a card, and which of the four colours it is."""

import colorsys
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from boards.importing.geometry import enlarged, overlap, side_lengths
from boards.importing.outlines import Outline
from boards.pack import Colour
from vision.loading import Pixels

# Hues in degrees: the range that is surely each colour. Between two ranges the nearer wins, with a doubt.
_HUES: dict[Colour, tuple[int, int]] = {
    "yellow": (32, 66),
    "green": (76, 170),
    "blue": (186, 242),
    "purple": (256, 328),
}
_DOUBTFUL_DEGREES = 10
_MIN_SATURATION = 0.2
# Rings inside (+) and just outside (-) an outline, as shares of its shorter side.
_DEPTHS = np.array([-0.035, -0.022, *np.arange(0.01, 0.125, 0.01)])
_AROUND = 64


@dataclass(frozen=True)
class Frame:
    """`colour` is None for a frame of none of the four. `is_inside` is False if the outline is its hole."""

    colour: Colour | None
    is_sure: bool
    is_inside: bool
    saturation: float = 1.0


def read_frame(photo: Pixels, outline: Outline) -> Frame | None:
    """None if no ring near the outline is even, or if there is nothing to see in the middle."""
    view = cv2.getPerspectiveTransform(
        np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32), outline.quad
    )
    middle = np.stack(np.meshgrid(*[np.linspace(-0.55, 0.55, 24)] * 2), axis=-1)
    if _sample(photo, view, middle).reshape(-1, 3).std(axis=0).max() < 9:
        return None
    rings = _sample(photo, view, _rings(outline)) + 6
    # Shadows change a frame's brightness along its length, but not the proportions of its colour.
    brightness = rings.sum(axis=2, keepdims=True)
    tints = rings / brightness
    same_tint = np.abs(tints - np.median(tints, axis=1, keepdims=True)).max(axis=2) < 0.045
    steady = np.abs(np.log(brightness / np.roll(brightness, 1, axis=1)))[..., 0] < 0.12
    even = (same_tint & steady).mean(axis=1) > 0.72
    colours = np.median(rings, axis=1) - 6
    frames = [_name(colours[ring], bool(_DEPTHS[ring] > 0)) for ring in np.flatnonzero(even)]
    best = max(frames, key=_likeliness, default=None)
    # A ring on the very edge of a frame's hole has a paler share of its colour.
    outside = (
        one for one in frames if best and one.colour == best.colour and one.saturation > 1.5 * best.saturation
    )
    return next(outside, best) if best and best.colour else best


def broken_frames(photo: Pixels, cards: dict[Outline, Frame]) -> Iterator[tuple[Outline, Frame]]:
    """Frames beside the whole cards: of cards that are covered, or run off the photograph."""
    if not cards:
        return
    usual = float(np.median([outline.area for outline in cards]))
    free = np.full(photo.shape[:2], 255, np.uint8)
    for outline, frame in cards.items():
        cv2.fillConvexPoly(
            free, enlarged(outline.quad, 1.05 if frame.is_inside else 1.55).astype(np.int32), (0,)
        )
    hsv = cv2.cvtColor(photo, cv2.COLOR_RGB2HSV)
    for colour, (low, high) in _HUES.items():
        tinted, inked = (
            cv2.bitwise_and(
                cv2.inRange(hsv, np.array((low // 2 + 3, saturation, 40)), np.array((high // 2, 255, 255))),
                free,
            )
            for saturation in (45, 85)
        )
        if cv2.countNonZero(tinted) > 0.05 * cv2.countNonZero(free) + 2 * usual:
            continue  # the table has this colour
        for contour in cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            broken = _broken_frame(contour, inked, usual) if len(contour) ** 2 > usual else None
            if broken and all(overlap(broken.quad, card.quad) < 0.8 * card.area for card in cards):
                yield broken, Frame(colour, is_sure=False, is_inside=True)


def _broken_frame(contour: cv2.typing.MatLike, inked: cv2.typing.MatLike, usual: float) -> Outline | None:
    centre, sides, angle = cv2.minAreaRect(contour)
    outline = Outline(np.asarray(cv2.boxPoints((centre, sides, angle)), np.float32), 0)
    hull = cv2.convexHull(contour)
    if not 0.3 * usual < cv2.contourArea(hull) < 2.5 * usual or min(sides) < 0.35 * usual**0.5:
        return None
    inside = cv2.fillConvexPoly(np.zeros_like(inked), hull, (255,))
    rim = cv2.bitwise_and(cv2.polylines(np.zeros_like(inked), [hull], True, (255,), 5), inside)
    is_hollow = cv2.mean(inked, inside)[0] < 0.8 * 255
    return outline if is_hollow and cv2.mean(inked, rim)[0] > 0.4 * 255 else None


def _likeliness(frame: Frame) -> float:
    """The table may be coloured too, so a ring inside counts for more; but cream paper is no yellow frame."""
    return (frame.colour is not None) * (1 + frame.saturation) + 0.45 * frame.is_inside


def _name(rgb: NDArray[np.float32], is_inside: bool) -> Frame:
    hue, saturation, _ = colorsys.rgb_to_hsv(*(max(float(value), 0) for value in rgb))
    gaps = {name: max(low - hue * 360, hue * 360 - high, 0) for name, (low, high) in _HUES.items()}
    nearest = min(gaps, key=gaps.__getitem__)
    # White paper under a lamp is a pale yellow.
    needed = _MIN_SATURATION * (1.8 if nearest == "yellow" else 0.7)
    known = gaps[nearest] <= _DOUBTFUL_DEGREES and saturation >= needed and float(np.ptp(rgb)) >= 14
    return Frame(nearest if known else None, known and gaps[nearest] == 0, is_inside, saturation)


def ring(count: int, is_round: bool) -> NDArray[np.float64]:
    """Points along the square from -1 to 1, or along the circle in it."""
    turn = (np.arange(count) + 0.5) * 2 * np.pi / count
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    return circle if is_round else np.asarray(circle / np.abs(circle).max(axis=1, keepdims=True))


def _rings(outline: Outline) -> NDArray[np.float64]:
    edge = ring(_AROUND, outline.is_round)
    lengths = side_lengths(outline.quad)[:2]
    return np.asarray(edge * (1 - 2 * _DEPTHS[:, None, None] * lengths.min() / lengths), np.float64)


def _sample(photo: Pixels, view: cv2.typing.MatLike, points: NDArray[np.float64]) -> NDArray[np.float32]:
    where = cv2.perspectiveTransform(points.astype(np.float32), view)
    seen = cv2.remap(photo, where[..., 0], where[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return seen.astype(np.float32)
