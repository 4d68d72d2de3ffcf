"""Making a game from any busy picture, or from a page's own puzzle."""

from boards.from_picture.deck import SIZES, Wishes, add_box_card
from boards.from_picture.page import pack_from_picture

__all__ = ["SIZES", "Wishes", "add_box_card", "pack_from_picture"]
