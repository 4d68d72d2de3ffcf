"""A long history for one profile, written straight into the tables."""

import random
from collections.abc import Sequence
from datetime import timedelta

from boards.pack import Card
from games.practice.rules.options import MEMORY, SEARCH, ZONES
from games.zoom_in.rules.bot import SLOWNESS, SPREAD
from webapp.players import moments
from webapp.storage import Database

FIRST_MS = {SEARCH: 14_000, MEMORY: 5000, ZONES: 4000}


def invent_history(
    db: Database, profile: int, board: str, cards: Sequence[Card], attempts: int, days: int, seed: int
) -> None:
    """So many attempts, spread evenly over the days up to today."""
    rng, now, rows = random.Random(seed), moments.now(), []
    for number in range(attempts):
        card, skill = rng.choice(cards), rng.choice([SEARCH, SEARCH, MEMORY, MEMORY, ZONES])
        share = (number + 1) / attempts
        time = now - timedelta(int(days * (1 - share)))
        ms = FIRST_MS[skill] * SLOWNESS[card.colour] * (1 - share / 2) * rng.lognormvariate(0, SPREAD)
        when = time.isoformat(), time.date().isoformat(), f"game-{number // 20}"
        rows.append(
            (
                profile,
                *when,
                board,
                number if skill == SEARCH else card.id,  # A new card is met only once.
                card.name,
                card.colour,
                card.zone,
                rng.random() < 0.8,
                round(ms),
                skill,
            )
        )
    with db.write() as sql:
        sql.executemany(
            """INSERT INTO attempts (profile, time, day, game, board, card, name, colour, zone, found, ms,
                skill, step, mode, limit_ms, misses, hints, gain, card_gain)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 'sprint', 60000, 0, 0, 0, 0)""",
            rows,
        )
