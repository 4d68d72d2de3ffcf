import io
import struct
import subprocess
import sys
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

from common.errors import InputError
from vision.loading import MAX_PIXELS, flatten, load_picture

pytestmark = pytest.mark.filterwarnings("error")

# `quarters()` saved by libheif, and the same stored on its side with a rotation, as phones do.
HEIC = Path(__file__).parent / "pictures" / "quarters.heic"
TURNED_HEIC = HEIC.with_name("quarters-turned.heic")


def quarters():
    """Four colours, so that any turn, mirroring or swap of channels shows."""
    colours = np.array([[(200, 30, 30), (30, 200, 30)], [(30, 30, 200), (230, 230, 40)]], np.uint8)
    return colours.repeat(32, axis=0).repeat(48, axis=1)


def noise(*shape):
    return np.random.default_rng(1).integers(0, 256, shape, np.uint8)


def saved(picture, format, mode=None, **options):
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    file = io.BytesIO()
    image.convert(mode or image.mode).save(file, format, **options)
    return file.getvalue()


def tiff(array, **options):
    file = io.BytesIO()
    tifffile.imwrite(file, array, **options)
    return file.getvalue()


def assert_looks_like(pixels, expected, tolerance=4):
    assert (pixels.shape, pixels.dtype) == (expected.shape, np.uint8)
    assert pixels.flags.c_contiguous and pixels.flags.writeable
    assert np.abs(pixels.astype(int) - expected).mean() <= tolerance


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        load_picture(source, **options)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("format", "mode", "options"),
    [
        *[
            (format, "RGB", {})
            for format in ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "PPM", "JPEG2000")
        ],
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("TIFF", "CMYK", {}),
        ("TIFF", "LAB", {}),
        ("TIFF", "RGB", {"compression": "tiff_lzw"}),
        ("PNG", "RGBA", {}),
        ("BMP", "RGBA", {}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
    ],
)
def test_every_format_gives_the_same_rgb(format, mode, options):
    assert_looks_like(load_picture(saved(quarters(), format, mode, **options)), quarters())


@pytest.mark.parametrize("path", [HEIC, TURNED_HEIC])
def test_heic_loads_upright(path):
    assert_looks_like(load_picture(path), quarters())


def test_without_heic_support_the_refusal_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match="pip install pillow-heif"):
        load_picture(HEIC)


def test_heic_support_is_not_imported_for_other_pictures(tmp_path):
    (tmp_path / "a.png").write_bytes(saved(quarters(), "PNG"))
    script = (
        "import sys, vision.loading as v; v.load_picture(sys.argv[1]); print('pillow_heif' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.png"]).strip() == b"False"


STORED_AS = {
    1: lambda upright: upright,
    2: np.fliplr,
    3: lambda upright: np.rot90(upright, 2),
    4: np.flipud,
    5: lambda upright: upright.swapaxes(0, 1),
    6: np.rot90,
    7: lambda upright: np.rot90(upright, 2).swapaxes(0, 1),
    8: lambda upright: np.rot90(upright, -1),
}


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", STORED_AS)
def test_every_exif_orientation_loads_upright(orientation, format):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(STORED_AS[orientation](quarters()), format, exif=exif)
    assert_looks_like(load_picture(data), quarters())
    opened = Image.open(io.BytesIO(data))
    for _ in range(2):  # The caller's image is left as it was.
        assert_looks_like(load_picture(opened), quarters())


def test_real_exif_photographs_agree(shared_data):
    first, *others = (load_picture(path) for path in sorted((shared_data / "exif").glob("*.jpg")))
    assert len(others) == 7
    for other in others:
        assert_looks_like(other, first, tolerance=6)


def test_damaged_metadata_does_not_spoil_the_pixels():
    data = saved(quarters(), "JPEG", exif=b"Exif\0\0MM\0*\xff\xff", icc_profile=b"nonsense")
    assert_looks_like(load_picture(data), quarters())


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_colour_profile_is_applied(mode):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "swap".encode("utf-16-be"))
    expected = np.dstack([quarters(), noise(64, 96)])[:, :, : len(mode)]
    stored = expected[:, :, [2, 1, 0, 3][: len(mode)]]
    assert_looks_like(load_picture(saved(stored, "PNG", icc_profile=swapped)), expected, tolerance=1)


@pytest.mark.parametrize("extension", [".png", ".tiff"])
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_16_bits_are_scaled_not_clipped(extension, channels):
    picture = noise(20, 30, channels)
    stored = picture[:, :, [2, 1, 0, 3][:channels]] if channels > 1 else picture
    data = cv2.imencode(extension, stored.astype(np.uint16) * 257)[1].tobytes()
    assert_looks_like(load_picture(data), picture.repeat(3 if channels == 1 else 1, axis=2), tolerance=0)


