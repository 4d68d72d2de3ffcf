"""Reads and decodes the camera frames that pages post."""

from flask import request

from common.errors import InputError
from vision.loading import Pixels, flatten, load_picture

MAX_FRAME_BYTES = 3_000_000
MAX_FRAME_PIXELS = 7_000_000
FRAME_SIDES = range(120, 2561)


def posted_frame() -> bytes:
    request.max_content_length = MAX_FRAME_BYTES
    return request.get_data()


def decode_frame(data: bytes, name: str = "the frame") -> Pixels:
    frame = flatten(load_picture(data, name=name, most_pixels=MAX_FRAME_PIXELS))
    if not all(side in FRAME_SIDES for side in frame.shape[:2]):
        raise InputError(f"a frame must be {FRAME_SIDES[0]} to {FRAME_SIDES[-1]} pixels a side")
    return frame
