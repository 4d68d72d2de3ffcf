import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image

from benchmarks.importing.camera import photograph_board
from boards.importing import board_reader
from boards.importing.board_reader import read_board
from common.errors import InputError
from vision.loading import load_picture


@pytest.fixture(scope="module")
def photo(app_pack):
    return load_picture(
        photograph_board(app_pack.board.pixels, "blue checks", np.random.default_rng(3), 1400).jpeg
    )


def read(pixels, folder, **options):
    Image.fromarray(pixels).save(folder / "board.bmp")
    return read_board(folder / "board.bmp", **options)


def test_a_photographed_board_is_straightened_and_cropped(photo, app_pack, tmp_path):
    board = read(photo, tmp_path)
    assert board.advice == ()
    assert board.pixels.shape[1] / board.pixels.shape[0] == pytest.approx(1.5, rel=0.02)
    found, true = (
        cv2.resize(p, (150, 100), interpolation=cv2.INTER_AREA) for p in (board.pixels, app_pack.board.pixels)
    )
    assert np.corrcoef(found.ravel(), true.ravel())[0, 1] > 0.85


def test_a_scan_keeps_every_pixel_and_loses_its_white_margin(app_pack, tmp_path):
    pixels = app_pack.board.pixels
    assert np.array_equal(read(pixels, tmp_path, turn=90).pixels, np.rot90(pixels, -1))
    page = np.pad(pixels, ((60, 200), (80, 50), (0, 0)), constant_values=255)
    assert read(page, tmp_path).pixels.shape == pytest.approx(pixels.shape, abs=2)


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda photo: cv2.GaussianBlur(photo, (0, 0), 4), board_reader.BLURRED),
        (lambda photo: photo // 4, board_reader.DARK),
        (lambda photo: photo[:, :950], board_reader.CUT_OFF),
        (lambda photo: photo[:600, 450:950], board_reader.CUT_OFF),
    ],
    ids=["blurred", "dark", "cut off", "table on one side"],
)
def test_a_poor_photograph_gets_advice(spoil, advice, photo, tmp_path):
    assert advice in read(spoil(photo), tmp_path).advice


def test_overlapping_parts_are_joined(photo, app_pack, tmp_path):
    slant = np.array([(1, 0.03, -10), (-0.02, 1, 15), (4e-5, 0, 1)])
    right = np.rot90(cv2.warpPerspective(photo[:, 500:], slant, (900, 1050), borderMode=cv2.BORDER_REFLECT))
    Image.fromarray((right * 0.8).astype(np.uint8)).save(tmp_path / "right.bmp")
    board = read(photo[:, :900], tmp_path, parts=[tmp_path / "right.bmp"])
    found, true = (
        cv2.resize(p, (150, 100), interpolation=cv2.INTER_AREA) for p in (board.pixels, app_pack.board.pixels)
    )
    assert board.pixels.shape[1] / board.pixels.shape[0] == pytest.approx(1.5, rel=0.04)
    assert np.corrcoef(found.ravel(), true.ravel())[0, 1] > 0.85
    Image.new("RGB", (400, 300), "tan").save(tmp_path / "table.bmp")
    with pytest.raises(InputError, match=r"table\.bmp cannot be joined"):
        read(photo, tmp_path, parts=[tmp_path / "table.bmp"])


@pytest.mark.parametrize(("rotation", "crop"), [(90, None), (0, (0, 0, 108, 72))])
def test_a_pdf_scan_is_turned_and_cropped_as_a_viewer_shows_it(rotation, crop, app_pack, tmp_path):
    pixels = app_pack.board.pixels
    Image.fromarray(pixels).save(tmp_path / "scan.pdf", resolution=300, quality=95)
    with pypdfium2.PdfDocument(tmp_path / "scan.pdf") as document:
        document[0].set_rotation(rotation)
        if crop:
            document[0].set_cropbox(*crop)
        document.save(tmp_path / "shown.pdf")
    shown = pixels[300:, :450] if crop else np.rot90(pixels, -1)
    board = read_board(tmp_path / "shown.pdf", crop=False).pixels
    assert board.shape == pytest.approx(shown.shape, abs=1)
    assert np.corrcoef(cv2.resize(board, shown.shape[1::-1]).ravel(), shown.ravel())[0, 1] > 0.9
