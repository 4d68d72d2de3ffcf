"""The network that sees hands. It is shown the frame and how that differs from the expected board.

`networks/fingertips` trains it, on rendered and photographed hands.
"""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.camera.arrays import Array, Size, project

WEIGHTS = Path(__file__).with_suffix(".onnx")
CLOSE_LOOK = 96
"""The side of the pictures that it was trained on."""
FINGER = 8
"""The width of a finger that it knows best. It has seen 3.5 to 19 pixels."""
CELL = 4
"""It answers once for each square of this many pixels a side."""
STEP = 16
"""A picture's sides must be multiples of this."""

_MIDDLE = (CELL - 1) / 2
# In logarithms a shadow is a constant difference, and the print shows through it unchanged.
_LOGARITHM = np.round(255 * np.log1p(np.arange(256) / 20) / np.log1p(255 / 20)).astype(np.uint8)


def as_planes(seen: Array, expected: Array, on_board: Array, in_frame: Array) -> Array:
    """Return the network's input: eight planes of bytes, in which 128 means no information."""
    seen, expected = cv2.LUT(seen, _LOGARITHM), cv2.LUT(expected, _LOGARITHM)
    in_frame = cv2.inRange(in_frame, (230,), (255,))
    on_board = cv2.bitwise_and(cv2.inRange(on_board, (230,), (255,)), in_frame)
    change = cv2.copyTo(cv2.addWeighted(seen, 0.8, expected, -0.8, 128), on_board, np.full_like(seen, 128))
    shown = cv2.copyTo(seen, in_frame, np.full_like(seen, 128))
    return cv2.merge([*cv2.split(shown), *cv2.split(change), 128 + on_board // 4, 128 + in_frame // 4])


@dataclass(frozen=True, eq=False)
class Finger:
    tip: Array
    """The middle of the nail."""
    width: float
    direction: Array
    to_arm: Array
    odds: float
    """The log odds that it points."""
    sure: bool = False

    def gap(self, other: "Finger") -> float:
        """Return the distance between the tips, in fingers' widths."""
        return 2 * math.dist(self.tip, other.tip) / (self.width + other.width)

    def moved(self, matrix: Array) -> "Finger":
        """Return the finger after a transform that may shift, turn, scale and mirror."""
        scale = math.hypot(*matrix[0, :2])
        direction, to_arm = (matrix[:2, :2] @ way / scale for way in (self.direction, self.to_arm))
        return Finger(project(matrix, self.tip), self.width * scale, direction, to_arm, self.odds)


@dataclass(frozen=True)
class Reading:
    """The network's output, with one value or pair of values for each cell."""

    points: Array
    """The log odds that a pointing tip is here."""
    hand: Array
    """The log odds that a hand or an arm is."""
    to_tip: Array
    """The way to the middle of the nail, in fingers' widths."""
    log_width: Array
    """Of the finger, over `FINGER`."""
    direction: Array
    to_arm: Array

    def fingers(self, least_odds: float) -> list[Finger]:
        """Return the few likeliest fingers."""
        peaks = (self.points > least_odds) & (self.points == cv2.dilate(self.points, np.ones((3, 3))))
        return [self._finger_at(*cell) for cell in np.argwhere(peaks)[np.argsort(-self.points[peaks])[:6]]]

    def finger_near(self, place: Array, reach: float) -> Finger:
        rows, columns = (np.arange(side) * CELL + _MIDDLE for side in self.points.shape)
        within = (columns - place[0]) ** 2 + (rows[:, None] - place[1]) ** 2 <= max(reach, CELL) ** 2
        return self._finger_at(*divmod(int(np.where(within, self.points, -np.inf).argmax()), len(columns)))

    def hands(self, matrix: Array, size: Size) -> Array:
        """Return the `hand` map, warped by `matrix` onto a picture of that size."""
        from_cells = matrix @ [[CELL, 0, _MIDDLE], [0, CELL, _MIDDLE], [0, 0, 1]]
        return cv2.warpAffine(self.hand, from_cells[:2], size, borderMode=cv2.BORDER_REPLICATE)

    def _finger_at(self, row: int, column: int) -> Finger:
        """Return the finger at a cell, as the weighted mean of the cells round it."""
        top, left = max(row - 1, 0), max(column - 1, 0)
        block = np.s_[..., top : row + 2, left : column + 2]
        weights = 1 / (1 + np.exp(-self.points[block].clip(-30, 30)))
        cells = np.indices(weights.shape)[::-1]
        fields = np.vstack([cells, self.to_tip[block], self.direction[block], self.to_arm[block]])
        cell, to_tip, direction, to_arm = (np.tensordot(fields, weights) / weights.sum()).reshape(4, 2)
        width = FINGER * math.exp(np.average(self.log_width[block], weights=weights).clip(-1.2, 1.2))
        tip = (cell + np.array([left, top])) * CELL + _MIDDLE + to_tip * width
        return Finger(tip, width, direction, to_arm, float(self.points[row, column]))


class HandNet:
    """Runs the network. Threads may not share it."""

    def __init__(self) -> None:
        # From bytes, since OpenCV cannot open every path on Windows.
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(WEIGHTS.read_bytes(), np.uint8))

    def read(self, planes: Array) -> Reading:
        """Run the network on the planes that `as_planes` gives."""
        self._net.setInput((np.array([cv2.split(planes)], np.float32) - 128) * np.float32(1 / 48))
        (answers,) = self._net.forward().copy()
        return Reading(answers[0], answers[1], answers[2:4], answers[4], answers[5:7], answers[7:9])
