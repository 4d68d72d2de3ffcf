"""A board with its grid and cards, and its form on disk (docs/packs.md)."""

from boards.pack.model import COLOURS, YELLOW_KINDS, Card, Colour, Pack, Place, Puzzle, YellowKind
from boards.pack.picture import Picture
from boards.pack.reading import read_pack
from boards.pack.writing import check_target, pack_to_zip, write_pack

__all__ = [
    "COLOURS",
    "YELLOW_KINDS",
    "Card",
    "Colour",
    "Pack",
    "Picture",
    "Place",
    "Puzzle",
    "YellowKind",
    "check_target",
    "pack_to_zip",
    "read_pack",
    "write_pack",
]