@pytest.mark.parametrize(
    "save",
    [
        lambda grey: saved(grey, "PNG"),
        lambda grey: saved(grey, "PNG", "LA"),
        lambda grey: saved(grey, "BMP"),
        lambda grey: tiff(grey.astype(np.float32) / 255),
        lambda grey: tiff(grey.astype(np.uint16) * 257, byteorder=">"),
        lambda grey: tiff(255 - grey, photometric="miniswhite"),
    ],
)
def test_grey_becomes_rgb(save):
    grey = noise(20, 30)
    assert_looks_like(load_picture(save(grey)), np.dstack([grey] * 3), tolerance=0)


@pytest.mark.parametrize(
    ("format", "image", "transparency"),
    [
        ("PNG", Image.fromarray(quarters()), (200, 30, 30)),
        ("PNG", Image.fromarray(quarters()).quantize(4), "first"),
        ("GIF", Image.fromarray(quarters()).quantize(4), "first"),
        ("PNG", Image.fromarray(quarters()).convert("L"), "first"),
        ("PNG", Image.fromarray(quarters().sum(axis=2, dtype=np.uint16).cumsum(0, np.uint16)), "first"),
    ],
)
def test_a_transparent_colour_becomes_alpha(format, image, transparency):
    key = image.getpixel((0, 0)) if transparency == "first" else transparency
    alpha = load_picture(saved(image, format, transparency=key))[:, :, 3]
    assert (alpha[0, 0], alpha[-1, -1]) == (0, 255)


@pytest.mark.parametrize(
    "convert",
    [
        lambda pixels: pixels,
        np.asfortranarray,
        lambda pixels: pixels.repeat(2, axis=1)[:, ::2],
        lambda pixels: np.broadcast_to(pixels, pixels.shape),
        lambda pixels: pixels.astype(np.uint16) * 257,
        lambda pixels: pixels.astype(np.int64),
        lambda pixels: pixels / 255,
        lambda pixels: pixels.astype(np.float32),
    ],
)
@pytest.mark.parametrize(
    ("channels", "order"), [(1, [0, 0, 0]), (2, [0, 0, 0, 1]), (3, [0, 1, 2]), (4, [0, 1, 2, 3])]
)
def test_arrays_of_any_type_and_layout(convert, channels, order):
    picture = noise(20, 30, channels)
    assert_looks_like(load_picture(convert(picture)), picture[:, :, order], tolerance=0)


@pytest.mark.parametrize("factor", [4, 16, 257], ids=["10 bits", "12 bits", "16 bits"])
@pytest.mark.parametrize(
    "save",
    [
        lambda deep: cv2.imencode(".png", deep[..., ::-1])[1].tobytes(),
        lambda deep: tiff(deep, bigtiff=True, tile=(16, 16), compression="zlib"),
        lambda deep: tiff(deep, byteorder=">", extratags=[(65000, "s", 0, "a scanner's own", True)]),
        lambda deep: tiff(STORED_AS[6](deep), extratags=[(0x0112, "H", 1, 6, True)]),
    ],
)
def test_deep_colour_loads_upright_and_silently(save, factor, capfd):
    assert_looks_like(load_picture(save(quarters().astype(np.uint16) * factor)), quarters(), tolerance=0)
    assert capfd.readouterr().err == ""


def test_deep_colour_in_separate_planes():
    planes = quarters().transpose(2, 0, 1).astype(np.uint16) * 257
    data = tiff(planes, photometric="rgb", planarconfig="separate", compression="zlib")
    assert_looks_like(load_picture(data), quarters(), tolerance=0)


