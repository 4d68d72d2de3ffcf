"""White balance, uneven light and blur in a photograph."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.camera.arrays import limit_side, size_of
from vision.loading import Pixels


def white_balance(colours: Pixels) -> NDArray[np.float64]:
    """Return the gains for red, green and blue that make the palest of these pixels neutral."""
    paleness = colours.min(axis=1)
    white = colours[paleness >= np.percentile(paleness, 98)].mean(axis=0) + 1
    return np.asarray(np.maximum(white.min() / white, 0.72), np.float64)


def is_blurred(picture: Pixels, side: int = 2400) -> bool:
    """Return whether even the sharpest edges are soft when the picture is `side` pixels wide."""
    grey = cv2.cvtColor(limit_side(picture[..., :3], side), cv2.COLOR_RGB2GRAY).astype(np.float32)

    def steepest(sigma: float) -> float:
        soft = cv2.GaussianBlur(grey, (0, 0), sigma)
        slopes = cv2.magnitude(cv2.Sobel(soft, cv2.CV_32F, 1, 0), cv2.Sobel(soft, cv2.CV_32F, 0, 1))
        return float(np.percentile(slopes[::3, ::3], 99))

    return steepest(1) < 1.7 * steepest(3)


def evenly_lit(board: Pixels) -> Pixels:
    """Return the board with uneven light removed. The brightest pixels nearby show the light."""
    board = np.asarray(cv2.transform(board, np.diag(white_balance(board[::7, ::7].reshape(-1, 3)))), np.uint8)
    peaks = cv2.dilate(limit_side(board, 480).max(axis=2), np.ones((41, 41), np.uint8)).astype(np.float32)
    light = cv2.GaussianBlur(peaks, (0, 0), 20)
    gain = 240 / np.maximum(light, max(0.5 * light.max(), 60))
    gains = cv2.cvtColor(cv2.resize((gain * 60).astype(np.uint8), size_of(board)), cv2.COLOR_GRAY2RGB)
    return np.asarray(cv2.multiply(board, gains, scale=1 / 60), np.uint8)
