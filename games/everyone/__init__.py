"""Everyone finds: the same card goes to every player, and every find scores."""

from games.everyone.rules import GAME

RULES = [GAME]
