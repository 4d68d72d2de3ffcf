"""ZOOMIES!"""

from games.zoomies.rules import GAME

RULES = [GAME]
