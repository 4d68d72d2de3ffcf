"""Reading the frames of a video file."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from common.errors import InputError
from vision.camera.arrays import Array

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer

Frames = Generator[tuple[Array, float], None, None]
_SLACK = 0.3
"""Seconds by which a whole video may fall short of its stated length."""


def video_frames(path: Path) -> Frames:
    """Yield each frame, upright and RGB, with its time in seconds from the first.

    Raises `InputError` for a file that is no video, and after the last frame of one that is cut off.
    """
    import av

    if not path.is_file():
        raise InputError(f"{path}: no such video file (for a camera, give its number, such as 0)")
    at = None
    with suppress(av.FFmpegError), av.open(str(path.resolve()), metadata_errors="replace") as container:
        if container.streams.video:
            video, start = _Video(container), None
            for frame in video.frames():
                start = (frame.time or 0.0) if start is None else start
                stamp = (frame.time or 0.0) - start
                at = 0.0 if at is None else stamp if stamp > at else at + video.step
                upright = np.rot90(frame.to_ndarray(format="rgb24"), round(frame.rotation / 90))
                yield np.ascontiguousarray(upright), at
            if at is not None and video.stated_length - video.reached > video.step + _SLACK:
                raise InputError(
                    f"{path}: the video is cut off, after {at + video.step:.1f} s "
                    f"of {video.stated_length:.1f} s"
                )
    if at is None:
        raise InputError(f"{path}: not a video that can be read: it is cut off, or no video at all")


class _Video:
    def __init__(self, container: "InputContainer") -> None:
        self._container, self._stream = container, container.streams.video[0]
        rate = float(self._stream.guessed_rate or 0)
        self.step = 1 / rate if 1 <= rate <= 240 else 1 / 30
        self.reached = 0.0
        """The latest time read in any stream. The stated length covers the sound too, which may be longer."""
        self.stated_length = (container.duration or 0) / 1e6
        """0 if the file states none, as when a browser recorded it."""
        if container.format.name == "avi":  # FFmpeg shortens an AVI's length to what is left of the file.
            self.stated_length = float(self._stream.frames * (self._stream.time_base or 0))

    def frames(self) -> Iterator["VideoFrame"]:
        """Yield the frames that can be decoded, as far as the file can be read."""
        import av

        with suppress(av.FFmpegError):
            for packet in self._container.demux():
                stamp = packet.dts if packet.pts is None else packet.pts
                if stamp is not None and packet.time_base:
                    end = float((stamp + (packet.duration or 0)) * packet.time_base)
                    self.reached = max(self.reached, end)
                if packet.stream is self._stream:
                    with suppress(av.FFmpegError):
                        yield from self._stream.decode(packet)
