"""Reading a card's frame: the band of even colour round it, and which of the four colours it is."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from boards.pack import Colour
from vision.cards.outlines import Outline
from vision.cards.straightening import enlarged, side_lengths
from vision.loading import Pixels

# Hues in degrees: the range that is surely each colour. Between two ranges the nearer wins, with a doubt.
HUES: dict[Colour, tuple[int, int]] = {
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
    """A card's frame. `colour` is None if it is none of the four, and `is_inside` False for its hole."""

    colour: Colour | None
    is_sure: bool
    is_inside: bool
    saturation: float = 1.0


NO_FRAME = Frame(None, is_sure=False, is_inside=True, saturation=0.0)


def is_blank(photo: Pixels, outline: Outline) -> bool:
    """Return whether the middle of the outline is one flat colour."""
    middle = np.stack(np.meshgrid(*[np.linspace(-0.55, 0.55, 32)] * 2), axis=-1)
    return bool(_sample(photo, outline, middle).reshape(-1, 3).std(axis=0).max() < 6)


def table_colour(photo: Pixels, cards: Sequence[Outline]) -> Colour | None:
    """Return the frame colour that the table near the cards could be taken for, or None."""
    near, far = (np.zeros(photo.shape[:2], np.uint8) for _ in range(2))
    for card in cards:
        cv2.fillConvexPoly(near, enlarged(card.quad, 1.7).astype(np.int32), (1,))
        cv2.fillConvexPoly(far, enlarged(card.quad, 2.4).astype(np.int32), (1,))
    far[:6], far[-6:], far[:, :6], far[:, -6:] = 1, 1, 1, 1
    around = photo[::5, ::5][(far > near)[::5, ::5]]
    if not len(around):
        around = np.vstack([photo[0], photo[-1], photo[:, 0], photo[:, -1]])
    return _name(np.median(around, axis=0), is_inside=False).colour


def read_frame(photo: Pixels, outline: Outline, *, inside_only: bool = False) -> Frame | None:
    """Return the frame along an outline, or None if no ring near it has an even colour."""
    rings = _sample(photo, outline, _rings(outline)) + 6
    # Shadows change a frame's brightness along its length, but not the proportions of its colour.
    brightness = rings.sum(axis=2, keepdims=True)
    tints = rings / brightness
    same_tint = np.abs(tints - np.median(tints, axis=1, keepdims=True)).max(axis=2) < 0.045
    steady = np.abs(np.log(brightness / np.roll(brightness, 1, axis=1)))[..., 0] < 0.12
    even = (same_tint & steady).mean(axis=1) > 0.72
    even &= (_DEPTHS > 0) | (not inside_only)
    colours = np.median(rings, axis=1) - 6
    frames = [_name(colours[ring], bool(_DEPTHS[ring] > 0)) for ring in np.flatnonzero(even)]
    best = max(frames, key=_likeliness, default=None)
    # A ring on the very edge of a frame's hole has a paler share of its colour.
    outside = (
        one for one in frames if best and one.colour == best.colour and one.saturation > 1.5 * best.saturation
    )
    return next(outside, best) if best and best.colour else best


def _likeliness(frame: Frame) -> float:
    """Rank a ring as a frame: by its saturation, and higher inside the outline than outside."""
    return (frame.colour is not None) * (1 + frame.saturation) + 0.45 * frame.is_inside


def _name(rgb: NDArray[np.float32], is_inside: bool) -> Frame:
    hue, saturation, _ = colorsys.rgb_to_hsv(*(max(float(value), 0) for value in rgb))
    gaps = {name: max(low - hue * 360, hue * 360 - high, 0) for name, (low, high) in HUES.items()}
    nearest = min(gaps, key=gaps.__getitem__)
    # White paper under a lamp is a pale yellow.
    needed = _MIN_SATURATION * (1.8 if nearest == "yellow" else 0.7)
    # Black ink shines in the colour of the sky.
    is_black = float(np.ptp(rgb)) < (30 if nearest == "blue" and rgb.max() < 60 else 14)
    known = gaps[nearest] <= _DOUBTFUL_DEGREES and saturation >= needed and not is_black
    return Frame(nearest if known else None, known and gaps[nearest] == 0, is_inside, saturation)


def ring(count: int, is_round: bool) -> NDArray[np.float64]:
    """Return points along the square from -1 to 1, or along the circle in it."""
    turn = (np.arange(count) + 0.5) * 2 * np.pi / count
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    return circle if is_round else np.asarray(circle / np.abs(circle).max(axis=1, keepdims=True))


def _rings(outline: Outline) -> NDArray[np.float64]:
    edge = ring(_AROUND, outline.is_round)
    lengths = side_lengths(outline.quad)[:2]
    return np.asarray(edge * (1 - 2 * _DEPTHS[:, None, None] * lengths.min() / lengths), np.float64)


def _sample(photo: Pixels, outline: Outline, points: NDArray[np.float64]) -> NDArray[np.float32]:
    """Return the colours at these points, in coordinates that put the outline's corners at -1 and 1."""
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
    view = cv2.getPerspectiveTransform(square, outline.quad)
    where = cv2.perspectiveTransform(points.astype(np.float32), view)
    seen = cv2.remap(photo, where[..., 0], where[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return seen.astype(np.float32)
