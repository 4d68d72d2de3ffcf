"""The `rooms` suite: how quickly an action reaches every screen of a busy server, and whether any is lost."""

import asyncio
import itertools
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import report
from benchmarks.rooms.classroom import PUPILS, SPREAD_SECONDS, Classroom
from benchmarks.rooms.devices import Device
from benchmarks.rooms.server import Server, running_server, stock_library
from benchmarks.rooms.table import DEVICES, Table
from benchmarks.suites import Options, progress_bar
from common.errors import InputError
from webapp.rooms.limits import MAX_STREAMS

ROOMS = 50
MODES = {"standard": "Taking turns", "speed-race": "Speed Race"}
MEAN_PAUSE = 1.0
SETTLE_SECONDS = 4.0
TARGET_MS, TARGET_MB = 100, 500


def run(options: Options) -> report.Report:
    """`--count` is the number of rooms."""
    rooms = options.cases(quick=ROOMS, full=ROOMS)
    if rooms * DEVICES > MAX_STREAMS:
        raise InputError(f"--count: one server takes at most {MAX_STREAMS // DEVICES} rooms of {DEVICES}")
    figures = measure(rooms, actions=90 if options.full else 20, seed=options.seed)
    return _report(figures | {"everyone_finds": measure_class(20 if options.full else 5, options.seed)})


def measure_class(
    cards: int, seed: int, spread: float = SPREAD_SECONDS, settle: float = SETTLE_SECONDS
) -> dict[str, Any]:
    """Time the verdicts of one room of Everyone finds, on a server of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pack = stock_library(Path(folder))
        with running_server(Path(folder)) as server:
            room = Classroom(server.port, pack, seed)
            recorded = asyncio.run(room.play(cards, spread, settle))
    return {"verdict_ms": _percentiles(room.delays), "searches": cards * PUPILS, "recorded": recorded}


def measure(
    rooms: int, actions: int, seed: int, pause: float = MEAN_PAUSE, settle: float = SETTLE_SECONDS
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, asyncio.Runner() as runner:
        home = Path(folder)
        pack = stock_library(home)
        with running_server(home) as server:
            modes = zip(range(rooms), itertools.cycle(MODES))
            tables = [Table(server.port, pack, mode, seed * 1000 + number) for number, mode in modes]
            figures = runner.run(_load(server, tables, actions, pause, settle))
        with running_server(home) as server:
            intact = sum(runner.run(table.is_intact(server.port)) for table in tables)
    delays = {
        mode: [delay for table in tables if table.mode == mode for delay in table.delays] for mode in MODES
    }
    return figures | {
        "rooms": rooms,
        "devices": rooms * DEVICES,
        "to_every_screen_ms": _percentiles([*itertools.chain(*delays.values())]),
        "by_mode_ms": {mode: _percentiles(values) for mode, values in delays.items() if values},
        "screens_that_differ": sum(table.screens_that_differ() for table in tables),
        "rooms_intact_after_kill": intact,
    }


async def _load(
    server: Server, tables: list[Table], actions: int, pause: float, settle: float
) -> dict[str, Any]:
    visitor = Device(server.port)
    page_times, memory = [], []
    async with asyncio.TaskGroup() as tasks:
        listeners = []
        for table in tables:
            await table.sit_down()
            listeners += [tasks.create_task(device.listen(table.url)) for device in table.devices]
        await asyncio.sleep(settle)  # The server measures each connection first, as it does in a lobby.
        games = [tasks.create_task(table.play(actions, pause)) for table in tables]
        with progress_bar("actions", len(tables) * actions) as bar:
            while not all(game.done() for game in games):
                asked = time.perf_counter()
                await visitor.request("/")
                page_times.append(time.perf_counter() - asked)
                memory.append(server.memory)
                bar.update(sum(len(table.delays) for table in tables) - bar.n)
                await asyncio.sleep(pause / 4)
        for listener in listeners:
            listener.cancel()
    for device in (visitor, *(device for table in tables for device in table.devices)):
        device.hang_up()
    return {"home_page_ms": _percentiles(page_times), "memory_mb": round(max(memory) / 1e6)}


def _percentiles(seconds: list[float]) -> dict[str, float]:
    median, high, worst = (round(1000 * float(value), 1) for value in np.percentile(seconds, [50, 95, 100]))
    return {"count": len(seconds), "median": median, "p95": high, "worst": worst}


def _report(figures: dict[str, Any]) -> report.Report:
    everyone = figures["everyone_finds"]
    timings = {
        "Action to every screen": figures["to_every_screen_ms"],
        **{f"... {MODES[mode]}": values for mode, values in figures["by_mode_ms"].items()},
        "Home page, meanwhile": figures["home_page_ms"],
        f"Tap to verdict, {PUPILS} devices in Everyone finds": everyone["verdict_ms"],
    }
    rows = [
        [name, str(values["count"]), *(f"{values[key]:.0f} ms" for key in ("median", "p95", "worst"))]
        for name, values in timings.items()
    ]
    p95, memory, rooms = figures["to_every_screen_ms"]["p95"], figures["memory_mb"], figures["rooms"]
    differ, intact = figures["screens_that_differ"], figures["rooms_intact_after_kill"]
    verdict, searches, recorded = everyone["verdict_ms"]["p95"], everyone["searches"], everyone["recorded"]
    targets = [
        (
            "Action to every screen, 95th percentile",
            f"under {TARGET_MS} ms",
            f"{p95:.0f} ms",
            p95 < TARGET_MS,
        ),
        ("The server's memory", f"under {TARGET_MB} MB", f"{memory} MB", memory < TARGET_MB),
        ("Screens that missed an event", "0", str(differ), differ == 0),
        ("Rooms intact and paused after a kill", str(rooms), str(intact), intact == rooms),
        (
            f"Tap to verdict with {PUPILS} devices, 95th percentile",
            f"under {TARGET_MS} ms",
            f"{verdict:.0f} ms",
            verdict < TARGET_MS,
        ),
        ("Their searches that reached a history", str(searches), str(recorded), recorded == searches),
    ]
    return report.Report(
        f"{rooms} rooms of {DEVICES} devices",
        figures,
        [
            report.Table("Times", ["", "Count", "Median", "95th", "Worst"], rows),
            report.targets_table(targets),
        ],
        note=(
            "`zoomin serve` runs in its own process, on loopback, and the simulated devices share its "
            f"computer. Each room acts once every {MEAN_PAUSE:g} s on average. A time runs from sending an "
            "action until the last of the room's screens has its events, and includes the wait that makes "
            f"races fair. Everyone finds is then played alone, and all its devices tap within "
            f"{SPREAD_SECONDS:g} s of each card."
        ),
    )
