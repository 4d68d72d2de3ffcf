"""Hints after the zone: circles that shrink towards a card's place without ever centring on it."""

import math
import random

from boards.pack import Pack, Place
from games.zoom_in.web.game import ring_round
from webapp.inputs import Json

SLACK = {2: 0.22, 3: 0.07}
"""By step: how much wider the circle is than the picture, as a share of a zone's shorter side."""
LAST_STEP = max(SLACK)


def circle(pack: Pack, place: Place, step: int, secret: int) -> Json:
    """Each holds the whole picture, and lies within the one before."""
    luck = random.Random(repr((secret, place.x, place.y)))
    angle, share = luck.uniform(0, math.tau), luck.uniform(0.4, 0.9)
    slack = SLACK[step] * min(pack.width / pack.grid.columns, pack.height / pack.grid.rows)
    return {
        "x": round(place.x + share * slack * math.cos(angle), 1),
        "y": round(place.y + share * slack * math.sin(angle), 1),
        "radius": round(ring_round(place)["radius"] + slack, 1),
    }
