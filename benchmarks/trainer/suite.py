"""The `trainer` suite: whether ratings find a player's skill, and how quick a long history is to show."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from flask import Flask

from benchmarks import report
from benchmarks.rooms.server import stock_library
from benchmarks.suites import Options
from benchmarks.trainer import daily, players
from benchmarks.trainer.history import invent_history
from common.errors import InputError
from games.app import create_app
from games.training.rules.rating import POINTS_PER_DOUBLING, TARGET
from games.training.web.modes import OFFERS
from webapp.services import services

ATTEMPTS, DAYS, REPEATS = 100_000, 730, 5
SPRINTS, SHOWN_SPRINTS = 30, (0, 1, 3, 10, 30)
FEWEST_PLAYERS = 3


def run(options: Options) -> report.Report:
    """`--count` is the number of simulated players, or of daily boards. The quick form makes none."""
    parts, count = options.parts(("ratings", "progress", "daily")), options.cases(quick=30, full=150)
    if "ratings" in parts and count < FEWEST_PLAYERS:
        raise InputError(f"--count: the simulation needs at least {FEWEST_PLAYERS} players")
    figures: dict[str, Any] = {}
    tables = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        stock_library(Path(folder))
        app = create_app(Path(folder))
        try:
            if "ratings" in parts:
                figures["ratings"] = players.simulate(services(app).db, count, SPRINTS, options.seed)
                tables += _rating_tables(figures["ratings"])
            if "progress" in parts:
                figures["progress"] = time_requests(app, ATTEMPTS, options.seed)
                tables.append(_request_table(figures["progress"]))
        finally:
            services(app).close()
    if "daily" in (parts if options.full else options.only):
        figures["daily"] = daily.compare(options.cases(quick=2, full=7), options.seed)
        tables.append(_daily_table(figures["daily"]))
    return report.Report("The trainer", figures, tables, note="Every player here is simulated.")


def time_requests(app: Flask, attempts: int, seed: int) -> dict[str, dict[str, float]]:
    shared, client = services(app), app.test_client()
    profile, board = (
        client.post("/api/profiles", json={"name": "Veteran"}).get_json()["current"],
        shared.library.default(),
    )
    invent_history(shared.db, profile, board, shared.library.get(board).cards, attempts, DAYS, seed)
    url = f"/api/profiles/{profile}"
    requests: dict[str, Callable[[], Any]] = {
        "The progress page's figures": lambda: client.get(f"{url}/progress"),
        "Its heat map": lambda: client.get(f"{url}/boards/{board}"),
        "Starting a sprint": lambda: client.post("/api/practice", json={"mode": "sprint", "pack": board}),
        "The attempts as CSV": lambda: client.get(f"{url}/attempts.csv"),
    }
    return {name: _time(send) for name, send in requests.items()}


def _time(send: Callable[[], Any]) -> dict[str, float]:
    walls, cpus = [], []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        response = send()
        response.make_sequence()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
        if response.status_code != 200:
            raise RuntimeError(f"{response.request.path} answered {response.status}")
    return {"seconds": median(walls), "cpu_seconds": median(cpus), "bytes": len(response.data)}


def _daily_table(figures: dict[str, Any]) -> report.Table:
    days, same = figures["days"], figures["same"]
    rows = [[name, *(f"{count} of {days}" for count in each.values())] for name, each in same.items()]
    return report.Table("Daily boards that equal those of one thread", ["With", *same[rows[0][0]]], rows)


def _request_table(timings: dict[str, dict[str, float]]) -> report.Table:
    rows = [
        [
            name,
            report.duration(each["seconds"]),
            report.duration(each["cpu_seconds"]),
            f"{each['bytes'] / 1000:,.0f} kB",
        ]
        for name, each in timings.items()
    ]
    note = f"One profile, one board, {DAYS} days. The median of {REPEATS} requests, with no network."
    return report.Table(f"With {ATTEMPTS:,} attempts", ["Request", "Time", "CPU", "Size"], rows, note)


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
