"""Estimates which zones a player is slow in, so that they are dealt more often.

The measure is the time spent searching for each unaided find, which also counts the searches that failed. It
is a quick guess that only steers the dealing: what the player is told comes from `trend`.
"""

import math
from collections import Counter, defaultdict

from boards.grid import Grid
from games.practice.rules.options import MAX_HANDICAP, SKILLS
from games.practice.rules.rating import POINTS_PER_DOUBLING
from games.practice.web.board_facts import grid_key
from webapp.storage import Database

RECENT_ATTEMPTS = 1000
PRIOR_FINDS = 3  # Each zone starts with this many finds at the player's usual speed.

_TALLIES = """SELECT zone, sum(found AND NOT hints) AS finds, sum(ms) AS ms
    FROM (SELECT * FROM attempts WHERE profile = ? AND skill = ? ORDER BY day DESC LIMIT ?)
    LEFT JOIN board_facts USING (board) WHERE board = ? OR grid = ? GROUP BY zone"""


def handicaps(db: Database, profile: int, board: str, grid: Grid) -> dict[int, int]:
    """Return each zone's slowness in rating points, on all boards with this grid.

    Each skill is measured against its own usual speed.
    """
    spent: defaultdict[int, float] = defaultdict(float)
    finds: Counter[int] = Counter()
    for skill in SKILLS:
        zones = db.read(_TALLIES, (profile, skill, RECENT_ATTEMPTS, board, grid_key(grid)))
        finds_per_ms = sum(each["finds"] for each in zones) / max(1, sum(each["ms"] for each in zones))
        for zone, found, ms in zones:
            spent[zone] += ms * finds_per_ms
            finds[zone] += found
    slowness = {zone: (spent[zone] + PRIOR_FINDS) / (finds[zone] + PRIOR_FINDS) for zone in spent}
    points = {zone: round(POINTS_PER_DOUBLING * math.log2(slow)) for zone, slow in slowness.items()}
    return {zone: max(-MAX_HANDICAP // 2, min(MAX_HANDICAP, each)) for zone, each in points.items()}
