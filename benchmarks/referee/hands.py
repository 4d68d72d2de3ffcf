"""Hands to lay over boards: real ones cut out of the TI1K photographs, and drawn ones."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from vision.camera.arrays import Array, Point
from vision.loading import Pixels, load_picture

Colour = tuple[int, int, int]
Gesture = Literal["point", "thumb-out", "flat", "fist", "pencil"]

LIGHT_SKIN: Colour = (232, 190, 165)
DARK_SKIN: Colour = (84, 54, 40)
BLUE_GLOVE: Colour = (70, 130, 215)
FINGER = 0.1
"""A finger's width over the hand's length."""


@dataclass(frozen=True)
class Hand:
    """A cut-out (RGBA) that ends at the wrist; the forearm is added when it is laid on a board."""

    picture: Pixels
    tip: Point
    wrist: Point
    wrist_width: float
    arm_direction: Point
    length: float
    """Wrist to fingertip of the outstretched hand, in the cut-out's pixels."""
    sleeve: Colour | None = None
    dye: Colour | None = None

    def dyed(self, colour: Colour) -> "Hand":
        """The same hand and shading in another skin tone, or in a glove."""
        grey = cv2.cvtColor(self.picture, cv2.COLOR_RGBA2GRAY).astype(np.float32)
        shading = (grey / grey[self.picture[..., 3] > 128].mean()) ** 0.7
        dyed = np.clip(shading[..., None] * colour, 0, 255).astype(np.uint8)
        return replace(self, picture=np.dstack([dyed, self.picture[..., 3]]), dye=colour)


def cut_out_hands(folder: Path, numbers: tuple[int, ...]) -> list[Hand]:
    """Cut the numbered photographs' hands out, keeping their labelled index tips."""
    rows = [line.split() for line in (folder / "labels.txt").read_text().splitlines()]
    labels = {int(row[0][-8:-4]): row for row in rows}
    return [
        cut_out(load_picture(folder / labels[n][0]), np.array(labels[n][1:], float).reshape(4, 2))
        for n in numbers
    ]


def cut_out(photo: Pixels, shares: Array) -> Hand:
    """Cut out one hand. `shares` are the corners of its box, the tip of its thumb and that of its index."""
    points = shares * photo.shape[1::-1]
    origin = np.maximum(points[0] - 12, 0).astype(int)
    right, bottom = (points[1] + 12).astype(int)
    photo = np.ascontiguousarray(photo[origin[1] : bottom, origin[0] : right])
    thumb, index = points[2:] - origin
    mask = _skin_mask(photo, thumb, index)
    # The wrist is where the hand leaves its box, on the side away from the fingertips.
    rim = mask.copy()
    rim[3:-3, 3:-3] = 0
    crossing = np.argwhere(rim)[:, ::-1]
    if not len(crossing):
        crossing = np.argwhere(mask)[:, ::-1]
    away = np.linalg.norm(crossing - index, axis=1)
    leaving = crossing[away > 0.85 * away.max()].mean(axis=0)
    depth = cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    palm = np.array(cv2.minMaxLoc(depth)[3], float)
    direction = (leaving - palm) / np.linalg.norm(leaving - palm)
    wrist = palm + 0.55 * (leaving - palm)
    alpha = cv2.GaussianBlur(cv2.erode(mask * 255, np.ones((3, 3), np.uint8)), (0, 0), 1)
    length = float(np.linalg.norm(leaving - index))
    return Hand(
        np.dstack([photo, alpha]), tuple(index), tuple(wrist), 1.5 * depth.max(), tuple(direction), length
    )


def _skin_mask(photo: Pixels, thumb: Array, index: Array) -> Array:
    """GrabCut, started from the colours of the palm and told that both fingertips are hand."""
    lab = cv2.cvtColor(cv2.GaussianBlur(photo, (0, 0), 1.5), cv2.COLOR_RGB2LAB).astype(np.float32)
    reddish = ((lab[..., 1] > 131) & (lab[..., 2] > 126)).astype(np.uint8)
    depth = cv2.distanceTransform(np.pad(reddish, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    marks = np.where(reddish, cv2.GC_PR_FGD, cv2.GC_PR_BGD).astype(np.uint8)
    marks[lab[..., 1] < 125] = cv2.GC_BGD
    marks[:8] = cv2.GC_BGD
    marks[depth > 0.6 * depth.max()] = cv2.GC_FGD
    for tip in (thumb, index):
        cv2.circle(marks, (round(tip[0]), round(tip[1])), 3, cv2.GC_FGD, -1)
    cv2.setRNGSeed(0)
    cv2.grabCut(photo, marks, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 3, cv2.GC_INIT_WITH_MASK)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
    outlines, _ = cv2.findContours(
        cv2.morphologyEx(marks & 1, cv2.MORPH_OPEN, disc), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
    )
    return cv2.drawContours(np.zeros_like(marks), [max(outlines, key=cv2.contourArea)], -1, 1, -1)


# Strokes (from, to, width) in millimetres, with the wrist at (100, 260) and the fingers up.
_PALM = [((100, 255), (100, 205), 62), ((100, 205), (100, 190), 82)]
_CURLED = [((92, 185), (92, 150), 21), ((111, 185), (112, 153), 20), ((128, 190), (130, 162), 18)]
_INDEX = [((72, 185), (70, 125), 20), ((70, 125), (71, 88), 17)]
_THUMB_IN = [((75, 230), (54, 175), 23)]
_FIST = [*_PALM, *_CURLED, *_THUMB_IN, ((72, 185), (72, 152), 21)]
_STROKES = {
    "point": [*_PALM, *_CURLED, *_THUMB_IN, *_INDEX],
    "thumb-out": [*_PALM, *_CURLED, *_INDEX, ((80, 232), (42, 205), 27), ((42, 205), (14, 178), 21)],
    "flat": [
        *_PALM,
        ((72, 185), (60, 92), 18),
        ((93, 185), (91, 80), 18),
        ((112, 185), (119, 88), 17),
        ((129, 190), (148, 115), 16),
        ((80, 232), (26, 175), 22),
    ],
    "fist": _FIST,
    "pencil": _FIST,
}


def drawn_hand(gesture: Gesture = "point", colour: Colour = LIGHT_SKIN) -> Hand:
    """A shaded hand made of strokes, for gestures that the photographs lack."""
    mask = np.zeros((300, 200), np.uint8)
    for start, end, width in _STROKES[gesture]:
        cv2.line(mask, start, end, 255, width, cv2.LINE_AA)
    roundness = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 5) / 9, 1) ** 0.5
    picture = np.dstack([((0.72 + 0.28 * roundness)[..., None] * colour).astype(np.uint8), mask])
    tip = (71.0, 86.0)
    if gesture == "pencil":
        tip = (66.0, 72.0)
        cv2.line(picture, (62, 160), (66, 72), (235, 180, 30, 255), 8)
    return Hand(picture, tip, (100, 255), 62, (0, 1), 180)
