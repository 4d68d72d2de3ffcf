"""Writes and reads the metadata that marks a file as zoomin's own output."""

from pathlib import Path

from PIL import ExifTags, Image

from boards.files import MARK
from vision.loading import QUIET_PILLOW

PLOT_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".pdf")
COMMENT = f"<!-- {MARK} -->\n"
"""The last line of a Markdown or HTML file."""
JSON_ENTRY = {"comment": MARK}
"""The first entry of a JSON file."""
_PDF_CREATOR = "zoomin"
# BMP has no metadata, but its header leaves four bytes to the program that writes it.
_BMP_OFFSET, _BMP_MARK = 6, b"zoom"


def save_marked(picture: Image.Image, file: Path) -> None:
    """Save a picture with the mark, in the format that the file's suffix names."""
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = MARK
    picture.save(file, exif=exif, creator=_PDF_CREATOR, title=None)
    if file.suffix.lower() == ".bmp":
        with file.open("r+b") as stream:
            stream.seek(_BMP_OFFSET)
            stream.write(_BMP_MARK)


def is_marked(file: Path) -> bool:
    """Return whether zoomin wrote the file. One that cannot be read is not zoomin's."""
    try:
        with file.open("rb") as stream:
            head = stream.read(64)
        if head.startswith(b"%PDF"):
            return _pdf_creator(file) == _PDF_CREATOR
        if head.startswith(b"BM"):
            return head[_BMP_OFFSET:].startswith(_BMP_MARK)
        if head.startswith(b"{"):
            return f'"comment": "{MARK}"'.encode() in head
        if head[4:8] == b"ftyp" or head[8:12] == b"AVI ":
            return _video_comment(file) == MARK
        if file.suffix in (".md", ".html"):
            return file.read_text(encoding="utf-8").endswith(COMMENT)
        with QUIET_PILLOW, Image.open(file) as picture:
            return picture.getexif().get(ExifTags.Base.Software) == MARK
    except Exception:  # Each reader has its own ways to fail.
        return False


def _pdf_creator(file: Path) -> str:
    import pypdfium2

    with pypdfium2.PdfDocument(file) as document:
        return str(document.get_metadata_value("Creator"))


def _video_comment(file: Path) -> str | None:
    import av

    with av.open(file.resolve()) as video:
        return video.metadata.get("comment")
