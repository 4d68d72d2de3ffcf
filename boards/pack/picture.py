"""A picture as a pack stores it: encoded, ready to serve, and free of metadata."""

import io
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from PIL import Image

from vision.loading import QUIET_PILLOW, Pixels, load_picture

_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg"}
# Whatever else a file carries (EXIF, XMP, comments) may say where and by whom it was taken.
_HARMLESS_INFO = {"dpi", "gamma", "srgb", "transparency", "jfif", "jfif_version", "jfif_unit", "jfif_density"}


@dataclass(frozen=True)
class Picture:
    """An encoded PNG or JPEG. `path` is where it lay inside the pack that it was read from."""

    data: bytes = field(repr=False)
    media_type: str
    width: int
    height: int
    path: str = field(default="", compare=False)

    @classmethod
    def from_pixels(cls, pixels: Pixels, *, photo: bool = False) -> Self:
        """Encode as PNG, or as JPEG if it is a `photo` without transparency."""
        image, encoded = Image.fromarray(pixels), io.BytesIO()
        if photo and image.mode == "RGB":
            image.save(encoded, "JPEG", quality=93, subsampling=0)
            return cls(encoded.getvalue(), "image/jpeg", *image.size)
        image.save(encoded, "PNG", compress_level=4)
        return cls(encoded.getvalue(), "image/png", *image.size)

    @classmethod
    def from_file_data(cls, data: bytes) -> Self:
        """Keep a clean PNG or JPEG as it is, and encode any other picture afresh."""
        pixels = load_picture(data)
        is_png = data.startswith(b"\x89PNG")
        if is_png or data.startswith(b"\xff\xd8"):
            with QUIET_PILLOW, Image.open(io.BytesIO(data)) as image:
                if is_png:
                    image.load()  # its metadata may come after the pixels
                segments = {name for name, _ in getattr(image, "applist", [])}
                if set(image.info) <= _HARMLESS_INFO and segments <= {"APP0"} and not _has_trailer(data):
                    return cls(data, "image/png" if is_png else "image/jpeg", *image.size)
        return cls.from_pixels(pixels, photo=not is_png)

    @property
    def suffix(self) -> str:
        return _SUFFIXES[self.media_type]

    @cached_property
    def pixels(self) -> Pixels:
        """Return the RGB or RGBA pixels, which are decoded on first use."""
        return load_picture(self.data)


def _has_trailer(data: bytes) -> bool:
    """Return whether data follows the picture's end. Some phones store the location there."""
    return not data.endswith((b"\xff\xd9", b"IEND\xaeB`\x82"))
