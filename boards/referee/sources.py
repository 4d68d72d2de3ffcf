"""Frames from a camera or a video file, each with its time in seconds."""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import cv2

from boards.referee.video import Frames, video_frames
from common.errors import InputError
from vision.camera.arrays import Array


class Capture(Protocol):
    def read(self) -> tuple[bool, Array]: ...

    def release(self) -> None: ...


def open_source(source: str) -> Frames:
    """Return the frames of a camera, given its number, or of a video file."""
    if not (source.isdecimal() and len(source) <= 2):
        return video_frames(Path(source))
    # OpenCV and its FFmpeg would print their own lines beside our one message.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.11 has it at the top.
    logging.setLogLevel(0)
    camera = cv2.VideoCapture(int(source))
    if not camera.isOpened():
        raise InputError(
            f"camera {source} cannot be opened: it is missing, in use by another program, or not allowed"
        )
    # Uncompressed, as Linux opens it, a USB camera manages only about 10 frames a second at this size.
    camera.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    camera.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    camera.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    return newest_frames(camera, f"camera {source}")


def newest_frames(camera: Capture, name: str, clock: Callable[[], float] = time.monotonic) -> Frames:
    """Yield the camera's newest frame each time, dropping those that a slow reader has no time for."""
    newest: list[tuple[Array, float] | None] = []
    arrived, stop, start = threading.Condition(), threading.Event(), clock()

    def pump() -> None:
        working = True
        while working and not stop.is_set():
            working, frame = camera.read()
            with arrived:
                newest[:] = [(frame, clock() - start)] if working else [*newest, None]
                arrived.notify()
        camera.release()

    pumping = threading.Thread(target=pump, daemon=True)
    pumping.start()
    try:
        while True:
            with arrived:
                taken = newest.pop(0) if arrived.wait_for(lambda: newest, timeout=15) else None
            if taken is None:
                raise InputError(
                    f"{name} stopped sending frames: it was unplugged, or another program took it"
                )
            yield cv2.cvtColor(taken[0], cv2.COLOR_BGR2RGB), taken[1]
    finally:
        stop.set()
        pumping.join(1)  # so that the camera is let go before Python exits
