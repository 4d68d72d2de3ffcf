"""Measures which zones of a board a player is slow in, for the heat map and for dealing them more often.

The measure is the time spent searching for each unaided find. Unlike a median of the finds, it also counts
the searches that failed or were cut short.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.practice.rules.options import MAX_HANDICAP, SKILLS
from games.practice.rules.rating import POINTS_PER_DOUBLING
from webapp.storage import Database

RECENT_ATTEMPTS = 1000
PRIOR_FINDS = 3  # Each zone starts with this many finds at the player's usual speed.


@dataclass(frozen=True)
class Tally:
    zone: int
    tries: int
    finds: int
    ms: int


def tallies(db: Database, profile: int, board: str) -> dict[str, list[Tally]]:
    """Return each zone's recent tries, finds and time, by skill."""
    query = """SELECT zone, count(*), sum(found AND NOT hints), sum(ms) FROM (
        SELECT * FROM attempts WHERE profile = ? AND board = ? AND skill = ? ORDER BY id DESC LIMIT ?
    ) GROUP BY zone"""
    return {
        skill: [Tally(*row) for row in db.read(query, (profile, board, skill, RECENT_ATTEMPTS))]
        for skill in SKILLS
    }


def handicaps(by_skill: Iterable[list[Tally]]) -> dict[int, int]:
    """Return each zone's slowness in rating points. Each skill is measured against its own usual speed."""
    spent: dict[int, float] = {}
    finds: Counter[int] = Counter()
    for zones in by_skill:
        finds_per_ms = sum(each.finds for each in zones) / max(1, sum(each.ms for each in zones))
        for each in zones:
            spent[each.zone] = spent.get(each.zone, 0) + each.ms * finds_per_ms
            finds[each.zone] += each.finds
    slowness = {zone: (spent[zone] + PRIOR_FINDS) / (finds[zone] + PRIOR_FINDS) for zone in spent}
    points = {zone: round(POINTS_PER_DOUBLING * math.log2(slow)) for zone, slow in slowness.items()}
    return {zone: max(-MAX_HANDICAP // 2, min(MAX_HANDICAP, each)) for zone, each in points.items()}
