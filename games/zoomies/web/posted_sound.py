"""Reads the sound that a browser posts."""

import numpy as np
from flask import request

from common.errors import InputError
from games.zoomies.voice.sound import RATE, Sound
from webapp.inputs import read

LONGEST_SECONDS = 4


def posted_sound() -> tuple[Sound, int]:
    """Return the request's samples, and the time of the first in ms from `?at=`.

    The body is 16-bit little-endian at 16 kHz.
    """
    request.max_content_length = 2 * RATE * LONGEST_SECONDS
    at = read({"at": request.args.get("at", type=float)}).number("at", -1e12, 1e12)
    data = request.get_data()
    if len(data) % 2:
        raise InputError("the sound must be whole 16-bit samples")
    return (np.frombuffer(data, "<i2") / 32768).astype(np.float32), round(at)
