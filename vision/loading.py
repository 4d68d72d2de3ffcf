"""Pictures as people save them, read into RGB or RGBA arrays."""

import contextlib
import io
import os
import re
import threading
import warnings
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base as Tag
from PIL.ImageFile import ImageFile

from common.errors import InputError

Pixels = NDArray[np.uint8]
PictureSource = str | os.PathLike[str] | bytes | IO[bytes] | Image.Image | NDArray[np.generic]

MAX_PIXELS = 120_000_000

# Pillow knows more formats, but some of those run other programs. Common ones first: they import least.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "TIFF", "WEBP", "AVIF", "JPEG2000")


class _QuietPillow:
    """Silences Pillow's warnings, which are about odd metadata or about sizes that MAX_PIXELS allows.

    `catch_warnings` is not safe in threads, so the first reader enters it and the last leaves it.
    """

    def __init__(self) -> None:
        self._lock, self._readers, self._filters = threading.Lock(), 0, contextlib.ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._readers:
                self._filters.enter_context(warnings.catch_warnings())
                warnings.filterwarnings("ignore", module=r"PIL\.")
            self._readers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._readers -= 1
            if not self._readers:
                self._filters.close()


QUIET_PILLOW = _QuietPillow()


def load_picture(source: PictureSource, *, name: str | None = None, most_pixels: int = MAX_PIXELS) -> Pixels:
    """Return the picture upright as height x width x 3 (RGB), or x 4 (RGBA) if any of it is transparent.

    An array is grey, grey with alpha, RGB or RGBA, channels last; one that is already in form is not copied.
    Anything unusable raises `InputError`, which calls the picture `name`, or else by its path.
    A file of over `most_pixels` is refused before it is decoded.
    """
    name = _name_in_messages(source, name)
    if isinstance(source, np.ndarray):
        return _from_array(source, name)
    with QUIET_PILLOW:
        if isinstance(source, Image.Image):
            _check_size(*source.size, name)
            try:
                image = source.copy()
            except (OSError, ValueError, AssertionError) as error:
                raise InputError(f"{name} is closed, cut off or damaged") from error
        else:
            image = _read(source, name, most_pixels)
        original = source if isinstance(source, Image.Image) else image  # A copy has no TIFF tags.
        return _from_image(image, name, _tiff_tag(original, Tag.PhotometricInterpretation) == 0)


def flatten(pixels: Pixels) -> Pixels:
    """Return the picture as RGB: as it looks on white paper, if it has transparency."""
    if pixels.shape[2] == 3:
        return pixels
    picture = Image.fromarray(pixels)
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return np.array(paper)


def _name_in_messages(source: object, name: str | None) -> str:
    if name is None:
        name = os.fsdecode(source) if isinstance(source, str | os.PathLike) else "the picture"
    return name if name and name.isprintable() else repr(name)


def _read(source: object, name: str, most_pixels: int) -> Image.Image:
    if isinstance(source, bytes | bytearray | memoryview):
        return _decode(io.BytesIO(source), name, most_pixels)
    if isinstance(source, str | os.PathLike):
        with _open(Path(source), name) as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()), name, most_pixels)
    if isinstance(source, io.TextIOBase):
        raise InputError(f"{name} is open as text: open it with mode 'rb'")
    if hasattr(source, "read"):
        return _decode(io.BytesIO(_contents(source)), name, most_pixels)
    kind = "None" if source is None else type(source).__name__
    raise InputError(f"{name} must be a path, bytes, a binary file, a PIL image or an array, not {kind}")


def _contents(stream: Any) -> bytes:
    """Read the rest of a stream, or all of it if it stands at its end."""
    data: bytes = stream.read()
    if not data and hasattr(stream, "seekable") and stream.seekable():
        stream.seek(0)
        data = stream.read()
    return data


def _open(path: Path, name: str) -> IO[bytes]:
    try:
        if not path.is_dir():
            return path.open("rb")
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise InputError(f"{name}: no such file") from error
    except OSError as error:
        raise InputError(f"{name} cannot be read: {(error.strerror or str(error)).lower()}") from error
    raise InputError(f"{name} is a folder, not a picture")


def _decode(file: IO[bytes], name: str, most_pixels: int) -> Image.Image:
    head = file.read(16)
    if not head:
        raise InputError(f"{name} is empty")
    formats: tuple[str, ...] = _FORMATS
    if b"ftyp" in head and b"ftypavi" not in head:  # Pillow's plugin for HEIC is slow to import.
        try:
            from pillow_heif import register_heif_opener
        except ModuleNotFoundError:  # Left out for its licence, which docs/credits.md explains.
            raise InputError(f"{name} may be a HEIC picture: `pip install pillow-heif` to read it") from None
        register_heif_opener()
        formats = ("HEIF", "AVIF")
    try:
        image = Image.open(file, formats=formats)
        _check_size(*image.size, name, most_pixels)
        if deep := _decode_16_bit_colour(image, file, name):
            return deep
        image.load()
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"{name} is over the limit of {most_pixels // 10**6} megapixels") from error
    except Exception as error:  # Each decoder has its own ways to fail.
        raise InputError(f"{name} {_why_unreadable(head, formats, error)}") from error
    return image


def _why_unreadable(head: bytes, formats: tuple[str, ...], error: Exception) -> str:
    """Tell a damaged picture from a file that never was one, by asking which of Pillow's readers knows it."""
    Image.init()
    kind = next(
        (kind for kind, (_, knows) in Image.OPEN.items() if kind in formats and knows and knows(head)), None
    )
    if kind == "TIFF" and isinstance(error, UnidentifiedImageError):
        return (
            "is a cut-off TIFF file, or has a kind of pixel that zoomin does not read, "
            "such as floating-point colour: save it again as a PNG"
        )
    if kind:
        return f"is a cut-off or damaged {kind} file"
    what = "is a PDF, not a picture" if head.startswith(b"%PDF") else "is not a picture"
    return f"{what}: use JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP or GIF"


