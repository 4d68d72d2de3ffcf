"""A small network that gives, for each cell of a picture, the box of the thing there and how sure it is.

`networks.things` trains it. It knows things of about 24 to 100 pixels, so larger ones need a smaller picture.
"""

from pathlib import Path

import cv2
import numpy as np

from vision.camera.arrays import Array

WEIGHTS = Path(__file__).with_name("things.onnx")
CELL = 8
_STRIDE = 16


class Network:
    """The network that proposes things. Only one thread may use it at a time."""

    def __init__(self) -> None:
        # From memory, since OpenCV on Windows cannot open a path with accents.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))

    def boxes(self, picture: Array) -> tuple[Array, Array]:
        """Return each cell's box, as left, top, right and bottom, and its score from 0 to 1."""
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(picture, 0, -height % _STRIDE, 0, -width % _STRIDE, cv2.BORDER_REPLICATE)
        self._net.setInput(cv2.dnn.blobFromImage(padded))
        odds, *reaches = self._net.forward()[0]
        y, x = (np.indices(odds.shape) + 0.5) * CELL
        left, up, right, down = np.exp(np.minimum(reaches, 6))
        boxes = np.stack([x - left, y - up, x + right, y + down], axis=-1)
        return boxes, 1 / (1 + np.exp(-odds.clip(-30, 30)))
