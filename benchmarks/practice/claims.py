"""What the progress page tells simulated players after ten sprints, played by the real rules and tables.

They do not follow the page's model. A search is a reaction time plus a gamma-distributed wait, now and then
with a lapse of attention. Cards, boards and rounds are harder or easier in ways that zoomin is not told.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from statistics import fmean

import numpy as np
from scipy import stats

from benchmarks.practice.players import plain_cards, play
from boards.grid import Grid
from boards.pack import Card, Pack
from games.practice.web import attempts, board_facts, fresh
from games.practice.web.searches import first_searches
from games.practice.web.trend import FALSE_FASTER, Trend, trend_of
from games.zoom_in.rules.bot import SLOWNESS
from webapp.players import profiles
from webapp.resources import Resources

SPRINTS, GRID = 10, Grid(6, 4)
GREEN_MS, REACTION_MS = (3000, 8000), 800
CARD_NOISE, BOARD_NOISE, ROUND_NOISE = 0.2, 0.03, 0.04  # in log time
LAPSES, LAPSE_FACTOR = 0.03, 4
SHAPES = {"steady": (6, 12), "erratic": (2, 4)}
"""The range of the gamma's shape. One card's time varies by about 35% for a steady player, and 60% if not."""


@dataclass(frozen=True)
class Kind:
    """A kind of player. `pace` is their time's factor in each sprint, and `told` is the claim to count."""

    claim: str
    told: Callable[[Trend], bool]
    pace: Callable[[int], float] = lambda sprint: 1
    left: float = 1
    memory: float | None = None
    """The factor on known cards, for a player who stays on one board."""


def _faster(trend: Trend) -> bool:
    return trend.verdict == "faster"


def _anything(trend: Trend) -> bool:
    return trend.verdict in ("faster", "slower") or bool(trend.slow_sides or trend.slow_zones)


KINDS = {
    "never changes": Kind("a change or a slow place", _anything),
    "becomes a quarter faster halfway": Kind("faster", _faster, lambda n: 0.75 if n >= SPRINTS / 2 else 1),
    "becomes a quarter faster bit by bit": Kind("faster", _faster, lambda n: 0.75 ** (n / (SPRINTS - 1))),
    "only memorises the board": Kind("faster", _faster, memory=0.25),
    "is twice as slow on the left": Kind(
        "slow on the left", lambda trend: "left" in trend.slow_sides, left=2
    ),
}


def measure(shared: Resources, kind: Kind, shape: str, players: int, seed: int) -> dict[str, float | None]:
    """Return the share of players who were told the kind's claim, and the share whom `_ideal_test` tells."""
    rng = random.Random(f"{seed} {shape} {list(KINDS.values()).index(kind)}")
    told, ideal, searches = [], [], []
    for _ in range(players):
        profile = profiles.create(shared.db, "simulated", "Player")
        truths = _train(shared, profile.id, kind, rng.uniform(*SHAPES[shape]), rng)
        history = first_searches(shared, profile.id)
        told.append(kind.told(trend_of(history)))
        searches.append(len(history))
        if kind.pace(0) != kind.pace(SPRINTS - 1):
            ideal.append(_ideal_test(truths))
        with shared.db.write() as sql:
            sql.execute("DELETE FROM profiles WHERE id = ?", (profile.id,))
    return {"told": fmean(told), "ideal": fmean(ideal) if ideal else None, "new_cards": fmean(searches)}


def _train(
    shared: Resources, profile: int, kind: Kind, shape: float, rng: random.Random
) -> list[tuple[float, float]]:
    """Play the sprints. Return each search's true pace, and its whole time relative to its card's."""
    db, cards, green_ms, truths = shared.db, plain_cards(), rng.uniform(*GREEN_MS), []
    names = (f"board-{profile}-{number}" for number in count())
    board, usual_ms = "", dict[int, float]()

    def search_ms(card: Card, known: bool, pace: float, form: float) -> int:
        luck = rng.gammavariate(shape, 1 / shape) * (LAPSE_FACTOR if rng.random() < LAPSES else 1)
        side = kind.left if (card.zone - 1) % GRID.columns < GRID.columns / 2 else 1
        factor = pace * form * side * (kind.memory if known and kind.memory else 1)
        ms = factor * (REACTION_MS + usual_ms[card.id] * luck)
        truths.append((pace, ms / (REACTION_MS + usual_ms[card.id])))
        return round(ms)

    for sprint in range(SPRINTS):
        seen = set() if kind.memory else attempts.known_cards(db, profile, board)
        needed = min(fresh.cards_needed(db, profile, "sprint", len(cards)), len(cards))
        if not board or len(cards) - len(seen) < needed:
            board, seen, hardness = next(names), set(), rng.lognormvariate(0, BOARD_NOISE)
            zones = rng.sample([card.zone for card in cards], len(cards))
            cards = [replace(card, zone=zone) for card, zone in zip(cards, zones, strict=True)]
            usual_ms = {
                card.id: green_ms * SLOWNESS[card.colour] * hardness * rng.lognormvariate(0, CARD_NOISE)
                for card in cards
            }
            with db.write() as sql:
                pack = Pack(board, cards[0].picture, GRID, tuple(cards))
                board_facts.note(sql, board, pack, spare_density="normal")
        timer = partial(search_ms, pace=kind.pace(sprint), form=rng.lognormvariate(0, ROUND_NOISE))
        play(db, profile, "sprint", board, [card for card in cards if card.id not in seen], timer, rng)
    return truths


def _ideal_test(truths: list[tuple[float, float]]) -> bool:
    """Return the verdict of a rank test that knows the change's course, every card, and the cut-off times."""
    return bool(stats.kendalltau(*np.array(truths).T, alternative="greater").pvalue < FALSE_FASTER)
