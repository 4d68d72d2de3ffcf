"""`zoomin serve` in a process of its own, so that it can be measured and killed."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import psutil

from boards.grid import Grid
from boards.library import Library
from boards.pack import Card, Pack, Picture, Place
from common.errors import InputError

CELL = 160


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[str]"
    port: int

    @property
    def processes(self) -> list[psutil.Process]:
        """On Windows the process that we started is only a launcher."""
        started = psutil.Process(self.process.pid)
        return [started, *started.children()]

    @property
    def memory(self) -> int:
        return sum(each.memory_info().rss for each in self.processes)


def plain_pack(columns: int = 15, rows: int = 8) -> Pack:
    """By default a standard board with 120 cards. The server judges by places, so pictures can be plain."""
    board = Picture.from_pixels(np.zeros((rows * CELL, columns * CELL, 3), np.uint8))
    picture, grid = Picture.from_pixels(np.zeros((64, 64, 3), np.uint8)), Grid()
    cards = []
    for number in range(columns * rows):
        left, top = number % columns * CELL, number // columns * CELL
        place = Place.from_box(left + 48, top + 48, left + 112, top + 112)
        zone = grid.zone_of(place.x, place.y, board.width, board.height)
        cards.append(Card(number + 1, picture, "green", zone, (place,)))
    return Pack("Load", board, grid, tuple(cards))


def stock_library(home: Path) -> Pack:
    Library(home / "packs").add(pack := plain_pack())
    return pack


@contextmanager
def starting_server(home: Path, errors: IO[bytes] | None = None) -> Iterator["subprocess.Popen[str]"]:
    """Leaving the block kills it, with no chance to tidy up. `errors` takes its stderr."""
    command = [sys.executable, "-m", "zoomin", "serve", "--port", "0", "--no-browser"]
    environment = {**os.environ, "ZOOMIN_HOME": str(home)}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def running_server(home: Path, errors: IO[bytes] | None = None) -> Iterator[Server]:
    """The same, once it listens on a free loopback port."""
    with starting_server(home, errors) as process:
        address = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline() if process.stdout else "")
        if address is None:
            raise InputError("the server under test did not start")
        yield Server(process, int(address[1]))
