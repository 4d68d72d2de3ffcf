"""ZOOB The Game, and its challenge mode."""

from games.zoob.rules import GAME, challenge

RULES = [GAME, challenge.GAME]
