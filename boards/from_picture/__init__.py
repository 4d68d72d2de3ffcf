"""Making a game from any busy picture."""

from boards.from_picture.deck import SIZES, Wishes, add_box_card, pack_from_picture

__all__ = ["SIZES", "Wishes", "add_box_card", "pack_from_picture"]
