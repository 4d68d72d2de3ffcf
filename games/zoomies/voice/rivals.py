"""Tells PACK! from "back", "hey" and "ha", which the speech model writes more readily than "Pack".

It is a linear classifier on the model's scores for rival first words. `networks.voice` trains it.
"""

import json
from pathlib import Path

import numpy as np

from games.zoomies.voice.model import Hearing

WEIGHTS = Path(__file__).with_name("rivals.json")
PACK = " Pack"


class PackVerifier:
    def __init__(self, vocabulary: dict[str, int]) -> None:
        learnt = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        self._bias = float(learnt["bias"])
        self._pieces = [vocabulary[piece] for piece in learnt["weights"]]
        self._weights = np.array(list(learnt["weights"].values()))
        self._pack = vocabulary[PACK]

    def log_odds(self, hearing: Hearing) -> float:
        """Return the log-odds that the sound was PACK!. The hearing must have scored the text "Pack"."""
        nothing_follows = hearing.texts[PACK.strip()] - hearing.openings[self._pack]
        return float(self._bias + self._weights @ hearing.openings[self._pieces] + nothing_follows)
