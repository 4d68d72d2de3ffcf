"""Zoom-in!"""

from games.zoom_in.rules import GAME

RULES = [GAME]
