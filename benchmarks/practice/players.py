"""Simulated players, whose true skill is known, practise by the real rules into the real tables.

They are not the ratings' own model: their times are log-normal, each with a spread of their own, the cards
are harder or easier than their colour says, and each player has zones where they are twice as slow.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from statistics import correlation, fmean, median
from typing import Any

import numpy as np

from boards.grid import Grid
from boards.pack import Card, Picture
from games import start
from games.practice.rules import rating
from games.practice.rules.state import Attempt
from games.practice.web import attempts
from games.practice.web.game import options_for
from games.zoom_in.rules.cards import standard_deck
from rules import Action, Session
from webapp.players import profiles
from webapp.storage import Database

BOARD = "simulated"
SKILL_RANGE, SPREAD_RANGE, CARD_NOISE = (700, 1600), (0.5, 0.9), 120
ZONES, WEAK_ZONES, WEAK_FACTOR = 24, 3, 2.0
SETTLED_AFTER = 5  # sprints
OTHER_MODES = ("survival", "zones", "learn", "untimed")
LESSON = 6


@dataclass
class Player:
    profile: int
    skill: float
    spread: float
    weak: set[int]
    played: dict[str, list[tuple[bool, bool]]] = field(default_factory=lambda: defaultdict(list))
    """By mode, for each card since the ratings settled: found without a hint, and from a weak zone."""

    def search_ms(self, difficulty: float, zone: int, rng: random.Random) -> int:
        """`skill` is the player's speed over the whole board, so the other zones make up for the weak."""
        usual = rating.EVEN_MS * 2 ** ((difficulty - self.skill) / rating.POINTS_PER_DOUBLING)
        usual /= WEAK_FACTOR ** (WEAK_ZONES / ZONES)
        return round(
            rng.lognormvariate(math.log(usual * (WEAK_FACTOR if zone in self.weak else 1)), self.spread)
        )


def plain_cards() -> list[Card]:
    """The standard deck, with no pictures to speak of."""
    picture = Picture.from_pixels(np.zeros((1, 1, 3), np.uint8))
    return [Card(card["id"], picture, card["colour"], card["zone"], ()) for card in standard_deck()]


def simulate(db: Database, count: int, sprints: int, seed: int) -> dict[str, Any]:
    rng, cards = random.Random(seed), plain_cards()
    truth = {card.id: rng.gauss(rating.COLOUR_RATINGS[card.colour], CARD_NOISE) for card in cards}
    players = [
        Player(
            profiles.create(db, BOARD, f"Player {number}").id,
            skill,
            rng.uniform(*SPREAD_RANGE),
            set(rng.sample(range(1, ZONES + 1), WEAK_ZONES)),
        )
        for number, skill in enumerate(np.linspace(*SKILL_RANGE, count).tolist())
    ]
    by_sprint = {0: _player_errors(db, players)}
    for sprint in range(1, sprints + 1):
        for player in players:
            played = _play(db, player, "sprint", cards, truth, rng)
            player.played["sprint"] += played if sprint > SETTLED_AFTER else []
        by_sprint[sprint] = _player_errors(db, players)
    rated, third = attempts.card_ratings(db, BOARD), count // 3
    for mode, player, _ in product(OTHER_MODES, players, range(sprints // 5)):
        deck = rng.sample(cards, LESSON) if mode == "learn" else cards
        player.played[mode] += _play(db, player, mode, deck, truth, rng)
    thirds = {"slowest": players[:third], "middle": players[third:-third], "quickest": players[-third:]}
    return {
        "players": count,
        "by_sprint": by_sprint,
        "success": {
            mode: {
                name: fmean(found for each in group for found, _ in each.played[mode])
                for name, group in thirds.items()
            }
            for mode in ("sprint", *OTHER_MODES)
        },
        "weak_zone_share": fmean(weak for player in players for _, weak in player.played["sprint"]),
        "card_error_before": median(
            abs(rating.COLOUR_RATINGS[card.colour] - truth[card.id]) for card in cards
        ),
        "card_error_after": median(
            abs(rated.get(card.id, rating.COLOUR_RATINGS[card.colour]) - truth[card.id]) for card in cards
        ),
    }


def _play(
    db: Database,
    player: Player,
    mode: str,
    cards: Sequence[Card],
    truth: dict[int, float],
    rng: random.Random,
) -> list[tuple[bool, bool]]:
    def search_ms(card: Card, known: bool) -> int:
        return player.search_ms(truth[card.id], card.zone, rng)

    done = play(db, player.profile, mode, BOARD, cards, search_ms, rng)
    return [(each.unaided, each.card.zone in player.weak) for each in done if each.end != "round-over"]


def play(
    db: Database,
    profile: int,
    mode: str,
    board: str,
    cards: Sequence[Card],
    search_ms: Callable[[Card, bool], int],
    rng: random.Random,
) -> Sequence[Attempt]:
    """Play a round and record it. `search_ms` gives the time for a card, given whether it is known."""
    options = {"players": 1, **options_for(db, mode, profile, board, Grid(), cards)}
    session: Session[Any] = start("practice", options, rng.getrandbits(50)).apply(Action("turn", 0))[0]
    by_id = {card.id: card for card in cards}
    while not session.outcome:
        if search := session.state.search:
            at = search.began + search_ms(by_id[search.card.id], search.card.known)
            while (deadline := session.next_deadline()) and deadline <= at and session.state.search:
                session, _ = session.tick(deadline)
            if session.state.search:
                session, _ = session.apply(Action("found", at, 0, {"card": search.card.id}))
        else:
            session, _ = session.tick(session.next_deadline() or 0)
    done: Sequence[Attempt] = session.state.done
    with db.write() as sql:
        for each in done:
            where = profile, f"{session.seed:x}", 0, mode, board, by_id[each.card.id]
            facts = each.found, each.took_ms, each.limit_ms, 0, each.hints, each.card.handicap
            attempts.record(sql, attempts.Attempt(*where, *facts, cut_off=each.end == "round-over"))
    return done


def _player_errors(db: Database, players: Sequence[Player]) -> dict[str, float | None]:
    """They remember nothing, so both of their ratings measure one skill. The better founded one is taken."""
    ratings = [max(attempts.ratings_of(db, each.profile).values(), key=lambda r: r.count) for each in players]
    points, skills = [each.points for each in ratings], [each.skill for each in players]
    errors = [abs(rated - skill) for rated, skill in zip(points, skills, strict=True)]
    return {
        "median_error": median(errors),
        "bias": fmean(points) - fmean(skills),
        "worst_error": max(errors),
        "correlation": correlation(points, skills) if len(set(points)) > 1 else None,
    }
