"""Sound as a browser posts it."""

import numpy as np
from flask import request

from common.errors import InputError
from games.zoomies.voice.sound import RATE, Sound
from webapp.inputs import read

LONGEST_SECONDS = 4


def posted_sound() -> tuple[Sound, int]:
    """The body, of 16-bit little-endian samples at 16 kHz; and `?at=`, the time of the first in ms."""
    request.max_content_length = 2 * RATE * LONGEST_SECONDS
    at = read({"at": request.args.get("at", type=float)}).number("at", -1e12, 1e12)
    data = request.get_data()
    if len(data) % 2:
        raise InputError("the sound must be whole 16-bit samples")
    return (np.frombuffer(data, "<i2") / 32768).astype(np.float32), round(at)
