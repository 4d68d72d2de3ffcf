"""Reading a pack. It runs no code and writes nothing."""

import io
import os
from dataclasses import replace
from pathlib import Path

from PIL import Image

from boards.pack.manifest import MANIFEST, open_manifest, parse_pack, picture_paths
from boards.pack.model import Pack
from boards.pack.picture import Picture
from boards.pack.sources import open_source
from common.errors import InputError
from vision.loading import QUIET_PILLOW

MAX_MEGAPIXELS = 400


def pack_root(path: str | os.PathLike[str]) -> Path:
    """Return the pack's folder if the path names its `pack.json`, or else the path itself."""
    given = Path(path)
    return given.parent if given.name == MANIFEST and os.path.isfile(given) else given  # noqa: PTH113


def read_pack(source: str | os.PathLike[str] | bytes, *, name: str | None = None) -> Pack:
    """Read a folder, a zip file or a zip's bytes, and check all of it. Messages call a path by `name`."""
    if isinstance(source, bytes):
        return _read(source)
    try:
        return _read(pack_root(source))
    except InputError as error:
        raise InputError(f"{name or os.fspath(source)}: {error}") from None


def _read(pack: Path | bytes) -> Pack:
    with open_source(pack) as source:
        manifest = open_manifest(source.read(MANIFEST))
        files = [(path, source.read(path)) for path in picture_paths(manifest)]
        if sum(_declared_pixels(data) for _, data in files) > MAX_MEGAPIXELS * 1_000_000:
            raise InputError(f"the pack's pictures hold more than the limit of {MAX_MEGAPIXELS} megapixels")
        pictures = {path: _picture(path, data) for path, data in files}
        return parse_pack(manifest, pictures.__getitem__, source.read)


def _declared_pixels(data: bytes) -> int:
    """Return the number of pixels in a picture's header, or 0 if the header cannot be read."""
    try:
        with QUIET_PILLOW, Image.open(io.BytesIO(data)) as image:
            return image.width * image.height
    except Exception:  # Each of Pillow's readers has its own ways to fail.
        return 0


def _picture(path: str, data: bytes) -> Picture:
    try:
        return replace(Picture.from_file_data(data), path=path.replace("\\", "/"))
    except InputError as error:
        raise InputError(f"{path!r} cannot be used: {error}") from None
