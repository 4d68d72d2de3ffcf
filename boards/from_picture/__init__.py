"""A game from any busy picture."""

from boards.from_picture.deck import add_box_card, pack_from_picture

__all__ = ["add_box_card", "pack_from_picture"]
