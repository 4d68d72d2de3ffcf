"""Writing a video file from frames that come at uneven times."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from boards.files import MARK
from vision.camera.arrays import Array

if TYPE_CHECKING:
    from av import VideoFrame, VideoStream
    from av.container import OutputContainer

SUFFIXES = (".mp4", ".mov", ".avi")
# Quick enough to keep up with a camera. With no frames out of order, an AVI keeps their times.
_H264_OPTIONS = {"preset": "veryfast", "crf": "20", "bf": "0"}
_BT_601 = 6  # The number that FFmpeg gives the colour matrix by which it converts RGB.


class Recording:
    """An H.264 video. Frames are repeated or left out so that it plays at the true speed.

    No file is made for no frame. A write that fails raises `OSError`.
    """

    def __init__(self, path: Path, rate: int = 30) -> None:
        self.frames = 0
        """How many have been written."""
        self._path, self._rate, self._start = path, rate, 0.0
        self._opened: tuple[OutputContainer, VideoStream] | None = None
        self._last: VideoFrame | None = None

    def add(self, frame: Array, at: float) -> None:
        """Add an RGB frame, taken `at` seconds."""
        import av

        if self._opened is None:
            self._start, self._opened = at, self._open(frame)
        container, stream = self._opened
        picture = av.VideoFrame.from_ndarray(frame, format="rgb24")
        picture = picture.reformat(stream.width, stream.height, stream.pix_fmt)
        number = round((at - self._start) * self._rate)
        while self.frames <= number:
            shown = picture if self.frames == number or self._last is None else self._last
            shown.pts, shown.time_base = self.frames, Fraction(1, self._rate)
            container.mux(stream.encode(shown))
            self.frames += 1
        self._last = picture

    def close(self) -> None:
        if self._opened:
            (container, stream), self._opened = self._opened, None
            with container:
                container.mux(stream.encode())

    def _open(self, first: Array) -> "tuple[OutputContainer, VideoStream]":
        import av

        container = av.open(str(self._path.resolve()), "w")
        container.metadata["comment"] = MARK
        stream = container.add_stream("h264", self._rate, _H264_OPTIONS)
        # Browsers play only this pixel format, whose sides must be even.
        stream.pix_fmt = "yuv420p"
        stream.height, stream.width = (side + side % 2 for side in first.shape[:2])
        # Without this, players take a large video for BT.709 and shift its colours.
        stream.codec_context.colorspace = _BT_601
        return container, stream
