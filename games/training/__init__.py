"""Solo practice at Zoom-in!"""

from games.training.rules import GAME

RULES = [GAME]
