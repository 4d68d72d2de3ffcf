"""The pages and pictures of a PDF."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pypdfium2
import pypdfium2.raw

from boards.printing.label import Label
from boards.printing.sheets import CUTTING_HINT
from common.errors import InputError
from vision.loading import MAX_PIXELS, Pixels

MAX_PAGES = 200
_MAX_SIDE = 5000
# PDFium must not be entered by two threads at once, even for different documents.
_LOCK = threading.RLock()


@contextmanager
def open_pdf(source: Path | bytes, name: str) -> Iterator[pypdfium2.PdfDocument]:
    with _LOCK:
        try:
            document = pypdfium2.PdfDocument(source)
            try:
                if len(document) > MAX_PAGES:
                    raise InputError(f"{name} has {len(document)} pages, over the limit of {MAX_PAGES}")
                yield document
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise InputError(f"{name} is an encrypted PDF: save a copy without the password") from None
            raise InputError(f"{name} is a cut-off or damaged PDF") from None


def render_page(document: pypdfium2.PdfDocument, index: int, dpi: float) -> Pixels:
    page = document[index]
    scale = min(dpi / 72, _MAX_SIDE / max(*page.get_size(), 1))
    return np.array(page.render(scale=scale).to_pil().convert("RGB"))


def label_of(document: pypdfium2.PdfDocument) -> Label | None:
    return Label.from_keywords(document.get_metadata_value("Keywords"))


def whole_poster(document: pypdfium2.PdfDocument) -> Pixels | None:
    """Return the whole picture if the first page is one sheet of a tiled poster, or else None."""
    page = document[0]
    # A sheet is neither turned nor cropped. A scan that is must be drawn as a viewer would draw it.
    if page.get_rotation() or page.get_cropbox() != page.get_mediabox():
        return None
    width, height = page.get_size()
    pictures = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    if len(pictures) != 1 or np.prod(pictures[0].get_px_size(), dtype=float) > MAX_PIXELS:
        return None
    left, bottom, right, top = pictures[0].get_bounds()
    if right - left < 1.1 * width and top - bottom < 1.1 * height:
        return None
    return np.array(pictures[0].get_bitmap().to_pil().convert("RGB"))


def card_pages(document: pypdfium2.PdfDocument) -> list[int]:
    """Return the pages that hold cards: all of them, unless zoomin's own footers say otherwise."""
    pages = list(range(len(document)))
    if label_of(document) is None:
        return pages
    return [index for index in pages if CUTTING_HINT in document[index].get_textpage().get_text_bounded()]
