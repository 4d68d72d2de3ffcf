"""A video file, written from frames that come at uneven times."""

from pathlib import Path

import cv2

from vision.camera.arrays import Array, Size, size_of
from vision.errors import InputError

# Every build of OpenCV can write these.
_CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".avi": "MJPG"}
SUFFIXES = tuple(_CODECS)


class Recording:
    """Frames are repeated or left out so that it plays at the true speed. No file is made for no frame."""

    def __init__(self, path: Path, rate: int = 30) -> None:
        self._path, self._rate = path, rate
        self._writer: cv2.VideoWriter | None = None
        self._last: Array | None = None
        self._size: Size = (0, 0)
        self._start, self._written = 0.0, 0

    def add(self, frame: Array, at: float) -> None:
        """Add an RGB frame, taken `at` seconds."""
        if self._writer is None:
            self._start, self._size = at, size_of(frame)
            codec = cv2.VideoWriter.fourcc(*_CODECS[self._path.suffix.lower()])
            self._writer = cv2.VideoWriter(str(self._path.resolve()), codec, self._rate, self._size)
            if not self._writer.isOpened():
                raise InputError(f"{self._path}: a video cannot be written there")
        bgr = cv2.cvtColor(cv2.resize(frame, self._size), cv2.COLOR_RGB2BGR)
        number = round((at - self._start) * self._rate)
        while self._written <= number:
            self._writer.write(bgr if self._written == number or self._last is None else self._last)
            self._written += 1
        self._last = bgr

    def close(self) -> None:
        if self._writer is None or not self._writer.isOpened():
            return
        self._writer.release()
        # OpenCV says nothing when a write fails.
        if cv2.VideoCapture(str(self._path.resolve())).get(cv2.CAP_PROP_FRAME_COUNT) < self._written:
            raise InputError(f"{self._path}: the video was not written whole. Is the disk full?")
