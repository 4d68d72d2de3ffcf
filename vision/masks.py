"""Binary masks of a photograph, in which a card or a board may stand out from the table."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from vision.loading import Pixels

Mask = cv2.typing.MatLike
Masks = Callable[[Pixels], Iterator[Mask]]
"""Yields masks of a slightly blurred photograph, in which cards may be regions or holes."""

_EDGE_LEVELS = (30, 70, 150)
_LOGARITHM = (70 * np.log(np.arange(256) / 8 + 1)).astype(np.uint8)
_SQUARE = np.ones((3, 3), np.uint8)
# OpenCV's hue (0 to 180) of yellow, green, blue and purple inks.
_HUE_BANDS = ((19, 35), (35, 86), (88, 122), (122, 168))


def edge_masks(photo: Pixels) -> Iterator[Mask]:
    """Yield the regions between edges, for several strengths of edge and any brightness."""
    yield from _between_edges(photo, _EDGE_LEVELS)
    yield from dim_edge_masks(photo)


def dim_edge_masks(photo: Pixels) -> Iterator[Mask]:
    """Yield the regions between edges in logarithms, where an edge in the dark is as strong as any."""
    return _between_edges(cv2.LUT(photo, _LOGARITHM), _EDGE_LEVELS[2:])


def edge_and_ink_masks(photo: Pixels) -> Iterator[Mask]:
    """Yield the regions between edges, and then those of each frame colour and of no colour."""
    yield from _between_edges(photo, _EDGE_LEVELS)
    hsv = cv2.cvtColor(photo, cv2.COLOR_RGB2HSV)
    for low, high in _HUE_BANDS:
        for saturation in (50, 120):
            inked = cv2.inRange(hsv, np.array((low, saturation, 30)), np.array((high, 255, 255)))
            yield cv2.morphologyEx(inked, cv2.MORPH_OPEN, _SQUARE)
    yield cv2.morphologyEx(cv2.inRange(hsv[..., 1], np.array(0), np.array(50)), cv2.MORPH_OPEN, _SQUARE)


def dark_line_masks(photo: Pixels) -> Iterator[Mask]:
    """Yield the thin dark lines, for cards that are printed with a dark frame."""
    grey = cv2.max(photo[..., 0], photo[..., 1])  # Red and green inks are light in one of these.
    for reach, share in ((15, 0.35), (31, 0.5), (15, 0.2)):
        square = np.ones((reach, reach), np.uint8)
        darkness = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, square)
        least = cv2.convertScaleAbs(cv2.dilate(darkness, square), alpha=share)
        yield (darkness > np.maximum(least, 9)).view(np.uint8)


def _between_edges(picture: Mask, levels: tuple[int, ...]) -> Iterator[Mask]:
    across, down = (cv2.Sobel(picture, cv2.CV_16S, *order) for order in ((1, 0), (0, 1)))
    for level in levels:
        yield cv2.bitwise_not(
            cv2.dilate(cv2.Canny(across, down, level / 2.5, level, L2gradient=True), _SQUARE)
        )