def test_booleans_and_overshooting_floats():
    assert load_picture(np.array([[False, True]]))[0, :, 0].tolist() == [0, 255]
    assert load_picture(np.array([[-0.05, 0.2, 1.1]]))[0, :, 0].tolist() == [0, 51, 255]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (np.zeros((3, 20, 30)), "channels last"),
        (np.zeros(9), "shape"),
        (np.zeros((0, 5, 3)), "empty"),
        (np.array([[np.nan, 1]]), "nan"),
        (np.array([[np.inf, 1]]), "inf"),
        (np.array([[-1.0, 1.0]]), "values from -1 to 1"),
        (np.array([["a"]]), "not pixels"),
        (np.broadcast_to(np.uint8(0), (20_000, 20_000)), "over the limit"),
        (Image.new("RGB", (0, 0)), "empty"),
        (None, "not None"),
        (io.StringIO("text"), "'rb'"),
        (b"", "empty"),
        (b"<html>Not found</html>", "not a picture"),
        (b"%PDF-1.7", "is a PDF"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0", "not a picture"),
        ("no\nsuch.png", "no such file"),
        ("nul\0.png", "no such file"),
        ("x" * 5000, "x" * 5000),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_is_not_a_picture_is_refused_with_its_cause(source, cause):
    assert cause in refusal(source)


@pytest.mark.parametrize("name", ["really a png.jpg", "CARD.PNG", "no extension", "éléphant 象.png"])
def test_the_name_of_a_file_does_not_matter(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(saved(quarters(), "PNG"))
    with path.open("rb") as file:
        for source in (path, str(path), file):
            assert_looks_like(load_picture(source), quarters(), tolerance=0)


def test_messages_name_the_file(tmp_path, monkeypatch):
    path = tmp_path / "card.png"
    assert refusal(path) == f"{path}: no such file"
    assert refusal(tmp_path) == f"{tmp_path} is a folder, not a picture"
    assert refusal(b"", name="upload.png") == "upload.png is empty"

    def deny(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", deny)  # A mode of 000 would not stop root.
    assert refusal(path) == f"{path} cannot be read: permission denied"


@pytest.mark.parametrize("share", [0.01, 0.3, 0.6, 0.95])
@pytest.mark.parametrize(
    "save",
    [
        *[
            lambda pixels, format=format: saved(pixels, format)
            for format in ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF")
        ],
        lambda pixels: saved(pixels, "JPEG", progressive=True),
        lambda pixels: saved(pixels, "TIFF", compression="tiff_lzw"),
        lambda pixels: tiff(pixels, compression="zlib"),
        lambda pixels: tiff(pixels, compression="zlib", tile=(16, 16)),
        lambda pixels: tiff(pixels.astype(np.uint16)),
        lambda pixels: cv2.imencode(".png", pixels.astype(np.uint16))[1].tobytes(),
        lambda _: HEIC.read_bytes(),
    ],
)
def test_a_cut_off_file_is_refused(save, share):
    data = save(noise(64, 96, 3))
    assert "cut-off" in refusal(data[: max(16, int(len(data) * share))])


def png_header(width, height):
    """A PNG that ends before its pixels: a refusal that names the size cannot have decoded them."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\x10IDAT"


@pytest.mark.parametrize("height", [MAX_PIXELS // 10_000 + 1, 100_000])
def test_a_picture_over_the_limit_is_refused_from_its_header(height):
    assert "over the limit of 120 megapixels" in refusal(png_header(10_000, height))


def test_a_picture_at_the_limit_is_decoded_without_a_warning():
    assert "cut-off" in refusal(png_header(10_000, MAX_PIXELS // 10_000))


def test_flatten_shows_white_through_transparency():
    pixels = np.array([[(0, 100, 200, 255), (0, 100, 200, 0), (0, 0, 0, 51)]], np.uint8)
    assert flatten(pixels).tolist() == [[[0, 100, 200], [255, 255, 255], [204, 204, 204]]]
    assert_looks_like(flatten(quarters()), quarters(), tolerance=0)


def test_a_lower_limit_refuses_a_file_by_its_header_alone():
    whole = io.BytesIO()
    Image.new("1", (2000, 1500)).save(whole, "PNG")
    with pytest.raises(InputError, match="2000 x 1500 pixels, over the limit of 2 megapixels"):
        load_picture(whole.getvalue()[:100], most_pixels=2_000_000)


def test_readers_that_overlap_leave_the_warning_filters_as_they_were():
    entered, may_leave = [Event(), Event()], [Event(), Event()]

    class Slow(io.BytesIO):
        def __init__(self, number):
            super().__init__()
            Image.new("RGB", (8, 8)).save(self, "PNG")
            self.number = number

        def read(self):
            entered[self.number].set()
            may_leave[self.number].wait()
            return self.getvalue()

    before, readings = list(warnings.filters), []
    with ThreadPoolExecutor(2) as pool:
        for number in (0, 1):
            readings.append(pool.submit(load_picture, Slow(number)))
            entered[number].wait()
        for number in (0, 1):
            may_leave[number].set()
            readings[number].result()
    assert warnings.filters == before


@pytest.mark.parametrize(("depth", "white"), [(np.uint8, 255), (np.uint16, 65535), (np.float32, 1)])
def test_a_tiff_whose_zero_is_white_is_not_inverted(depth, white):
    grey = quarters()[:, :, 0]
    data = tiff(((255 - grey) / 255 * white).astype(depth), photometric="miniswhite")
    for source in (data, Image.open(io.BytesIO(data))):
        assert_looks_like(load_picture(source), np.dstack([grey] * 3), 1)


@pytest.mark.parametrize(("depth", "channels"), [("f2", 3), ("f4", 3), ("f4", 4), ("f8", 1), ("u4", 3)])
def test_a_whole_tiff_that_cannot_be_read_is_not_called_damaged(depth, channels):
    data = tiff(np.ones((8, 8, channels), depth).squeeze(), photometric="rgb" if channels > 1 else None)
    assert "kind of pixel" in refusal(data) and "damaged" not in refusal(data)


def test_a_stream_that_was_not_rewound_is_read_from_its_start():
    stream = io.BytesIO()
    assert "is empty" in refusal(stream)
    Image.fromarray(quarters()).save(stream, "PNG")
    for _ in range(2):
        assert_looks_like(load_picture(stream), quarters(), 0)


def test_ten_bits_of_grey_with_alpha_in_a_16_bit_png_are_not_dark():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    row = b"\0" + np.array([(1023, 65535)] * 4 + [(0, 65535)] * 4, ">u2").tobytes()
    header = struct.pack(">IIBBBBB", 8, 8, 16, 4, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(row * 8)) + chunk(b"IEND", b"")
    assert load_picture(b"\x89PNG\r\n\x1a\n" + chunks)[0, [0, 7], 0].tolist() == [255, 0]