def _decode_16_bit_colour(image: ImageFile, file: IO[bytes], name: str) -> Image.Image | None:
    """Decode with OpenCV, since Pillow keeps only the top byte and a 10-bit camera leaves little there.

    Returns None for any other picture, and for a TIFF in separate planes, which OpenCV would scramble.
    """
    if not re.search("(RGBA?|LA);16[BLN]", str(image.tile)) or _tiff_tag(image, Tag.PlanarConfiguration) == 2:
        return None
    import cv2

    file.seek(0)
    logging: Any = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.11 has it at the top.
    level = logging.setLogLevel(0)  # It would report every tag that a scanner adds.
    deep = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    logging.setLogLevel(level)
    if deep is None:
        return None
    decoded = Image.fromarray(_from_array(deep[..., [2, 1, 0, 3][: deep.shape[2]]], name))
    decoded.info = image.info
    return decoded


def _check_size(width: int, height: int, name: str, most_pixels: int = MAX_PIXELS) -> None:
    if width * height == 0:
        raise InputError(f"{name} is empty: {width} x {height} pixels")
    if width * height > most_pixels:
        raise InputError(
            f"{name} is {width} x {height} pixels, over the limit of {most_pixels // 10**6} megapixels"
        )


def _tiff_tag(image: Image.Image, tag: int) -> object:
    return getattr(image, "tag_v2", {}).get(tag)


def _from_image(image: Image.Image, name: str, white_at_zero: bool) -> Pixels:
    with contextlib.suppress(Exception):  # Damaged EXIF data does not spoil the pixels.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):  # Pillow's own conversion would clip these at 255.
        deep = np.asarray(image)
        pixels = _from_array(deep, name)
        if white_at_zero:  # Pillow turns only shallower pictures the right way round.
            return 255 - pixels
        if "transparency" in image.info:
            alpha = (deep != image.info["transparency"]).astype(np.uint8) * 255
            return _from_array(np.dstack([pixels, alpha]), name)
        return pixels
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return _from_array(_as_array(_to_srgb(image, mode)), name)


def _as_array(image: Image.Image) -> Pixels:
    """Copy the pixels in strips. `np.array` would make three whole copies, doubling the time to load."""
    pixels = np.empty((image.height, image.width, len(image.mode)), np.uint8)
    rows = 100_000 // image.width + 1
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        pixels[top : top + rows] = np.asarray(strip)
    return pixels


def _to_srgb(image: Image.Image, mode: str) -> Image.Image:
    """Apply the embedded colour profile, as a browser would. One that is damaged or unfit is ignored."""
    embedded = image.info.get("icc_profile")
    if image.mode != mode and not (embedded and image.mode == "CMYK"):
        image = image.convert(mode)
    if embedded:
        from PIL import ImageCms

        with contextlib.suppress(OSError, TypeError, ImageCms.PyCMSError):
            profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
            if "sRGB" not in ImageCms.getProfileDescription(profile):
                srgb = ImageCms.createProfile("sRGB")
                image = ImageCms.profileToProfile(image, profile, srgb, outputMode=mode) or image
    return image if image.mode == mode else image.convert(mode)


def _from_array(array: NDArray[Any], name: str) -> Pixels:
    if array.ndim == 2:
        array = array[:, :, np.newaxis]
    if array.ndim != 3 or not 1 <= array.shape[2] <= 4:
        raise InputError(f"{name} has shape {array.shape}, not height x width with up to 4 channels last")
    _check_size(array.shape[1], array.shape[0], name)
    if array.shape[2] in (2, 4) and array.dtype.kind in "ui" and array.dtype != np.uint8:
        pixels = np.dstack([_to_8_bits(array[..., :-1], name), _to_8_bits(array[..., -1], name)])
    else:
        pixels = _to_8_bits(array, name)
    if pixels.shape[2] in (2, 4) and pixels[:, :, -1].min() == 255:
        pixels = pixels[:, :, :-1]
    if pixels.shape[2] < 3:
        pixels = pixels[:, :, [0, 0, 0, 1][: pixels.shape[2] + 2]]
    return np.require(pixels, requirements=["C_CONTIGUOUS", "WRITEABLE", "ENSUREARRAY"])


def _to_8_bits(array: NDArray[Any], name: str) -> Pixels:
    if array.dtype == np.uint8:
        return array * np.uint8(255) if array[0].max() <= 1 and array.max() == 1 else array
    if array.dtype.kind not in "buif":
        raise InputError(f"{name} holds {array.dtype} values, not pixels")
    white = _value_of_white(array, name)
    if array.dtype == np.uint16 and white > 1:
        return np.asarray(array >> (white.bit_length() - 8), np.uint8)
    scaled = array.astype(np.float32)
    scaled *= 255 / white
    return np.rint(scaled, out=scaled).clip(0, 255, out=scaled).astype(np.uint8)


def _value_of_white(array: NDArray[Any], name: str) -> int:
    """Infer the value of white from the data. Cameras fill only the low 10, 12 or 14 of 16 bits."""
    if array.dtype.kind == "b":
        return 1
    low, high = float(array.min()), float(array.max())
    is_float = array.dtype.kind == "f"
    overshoot = 0.5 if is_float else 0  # Filters and resizing ring past black and white.
    for white in (1, 255, 65535) if is_float else (1, 255, 1023, 4095, 16383, 65535):
        if high <= white * (1 + overshoot):
            if low >= -white * overshoot:
                return white
            break
    raise InputError(f"{name} has values from {low:g} to {high:g}, not within 0 to 1, 255 or 65535")
