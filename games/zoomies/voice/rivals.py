"""Telling PACK! from "back", "hey" and "ha", which the speech model is quicker to write than "Pack".

Which other words the model nearly began with says what it heard. `networks.voice` weighs them.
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
        """Of a hearing that scored the text "Pack"."""
        nothing_follows = hearing.texts[PACK.strip()] - hearing.openings[self._pack]
        return float(self._bias + self._weights @ hearing.openings[self._pieces] + nothing_follows)
