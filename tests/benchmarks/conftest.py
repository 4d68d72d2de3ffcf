import cv2
import numpy as np
import pytest


@pytest.fixture(scope="session")
def clutter():
    """A small board of overlapping coloured triangles, on which no two places look alike."""
    rng = np.random.default_rng(5)
    board = np.full((300, 360, 3), 128, np.uint8)
    for centre in rng.uniform(0, (360, 300), (900, 2)):
        corners = (centre + rng.uniform(-22, 22, (3, 2))).astype(np.int32)
        cv2.fillPoly(board, [corners], rng.integers(0, 256, 3).tolist(), cv2.LINE_AA)
    return board
