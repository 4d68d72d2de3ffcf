"""Makes a seek-and-find board and its cards from a seed (docs/boards.md)."""

from boards.generator.generate import draw_board, generate_pack
from boards.generator.redrawing import board_at_scale, can_redraw, card_at_size, density_of
from boards.generator.scene import DEFAULT_DENSITY, DENSITIES
from boards.generator.themes import DEFAULT_THEME, THEMES

__all__ = [
    "DEFAULT_DENSITY",
    "DEFAULT_THEME",
    "DENSITIES",
    "THEMES",
    "board_at_scale",
    "can_redraw",
    "card_at_size",
    "density_of",
    "draw_board",
    "generate_pack",
]
