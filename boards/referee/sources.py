"""Frames from a camera or a video file, each with its time in seconds."""

import os
import threading
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, Protocol

import cv2

from vision.camera.arrays import Array
from vision.errors import InputError

Frames = Generator[tuple[Array, float], None, None]
_SLACK = 0.3
"""Seconds by which a whole video's stated length may be out, as where its sound goes on a little longer."""


class Capture(Protocol):
    def read(self) -> tuple[bool, Array]: ...

    def release(self) -> None: ...


def open_source(source: str) -> Frames:
    """A whole number is a camera; anything else is a video file."""
    # OpenCV and FFmpeg would print their own lines beside our one message.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.11 has it at the top.
    logging.setLogLevel(0)
    if not (source.isdecimal() and len(source) <= 2):
        return _video_frames(Path(source))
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
    """Always the camera's newest frame: those that a slow reader has no time for are dropped."""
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


def _video_frames(path: Path) -> Frames:
    if not path.is_file():
        raise InputError(f"{path}: no such video file (for a camera, give its number, such as 0)")
    video = cv2.VideoCapture(str(path.resolve()))
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 would leave a phone's video on its side.
        rate = video.get(cv2.CAP_PROP_FPS)
        step, at = 1 / rate if 1 <= rate <= 240 else 1 / 30, None
        while (read := video.read())[0]:
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            at = 0.0 if at is None else stamp if stamp > at else at + step
            yield cv2.cvtColor(read[1], cv2.COLOR_BGR2RGB), at
        if at is None:
            raise InputError(f"{path}: not a video that can be read: it is cut off, or no video at all")
        promised = video.get(cv2.CAP_PROP_FRAME_COUNT)
        if promised * step - at > step + _SLACK and _packets_in(path) < promised:
            raise InputError(
                f"{path}: the video is cut off, after {at + step:.1f} s of {promised * step:.1f} s"
            )
    finally:
        video.release()


def _packets_in(path: Path) -> int:
    """A trimmed video keeps frames that it does not show, so only these tell it from one that is cut off."""
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
    return sum(iter(video.grab, False))
