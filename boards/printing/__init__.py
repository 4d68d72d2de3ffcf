"""Builds PDFs that are ready to cut, and lays a pack out in one."""

from boards.printing.document import PAPERS, Box, Document
from boards.printing.poster import add_poster
from boards.printing.rule_sheet import add_rule_sheet
from boards.printing.sheets import CARD_MM, add_card_sheets, add_footer

__all__ = [
    "CARD_MM",
    "PAPERS",
    "Box",
    "Document",
    "add_card_sheets",
    "add_footer",
    "add_poster",
    "add_rule_sheet",
]
