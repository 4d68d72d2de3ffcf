"""A PDF measured in millimetres from the top left of the page."""

import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast

from fpdf import FPDF
from fpdf.enums import MethodReturnValue, TextMode
from PIL import Image

from boards.art import fonts
from common.errors import InputError
from vision.loading import Pixels, flatten

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
INK = (35, 35, 45)
FAINT = (110, 110, 120)
MM_PER_POINT = 25.4 / 72
PIXELS_PER_MM = 300 / 25.4
LEAST_DPI = 100
_LINE_SPACING = 1.35
_SMALLEST_POINTS = 4.0

Rgb = tuple[int, int, int]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, margin: float) -> "Box":
        return Box(self.left + margin, self.top + margin, self.width - 2 * margin, self.height - 2 * margin)

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.left + (self.width - width) / 2, self.top + (self.height - height) / 2, width, height)

    def fitted(self, width: float, height: float) -> "Box":
        """Return the largest box of the shape `width` x `height`, centred in this one."""
        scale = min(self.width / width, self.height / height)
        return self.centred(width * scale, height * scale)


def encode(picture: Pixels) -> bytes:
    """Encode a picture as a JPEG for the PDF. Equal bytes are stored once, however often they are drawn."""
    buffer = io.BytesIO()
    Image.fromarray(flatten(picture)).save(buffer, "JPEG", quality=92, subsampling=0)
    return buffer.getvalue()


class Document:
    """Pages, pictures and text in any script. For other shapes, draw on `pdf`, an `fpdf.FPDF`."""

    def __init__(self, title: str, paper: str = "a4") -> None:
        if paper not in PAPERS:
            raise InputError(f"unknown paper {paper!r}: choose {' or '.join(PAPERS)}")
        self.title = title
        self.resolution_warnings: list[str] = []
        """A sentence for each kind of picture that has too few pixels for its size."""
        self.font_warning: str | None = None
        """What to install, if some text lacked a font."""
        self.footer_credits: tuple[str, ...] = ()
        """Credits for every page's footer, where no rule sheet will carry them."""
        self.has_ruler = False
        """Whether a page has a ruler, and so must be printed at its actual size."""
        self.paper = PAPERS[paper]
        self.pdf = FPDF(unit="mm", format=self.paper)
        self.pdf.set_title(title)
        self.pdf.set_creator("zoomin")  # By this, `zoomin print` knows a PDF that it may replace.
        self.pdf.set_auto_page_break(False)
        self.pdf.set_margin(0)
        self.pdf.c_margin = 0
        self.pdf.alias_nb_pages("")  # or "{nb}" in a name would print as the page count
        self._families: dict[Path, str] = {}

    @property
    def warning(self) -> str | None:
        """Return a warning about what will not print well, or None."""
        return " ".join(filter(None, [*self.resolution_warnings, self.font_warning])) or None

    def add_page(self, size: tuple[float, float] | None = None) -> Box:
        """Start a page, of the chosen paper unless `size` (width, height) is given, and return its box."""
        size = size or self.paper
        self.pdf.add_page(format=size)
        return Box(0, 0, *size)

    def picture(self, box: Box, picture: Pixels | bytes) -> None:
        """Stretch a picture, or an encoded one, over the box."""
        data = picture if isinstance(picture, bytes) else encode(picture)
        self.pdf.image(data, box.left, box.top, box.width, box.height)

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        *,
        colour: Rgb = INK,
        width: float = 0.2,
        dashed: bool = False,
    ) -> None:
        dashes = {"dash": 2, "gap": 1.5} if dashed else None
        with self.pdf.local_context(draw_color=colour, line_width=width, dash_pattern=dashes):
            self.pdf.line(*start, *end)

    def text_width(self, text: str, size: float) -> float:
        """Return the width in millimetres of `text` on one line, at `size` points."""
        return self.pdf.get_string_width(self._choose_fonts(text, size, False))

    def text_height(self, width: float, text: str, size: float, *, heading: bool = False) -> float:
        """Return the height in millimetres of `text`, wrapped to `width` at `size` points."""
        text = self._choose_fonts(text, size, heading)
        height = self.pdf.multi_cell(
            width, _line_height(size), text, align="L", dry_run=True, output=MethodReturnValue.HEIGHT
        )
        return cast(float, height)

    def text(
        self,
        box: Box,
        text: str,
        size: float = 10,
        *,
        heading: bool = False,
        align: Literal["L", "C", "R"] = "L",
        middle: bool = False,
        colour: Rgb = INK,
    ) -> float:
        """Wrap `text` in the box, shrinking it below `size` points if necessary. Return its height."""
        while (height := self.text_height(box.width, text, size, heading=heading)) > box.height + 0.01:
            if size > _SMALLEST_POINTS:
                size = max(_SMALLEST_POINTS, size * 0.92)
            elif len(text) > 2:
                text = text[: int(len(text) * 0.8) - 1] + "…"
            else:
                break
        self.font_warning = self.font_warning or fonts.warning_for(text)
        text = self._choose_fonts(text, size, heading)
        self.pdf.set_xy(box.left, box.top + ((box.height - height) / 2 if middle else 0))
        # The headings' font is Latin only; other scripts are made bold with an outline.
        outlined = heading and not fonts.covers(fonts.DISPLAY, text)
        with self.pdf.local_context(
            text_color=colour,
            draw_color=colour,
            line_width=size * MM_PER_POINT / 25,
            text_mode=TextMode.FILL_STROKE if outlined else TextMode.FILL,
        ):
            self.pdf.multi_cell(box.width, _line_height(size), text, align=align)
        return height

    def to_bytes(self) -> bytes:
        return bytes(self.pdf.output())

    def _choose_fonts(self, text: str, size: float, heading: bool) -> str:
        """Select the fonts that `text` needs, and return it as it can be set."""
        text = "".join(
            " " if unicodedata.category(character) in ("Cc", "Cs") and character != "\n" else character
            for character in unicodedata.normalize("NFC", text)
        )
        needed = [fonts.DISPLAY] if heading and fonts.covers(fonts.DISPLAY, text) else fonts.fonts_for(text)
        for font in needed:
            if font not in self._families:
                self._families[font] = f"font{len(self._families)}"
                weight = {"wght": 600.0, "wdth": 100.0} if font == fonts.DISPLAY else None
                self.pdf.add_font(self._families[font], fname=font, variations=weight)
        self.pdf.set_font(self._families[needed[0]], size=size)
        self.pdf.set_fallback_fonts([self._families[font] for font in needed[1:]])
        # Shaping is slow, and Latin, Greek and Cyrillic read well without it.
        self.pdf.set_text_shaping(len(needed) > 1 or any(c.isalpha() and c >= "\u0590" for c in text))
        return "".join(c if any(fonts.covers(font, c) for font in needed) else "\ufffd" for c in text)


def _line_height(size: float) -> float:
    return size * MM_PER_POINT * _LINE_SPACING
