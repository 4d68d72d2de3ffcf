"""Pictures as people save them, read into RGB or RGBA arrays."""

import io
import os

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Pixels = NDArray[np.uint8]
PictureSource = str | os.PathLike[str] | bytes | Image.Image | NDArray[np.generic]


def load_picture(source: PictureSource) -> Pixels:
    """Return the picture upright as height x width x 3 (RGB), or x 4 (RGBA) if it has transparency."""
    if isinstance(source, np.ndarray):
        image = Image.fromarray(source)
    elif isinstance(source, Image.Image):
        image = source
    else:
        image = ImageOps.exif_transpose(
            Image.open(io.BytesIO(source) if isinstance(source, bytes) else source)
        )
    return np.asarray(image.convert("RGBA" if image.has_transparency_data else "RGB"))
