"""The pet on the YOUR PET card: a name that can be printed and shouted, and perhaps a photograph."""

import unicodedata
from dataclasses import dataclass

import cv2

from boards.pack import Picture
from common.errors import InputError
from rules.names import one_line
from vision.loading import Pixels, flatten

DEFAULT_NAME = "Biscuit"
MAX_NAME_LENGTH = 40
PHOTO_SIZE = (600, 540)  # 300 dpi on the card
_CALLS = ("pack", "mine", "zoomies")


@dataclass(frozen=True)
class Pet:
    name: str = DEFAULT_NAME
    photo: Picture | None = None
    sounds_like: str = ""
    """The name in English spelling, for speech recognition."""


def pet_name(typed: str) -> str:
    """Return a typed name, tidied. Raises `InputError` if it cannot go on the card."""
    name = one_line(typed)
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name).casefold() if letter.isalnum())
    if not any(unicodedata.category(letter)[0] in "LNS" for letter in name):
        raise InputError("the pet's name is empty: type the name that players will shout")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"the pet's name has {len(name)} characters; the card holds {MAX_NAME_LENGTH}")
    if bare in _CALLS:
        raise InputError(f"a pet cannot be named {name}, because {bare.upper()}! is a call: use a nickname")
    return name


def pet_photo(pixels: Pixels, crop: tuple[float, float, float] = (0.5, 0.5, 1.0)) -> Picture:
    """Crop and resize a photograph for the card, dropping its metadata.

    `crop` is the centre to keep, as fractions of the width and height, and a zoom from 1 up.
    """
    height, width = pixels.shape[:2]
    x, y, zoom = crop
    scale = min(width / PHOTO_SIZE[0], height / PHOTO_SIZE[1]) / zoom
    across, down = (max(1, round(side * scale)) for side in PHOTO_SIZE)
    left = min(max(round(x * width - across / 2), 0), width - across)
    top = min(max(round(y * height - down / 2), 0), height - down)
    kept = flatten(pixels[top : top + down, left : left + across])
    resized = cv2.resize(kept, PHOTO_SIZE, interpolation=cv2.INTER_AREA if scale > 1 else cv2.INTER_CUBIC)
    return Picture.from_pixels(resized.astype("uint8"), photo=True)
