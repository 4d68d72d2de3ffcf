"""The `trainer` suite: whether progress is told truly, practice adapts, and the daily board is the same."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks import report
from benchmarks.practice import claims, daily, players
from benchmarks.suites import Options
from common.errors import InputError
from games.app import create_app
from games.practice.rules.rating import POINTS_PER_DOUBLING, TARGET
from games.practice.web.modes import OFFERS
from webapp.services import services

SPRINTS, SHOWN_SPRINTS = 30, (0, 1, 3, 10, 30)
FEWEST_PLAYERS = 3


def run(options: Options) -> report.Report:
    """`--count` is the number of players of each kind, or of daily boards. The quick form makes no board."""
    parts, count = options.parts(("progress", "ratings", "daily")), options.cases(quick=30, full=150)
    if "ratings" in parts and count < FEWEST_PLAYERS:
        raise InputError(f"--count: the simulation needs at least {FEWEST_PLAYERS} players")
    figures: dict[str, Any] = {}
    tables = []
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(services(create_app(Path(folder)))) as shared,
    ):
        if "progress" in parts:
            figures["progress"] = {
                name: {
                    shape: claims.measure(shared, kind, shape, count, options.seed) for shape in claims.SHAPES
                }
                for name, kind in claims.KINDS.items()
            }
            tables.append(_progress_table(figures["progress"], count))
        if "ratings" in parts:
            figures["ratings"] = players.simulate(shared.db, count, SPRINTS, options.seed)
            tables += _rating_tables(figures["ratings"])
    if "daily" in (parts if options.full else options.only):
        figures["daily"] = daily.compare(options.cases(quick=2, full=7), options.seed)
        tables.append(_daily_table(figures["daily"]))
    return report.Report("The trainer", figures, tables, note="Every player here is simulated.")


def _progress_table(figures: dict[str, Any], count: int) -> report.Table:
    def cell(shares: dict[str, Any]) -> str:
        return f"{shares['told']:.1%}" + ("" if shares["ideal"] is None else f" ({shares['ideal']:.1%})")

    return report.Table(
        f"What players are told after {claims.SPRINTS} sprints",
        ["A player who", "Is told", *(shape.capitalize() for shape in claims.SHAPES)],
        [[name, claims.KINDS[name].claim, *map(cell, each.values())] for name, each in figures.items()],
        f"{count} players in each cell. In brackets is a test that knows all but the player's luck.",
    )


def _daily_table(figures: dict[str, Any]) -> report.Table:
    days, same = figures["days"], figures["same"]
    rows = [[name, *(f"{count} of {days}" for count in each.values())] for name, each in same.items()]
    return report.Table("Daily boards that equal those of one thread", ["With", *same[rows[0][0]]], rows)


def _rating_tables(figures: dict[str, Any]) -> list[report.Table]:
    errors = [
        [
            str(sprints),
            f"{each['median_error']:.0f}",
            f"{each['worst_error']:.0f}",
            f"{each['bias']:+.0f}",
            f"{each['correlation']:.3f}" if each["correlation"] else "-",
        ]
        for sprints, each in figures["by_sprint"].items()
        if sprints in SHOWN_SPRINTS
    ]
    low, high = players.SKILL_RANGE
    adapting = [
        [
            "Cards from a player's weak zones",
            f"{players.WEAK_ZONES / players.ZONES:.1%} by chance",
            f"{figures['weak_zone_share']:.1%}",
        ],
        [
            "Median error of a card's rating",
            f"{figures['card_error_before']:.0f} by colour alone",
            f"{figures['card_error_after']:.0f}",
        ],
    ]
    return [
        report.Table(
            "A player's rating against their true skill",
            ["Sprints", "Median error", "Worst error", "Bias", "Correlation"],
            errors,
            f"{figures['players']} players from {low} to {high}. "
            f"{POINTS_PER_DOUBLING} points are twice the speed.",
        ),
        report.Table(
            f"Cards found without a hint, against a target of {TARGET:.0%}",
            ["Mode", "Slowest third", "Middle third", "Quickest third"],
            [
                [OFFERS[mode].title, *(f"{share:.1%}" for share in thirds.values())]
                for mode, thirds in figures["success"].items()
            ],
        ),
        report.Table(
            "Adapting",
            ["Measure", "Against", "Measured"],
            adapting,
            f"Cards are counted after a player's first {players.SETTLED_AFTER} sprints.",
        ),
    ]
