"""Small copies of what was imported, on which a person can correct the outlines."""

import hashlib
import io
from collections.abc import Callable

from PIL import Image

from boards.review import Corners, Photograph
from vision.camera.arrays import limit_side, project, scaling, size_of
from vision.cards.straightening import Quad
from vision.loading import Pixels

Keep = Callable[[str, bytes], None]
"""Takes a photograph's key, and its JPEG, which has none of the original's metadata."""

CARDS_SIDE, BOARD_SIDE = 2400, 4000


def recorded(name: str, photo: Pixels, side: int, keep: Keep | None) -> Photograph:
    key = hashlib.sha256(photo[::3, ::3].tobytes()).hexdigest()[:20]
    small = limit_side(photo, side)
    if keep:
        jpeg = io.BytesIO()
        Image.fromarray(small).save(jpeg, "JPEG", quality=90)
        keep(key, jpeg.getvalue())
    return Photograph(key, name, *size_of(small))


def corners_in(photograph: Photograph, quad: Quad, size: tuple[int, int]) -> Corners:
    """Return an outline's corners in the copy, given those in an original of that size."""
    corners = project(scaling(size, (photograph.width, photograph.height)), quad)
    return tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())
