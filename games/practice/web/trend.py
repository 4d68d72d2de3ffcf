"""Estimates how a player's search time has changed, and where on a board they are slow (docs/training.md)."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist, fmean, median

import numpy as np
from scipy import sparse

from boards.grid import Grid
from games.practice.web.regression import Fit, Vector, fit
from games.practice.web.searches import FirstSearch
from webapp.players.history import Verdict

# The chance of each claim about a player who never changes. Together they come to less than 1 in 20.
FALSE_FASTER, FALSE_SLOWER, FALSE_SIDE, FALSE_ZONE = 0.035, 0.003, 0.001, 0.005
FEWEST_ROUNDS, FEWEST_FINDS, FEWEST_IN_A_ZONE = 3, 30, 5
LEAST_CHANGE, LEAST_SLOWNESS = math.log(1.05), math.log(1.2)  # Less is not worth telling, however certain.

# Prior standard deviations, in log time. Generated boards of one density are alike; any other may not be.
FREE, COLOUR, DIFFICULTY, MODE, KIND_OF_BOARD, WIGGLE = 2.0, 0.7, 2.0, 0.2, 1.0, 0.1
FORM = {0.02: 0.65, 0.06: 0.25, 0.15: 0.08, 0.35: 0.02}
"""How much times may vary by chance between rounds and between days, and how likely each amount is."""
BOARD = 0.025
WAVES, POINTS = 6, 25
SIDES = (("left", "right"), ("top", "bottom"))

_quantile = NormalDist().inv_cdf


@dataclass(frozen=True)
class Range:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Point:
    """The typical time in ms, as it was at one search."""

    number: int
    day: str
    ms: Range


@dataclass(frozen=True)
class Trend:
    verdict: Verdict = "early"
    typical_ms: int | None = None
    ratio: Range | None = None
    """The time of the latest third of the searches, divided by that of the first third."""
    curve: Sequence[Point] = ()
    slow_sides: dict[str, float] = field(default_factory=dict)
    """How many times as long a search takes on each slow side as on the opposite one."""
    slow_zones: Sequence[int] = ()
    grid: Grid | None = None
    """The grid of most of the searches, which the slow zones belong to."""


def trend_of(searches: Sequence[FirstSearch]) -> Trend:
    finds, rounds = sum(each.found for each in searches), len({each.game for each in searches})
    if rounds < FEWEST_ROUNDS or finds < FEWEST_FINDS:
        return Trend(typical_ms=typical_ms([(each.ms, each.found) for each in searches]))
    model, third = _Model(searches), len(searches) // 3
    first, latest = slice(third), slice(-third, None)
    ratio = model.ratio("waves", model.waves[latest].mean(axis=0) - model.waves[first].mean(axis=0))
    shown = np.linspace(0, len(searches) - 1, POINTS).round().astype(int)
    grid = (
        max(grids, key=grids.__getitem__) if (grids := Counter(s.grid for s in searches if s.grid)) else None
    )
    return Trend(
        _verdict(ratio),
        round(model.time(model.waves[latest], latest).value),
        ratio,
        [
            Point(
                searches[i].number,
                searches[i].day,
                model.time(_waves(np.array([i / (len(searches) - 1)])), latest),
            )
            for i in shown
        ],
        _slow_sides(model),
        _slow_zones(searches, model.fit, grid) if grid else (),
        grid,
    )


def typical_ms(times: Sequence[tuple[int, bool]]) -> int | None:
    """Return the median of search times, each with whether it ended in a find, or None if none did."""
    if not any(found for _, found in times):
        return None
    ms, ended = np.array(times).T
    usual, level = np.median(ms), sparse.csr_array(np.ones((len(ms), 1)))
    return round(float(usual * np.exp(fit(level, ms / usual, ended > 0, [(1, np.array([FREE]))]).mean[0])))


class _Model:
    """A search's log time as a sum of effects. The player's own curve is a few cosine waves."""

    def __init__(self, searches: Sequence[FirstSearch]) -> None:
        count, pitches = len(searches), np.arange(1, WAVES + 1)
        rounds = _indicators([each.game for each in searches])
        middles = rounds @ ((np.arange(count) + 0.5) @ rounds / rounds.sum(axis=0))
        self.waves = _waves(middles / count)
        self._usual_ms = median(each.ms for each in searches)
        rare = count / 300  # Rarer levels are as good as noise, and would only slow the fit.
        effects: dict[str, tuple[Vector, float | Vector | None]] = {
            "level": (np.ones((count, 1)), FREE),
            "waves": (self.waves, np.where(pitches == 1, FREE, WIGGLE / pitches)),
            "sides": (np.array([_sides(each) for each in searches]), FREE),
            "colour": (_indicators([each.colour for each in searches]), COLOUR),
            "difficulty": (_difficulties(searches)[:, None], DIFFICULTY),
            "mode": (_indicators([each.mode for each in searches]), MODE),
            "kind": (_indicators([each.density or each.board for each in searches]), KIND_OF_BOARD),
            "board": (_indicators([each.board for each in searches], rare), BOARD),
            "round": (rounds[:, rounds.sum(axis=0) >= rare], None),
            "day": (_indicators([each.day for each in searches], rare), None),
        }
        self._names = np.repeat(list(effects), [columns.shape[1] for columns, _ in effects.values()])
        self._design = np.hstack([columns for columns, _ in effects.values()])

        def spreads(form: float) -> Vector:
            return np.hstack([np.full(x.shape[1], form if sd is None else sd) for x, sd in effects.values()])

        self.fit: Fit = fit(
            sparse.csr_array(self._design),
            np.array([each.ms / self._usual_ms for each in searches]),
            np.array([each.found for each in searches], bool),
            [(probability, spreads(form)) for form, probability in FORM.items()],
        )

    def time(self, waves: Vector, searches: slice) -> Range:
        """Return the median time for cards like these searches', at this part of the player's curve."""
        weights = self._design[searches].mean(axis=0)
        weights[self._names == "waves"] = waves.mean(axis=0)
        for form in ("round", "day"):
            weights[self._names == form] = self._design[:, self._names == form].mean(axis=0)
        return self._range(weights, 0.025, 0.025, self._usual_ms)

    def ratio(
        self, effect: str, weights: Vector, low: float = FALSE_SLOWER, high: float = FALSE_FASTER
    ) -> Range:
        """Return an effect's factor on times. `low` and `high` are the chances beyond its range."""
        everything = np.zeros(len(self._names))
        everything[self._names == effect] = weights
        return self._range(everything, low, high)

    def _range(self, weights: Vector, low: float, high: float, unit: float = 1) -> Range:
        mean, sd = weights @ self.fit.mean, math.sqrt(weights @ self.fit.covariance @ weights)
        return Range(*(unit * math.exp(mean + sd * _quantile(share)) for share in (0.5, low, 1 - high)))


