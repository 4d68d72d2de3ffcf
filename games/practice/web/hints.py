"""The second and third hints: circles that shrink towards a card's place, but are never centred on it."""

import math
import random

from boards.pack import Pack, Place
from games.zoom_in.web.game import circle_around
from webapp.inputs import Json

SLACK = {2: 0.22, 3: 0.07}
"""For each hint, how much wider the circle is than the picture, as a fraction of a zone's shorter side."""
LAST_STEP = max(SLACK)


def circle(pack: Pack, place: Place, step: int, secret: int) -> Json:
    """Return a hint's circle. It holds the whole picture, and lies within the previous hint's circle."""
    luck = random.Random(repr((secret, place.x, place.y)))
    angle, share = luck.uniform(0, math.tau), luck.uniform(0.4, 0.9)
    slack = SLACK[step] * min(pack.width / pack.grid.columns, pack.height / pack.grid.rows)
    return {
        "x": round(place.x + share * slack * math.cos(angle), 1),
        "y": round(place.y + share * slack * math.sin(angle), 1),
        "radius": round(circle_around(place)["radius"] + slack, 1),
    }
