"""A game's rules and credits on one page."""

from collections.abc import Sequence

from boards.printing.document import FAINT, Box, Document
from boards.printing.sheets import add_footer

Section = tuple[str, Sequence[str]]

_ACCENT = (96, 64, 176)
_LARGEST_POINTS, _SMALLEST_POINTS = 12.0, 6.0
_GUTTER_MM = 8.0
_CREDITS_MM = 24.0
_FONT_CREDIT = "Set in Noto Sans and Fredoka (SIL Open Font License 1.1)."


def add_rule_sheet(
    document: Document, title: str, sections: Sequence[Section], credits: Sequence[str] = ()
) -> None:
    """Set (heading, paragraphs) sections in two columns, at the largest size that keeps them on the page."""
    page = document.add_page()
    area = page.inset(15)
    document.text(Box(area.left, area.top, area.width, 15), title, 28, heading=True, colour=_ACCENT)
    body = Box(area.left, area.top + 18, (area.width - _GUTTER_MM) / 2, area.height - 21 - _CREDITS_MM)
    size = _LARGEST_POINTS
    while True:
        heights = [_section_height(document, body.width, section, size) for section in sections]
        tallest, split = min(
            (max(sum(heights[:at]), sum(heights[at:])), at) for at in range(len(sections) + 1)
        )
        if tallest <= body.height or size <= _SMALLEST_POINTS:
            break
        # Text covers an area that goes with the square of its size.
        size = max(size * min((body.height / tallest) ** 0.5, 0.96), _SMALLEST_POINTS)
    for left, column in ((body.left, sections[:split]), (body.right + _GUTTER_MM, sections[split:])):
        top = body.top
        for section in column:
            for text, points, is_heading, gap in _blocks(section, size):
                box = Box(left, top, body.width, body.height)
                if is_heading:
                    top += gap + document.text(box, text, points, heading=True, colour=_ACCENT)
                else:
                    top += gap + document.text(box, text, points)
    notes = Box(area.left, area.bottom - _CREDITS_MM, area.width, _CREDITS_MM)
    document.line((notes.left, notes.top - 1.5), (notes.right, notes.top - 1.5), colour=FAINT)
    document.text(notes, "\n".join([*credits, _FONT_CREDIT]), 8, colour=FAINT)
    add_footer(document, page, "Rules.")


def _blocks(section: Section, size: float) -> list[tuple[str, float, bool, float]]:
    """Return (text, size, is a heading, millimetres below) for a section's heading and paragraphs."""
    heading, paragraphs = section
    gaps = [size * 0.15] * (len(paragraphs) - 1) + [size * 0.5]
    return [
        (heading, size * 1.3, True, size * 0.1),
        *((text, size, False, gap) for text, gap in zip(paragraphs, gaps, strict=False)),
    ]


def _section_height(document: Document, width: float, section: Section, size: float) -> float:
    return sum(
        document.text_height(width, text, points, heading=is_heading) + gap
        for text, points, is_heading, gap in _blocks(section, size)
    )
