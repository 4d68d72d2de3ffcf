import io
import zipfile

import pytest
from fpdf import FPDF
from PIL import Image

from boards.importing import sources
from boards.importing.sources import list_sources
from common.errors import InputError


def png():
    buffer = io.BytesIO()
    Image.new("RGB", (30, 20), "red").save(buffer, "PNG")
    return buffer.getvalue()


def pdf(pages=1, password=None):
    document = FPDF()
    if password:
        document.set_encryption(password, password)
    for _ in range(pages):
        document.add_page()
    return bytes(document.output())


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


LITTER = {
    ".DS_Store": b"x",
    "Thumbs.db": b"x",
    "__MACOSX/._page-2.png": b"x",
    "more/desktop.ini": b"x",
    "IMG_1.AAE": b"x",
    "IMG_1.MOV": b"x",
}
PICTURES = {"page-10.png": png(), "page-2.png": png(), "scan.pdf": pdf(2)}


def test_a_folder_gives_its_pictures_in_order_without_the_litter(tmp_path):
    for name, data in (LITTER | PICTURES).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    found, problems = list_sources([tmp_path])
    assert [source.name for source in found] == [
        "page-2.png",
        "page-10.png",
        "scan.pdf, page 1",
        "scan.pdf, page 2",
    ]
    assert problems == []
    assert found[0].load().shape == (20, 30, 3)


def test_a_bad_file_in_a_zip_spares_the_others(tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped(LITTER | PICTURES | {"a.pdf": b"%PDF-1.4 and no more"}))
    (broken, *good), _ = list_sources([tmp_path / "all.zip"])
    with pytest.raises(InputError, match=r"a\.pdf in all\.zip is a cut-off or damaged PDF"):
        broken.load()
    assert [source.load().ndim for source in good] == [3] * 4


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pdf(password="secret"), "is an encrypted PDF"),
        (pdf()[:200], "cut-off or damaged PDF"),
        (pdf(201), "over the limit of 200"),
        (zipped({"../up.png": png()}), "leads outside"),
        (zipped({"/etc/up.png": png()}), "leads outside"),
        (zipped({"C:\\up.png": png()}), "leads outside"),
        (zipped({"a.png": png()})[:60], "cut-off or damaged zip"),
        (zipped({"a.png": bytes(600_000), "b.png": bytes(600_000)}), "more than the limit of 1 MB"),
        (zipped({f"{number}.png": b"" for number in range(501)}), "limit of 500"),
        (zipped(LITTER), "no pictures of cards"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_gets_one_clear_message(data, message, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_ZIP_MEGABYTES", 1)
    (tmp_path / "cards").write_bytes(data)
    with pytest.raises(InputError, match=message):
        list_sources([tmp_path / "cards"])
    assert [path.name for path in tmp_path.iterdir()] == ["cards"]


def test_a_missing_file_is_named_and_the_others_go_on(tmp_path):
    (tmp_path / "good.png").write_bytes(png())
    found, problems = list_sources([tmp_path / "gone.png", tmp_path / "good.png"])
    assert [source.name for source in found] == ["good.png"]
    assert problems[0].endswith("gone.png: no such file")


def test_every_page_of_a_scanners_tiff_is_read(tmp_path):
    first, *others = (Image.new("RGB", (30, 20), (red, 0, 0)) for red in (10, 20, 30))
    first.save(tmp_path / "scan.tif", save_all=True, append_images=others)
    (tmp_path / "scan.zip").write_bytes(zipped({"a.TIFF": (tmp_path / "scan.tif").read_bytes()}))
    assert [source.load()[0, 0, 0] for source in list_sources([tmp_path])[0]] == [10, 20, 30] * 2
