"""A real `zoomin serve` is killed, starved of disk and put to sleep while people use it."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import IO, Any

import psutil

from benchmarks.faults.client import GONE, PATIENCE_SECONDS, Client, Refused
from benchmarks.faults.workers import Librarian, Player, Worker
from benchmarks.rooms.server import Server, running_server, starting_server
from boards.library import Library
from boards.pack import Pack
from webapp.clock import LONGEST_GAP

LONGEST_PLAY_SECONDS = 0.5
RARELY = 0.1  # how often a kill comes while the server starts, and how often during an import of photographs


class Household:
    """One data directory, and the people who use it through one server after another."""

    def __init__(self, home: Path, errors: IO[bytes], seed: int, pack: Pack) -> None:
        self.home, self.rng, self._errors = home, Random(seed), errors
        self.board = Library(home / "packs").add(pack)
        self.librarian = Librarian(pack, seed)
        players = [Player(self.board, pack, practising, seed) for practising in (False, True)]
        self.workers: list[Worker] = [*players, self.librarian]
        self.failures: list[str] = []
        self.start_seconds = 0.0

    @contextmanager
    def server(self) -> Iterator[Server]:
        """Started, and checked for what the last one acknowledged. Leaving the block kills it."""
        began = time.perf_counter()
        with running_server(self.home, self._errors) as server:
            self.start_seconds = time.perf_counter() - began
            for worker in self.workers:
                worker.client.port = server.port
            self.check()
            yield server

    def check(self) -> None:
        for worker in self.workers:
            try:
                self.failures += worker.losses()
            except Refused as refusal:
                self.failures.append(f"a check was refused: {refusal}")

    def kill_a_start(self) -> None:
        with starting_server(self.home, self._errors):
            time.sleep(self.rng.uniform(0.6, 1) * self.start_seconds)  # Before that it is only importing.

    @contextmanager
    def at_work(self, disk_fills: bool = False) -> Iterator[Counter[int]]:
        """Everybody works for the length of the block. Counts the refusals, by status."""
        stop, refusals = threading.Event(), Counter[int]()

        def keep_working(worker: Worker) -> None:
            with suppress(*GONE):
                while not stop.is_set():
                    try:
                        worker.work()
                    except Refused as refusal:
                        refusals[refusal.status] += 1
                        if not disk_fills or refusal.status == 500:
                            self.failures.append(f"a request was refused: {refusal}")

        with ThreadPoolExecutor(len(self.workers)) as pool:
            running = [pool.submit(keep_working, worker) for worker in self.workers]
            try:
                yield refusals
            finally:
                stop.set()
        for each in running:
            each.result()

    def wait_for(self, worker: Worker, steps: int) -> float:
        """The seconds until so many more of its steps have been acknowledged, or something has failed."""
        began, wanted = time.perf_counter(), worker.acknowledged + steps
        while worker.acknowledged < wanted and not self.failures:
            if time.perf_counter() - began > PATIENCE_SECONDS:
                self.failures.append("the server has stopped answering")
            time.sleep(0.02)
        return time.perf_counter() - began

    def figures(self, **more: object) -> dict[str, Any]:
        self._errors.seek(0)
        tracebacks = self._errors.read().decode(errors="replace").split("Traceback")[1:]
        set_aside = [f"the database was set aside in {each.name}" for each in self.home.glob("damaged-*")]
        return more | {
            "acknowledged": sum(worker.acknowledged for worker in self.workers),
            "failures": [*self.failures, *set_aside, *tracebacks],
        }


def kills(house: Household, count: int, after_each: Callable[[], object] = lambda: None) -> dict[str, Any]:
    moments: Counter[str] = Counter()
    import_seconds = None
    for _ in range(count):
        lot = house.rng.random() if moments else 1
        moment = "starting" if lot < RARELY else "photographs" if lot < 2 * RARELY else "play and packs"
        house.librarian.from_photographs = moment == "photographs"
        if moment == "starting":
            house.kill_a_start()
        else:
            with house.server() as server, house.at_work():
                if moment == "photographs" and import_seconds is None:
                    import_seconds = house.wait_for(house.librarian, steps=1)
                longest = import_seconds if moment == "photographs" else None
                time.sleep(house.rng.uniform(0, 1.2 * longest if longest else LONGEST_PLAY_SECONDS))
                server.process.kill()
        moments[moment] += 1
        after_each()
    with house.server():
        return house.figures(kills=count, moments=dict(moments))


def full_disk(house: Household, count: int) -> dict[str, Any] | None:
    """The system refuses to let any file grow, then relents. Only Linux can do so to another process."""
    if sys.platform != "linux":
        return None
    refused = 0
    with house.server() as server:
        (process,) = server.processes
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        for _ in range(count):
            with house.at_work(disk_fills=True) as refusals:
                time.sleep(house.rng.uniform(0, LONGEST_PLAY_SECONDS))
                process.rlimit(psutil.RLIMIT_FSIZE, (house.rng.randrange(4000), unlimited[1]))
                time.sleep(LONGEST_PLAY_SECONDS)
                process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
                time.sleep(0.1)
            refused += refusals.total()
    with house.server():
        return house.figures(times_full=count, refused=refused)


def sleep(house: Household) -> dict[str, Any]:
    """A stopped process sees what it would on a sleeping laptop: its clock has leapt."""
    with house.server() as server:
        client, settings = Client(server.port), {"seconds": round(LONGEST_GAP), "pack": house.board}
        code = client.post("/api/rooms", game="zoom-in", seats=["Ana"], settings=settings, start=True)["code"]
        client.post(f"/api/rooms/{code}/actions", kind="turn", seat=0)
        before, processes = client.get(f"/api/rooms/{code}")["view"], server.processes
        for process in processes:
            process.suspend()
        time.sleep(LONGEST_GAP + 2)
        for process in processes:
            process.resume()
        time.sleep(1.5)
        after = client.get(f"/api/rooms/{code}")["view"]
    if not after["paused"] or after["table"] != before["table"]:
        house.failures.append("the turn did not wait, paused")
    return house.figures(slept_seconds=LONGEST_GAP + 2, lost_ms=after["now"] - before["now"])