def _waves(shares: Vector) -> Vector:
    """Return the waves' heights at these shares of the history."""
    return np.cos(np.pi * np.outer(shares, np.arange(1, WAVES + 1)))


def _indicators(levels: Sequence[Hashable], fewest: float = 0) -> Vector:
    """Return a column for each level that occurs often enough."""
    columns = {level: i for i, level in enumerate(each for each, n in Counter(levels).items() if n >= fewest)}
    return np.equal.outer([columns.get(level, -1) for level in levels], range(len(columns))).astype(float)


def _difficulties(searches: Sequence[FirstSearch]) -> Vector:
    """Return how much harder each card measures than is usual for its colour, or 0 if that is unknown."""
    by_colour = defaultdict(list)
    for each in searches:
        if each.difficulty is not None:
            by_colour[each.colour].append(each.difficulty)
    usual = {colour: fmean(values) for colour, values in by_colour.items()}
    return np.array([0.0 if s.difficulty is None else s.difficulty - usual[s.colour] for s in searches])


def _sides(search: FirstSearch) -> tuple[float, float]:
    """Return 1/2 for the left or top, -1/2 for the right or bottom, and 0 for the middle or if unknown."""
    grid = search.grid
    if grid is None or search.zone not in grid.numbers:
        return 0, 0
    row, column = divmod(grid.numbers.index(search.zone), grid.columns)
    return np.sign(grid.columns - 1 - 2 * column) / 2, np.sign(grid.rows - 1 - 2 * row) / 2


def _verdict(ratio: Range) -> Verdict:
    if ratio.low <= 1 <= ratio.high or abs(math.log(ratio.value)) < LEAST_CHANGE:
        return "unclear"
    return "faster" if ratio.value < 1 else "slower"


def _slow_sides(model: _Model) -> dict[str, float]:
    slow, chance = {}, FALSE_SIDE / 4
    for axis, opposites in zip(np.eye(2), SIDES, strict=True):
        for side, sign in zip(opposites, (1, -1), strict=True):
            ratio = model.ratio("sides", sign * axis, chance, chance)
            if ratio.low > 1 and math.log(ratio.value) >= LEAST_SLOWNESS:
                slow[side] = ratio.value
    return slow


def _slow_zones(searches: Sequence[FirstSearch], fitted: Fit, grid: Grid) -> list[int]:
    """Return the zones that are slower than their side explains, by Bonferroni-corrected score tests."""
    zones = np.array([each.zone if each.grid == grid else -1 for each in searches])
    scores, limit, slow = fitted.scores, _quantile(1 - FALSE_ZONE / len(grid.numbers)), []
    for zone in sorted(set(zones.tolist()) - {-1}):
        here, elsewhere = scores[zones == zone], scores[zones != zone]
        if min(len(here), len(elsewhere)) >= FEWEST_IN_A_ZONE:
            noise = scores.std() * math.sqrt(1 / len(here) + 1 / len(elsewhere))
            excess = fitted.residuals[zones == zone].mean() - fitted.residuals[zones != zone].mean()
            if here.mean() - elsewhere.mean() > limit * noise and excess >= LEAST_SLOWNESS:
                slow.append(zone)
    return slow
