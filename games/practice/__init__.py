"""Solo practice at Zoom-in!"""

from games.practice.rules import GAME

RULES = [GAME]
