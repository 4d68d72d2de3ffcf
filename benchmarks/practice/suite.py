"""The `trainer` suite: whether ratings find a player's skill, and the daily board is the same everywhere."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks import report
from benchmarks.practice import daily, players
from benchmarks.suites import Options
from common.errors import InputError
from games.app import create_app
from games.practice.rules.rating import POINTS_PER_DOUBLING, TARGET
from games.practice.web.modes import OFFERS
from webapp.services import services

SPRINTS, SHOWN_SPRINTS = 30, (0, 1, 3, 10, 30)
FEWEST_PLAYERS = 3


def run(options: Options) -> report.Report:
    """`--count` is the number of simulated players, or of daily boards. The quick form makes none."""
    parts, count = options.parts(("ratings", "daily")), options.cases(quick=30, full=150)
    if "ratings" in parts and count < FEWEST_PLAYERS:
        raise InputError(f"--count: the simulation needs at least {FEWEST_PLAYERS} players")
    figures: dict[str, Any] = {}
    tables = []
    if "ratings" in parts:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            closing(services(create_app(Path(folder)))) as shared,
        ):
            figures["ratings"] = players.simulate(shared.db, count, SPRINTS, options.seed)
        tables += _rating_tables(figures["ratings"])
    if "daily" in (parts if options.full else options.only):
        figures["daily"] = daily.compare(options.cases(quick=2, full=7), options.seed)
        tables.append(_daily_table(figures["daily"]))
    return report.Report("The trainer", figures, tables, note="Every player here is simulated.")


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
