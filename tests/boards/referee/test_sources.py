import threading

import numpy as np
import pytest

from boards.referee.sources import newest_frames
from common.errors import InputError


class Camera:
    """Gives frame 0, then frames 1 to 9 in a rush once it is let go, and is then unplugged."""

    def __init__(self):
        self.count, self.let_go, self.released = 0, threading.Event(), threading.Event()

    def read(self):
        if self.count == 1:
            self.let_go.wait()
        self.count += 1
        return self.count <= 10, np.full((2, 2, 3), self.count - 1, np.uint8)

    def release(self):
        self.released.set()


def test_a_slow_reader_gets_the_newest_frame_and_then_hears_that_the_camera_is_gone():
    camera = Camera()
    frames = newest_frames(camera, "camera 0")
    assert next(frames)[0].max() == 0
    camera.let_go.set()
    camera.released.wait()
    assert next(frames)[0].max() == 9
    with pytest.raises(InputError, match=r"camera 0 stopped .* unplugged"):
        next(frames)
