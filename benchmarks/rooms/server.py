"""`zoomin serve` in a process of its own, so that it can be measured and killed."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from boards.grid import Grid
from boards.library import Library
from boards.pack import Card, Pack, Picture, Place
from vision.errors import InputError

COLUMNS, ROWS, CELL = 15, 8, 160


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[str]"
    port: int


def stock_library(home: Path) -> Pack:
    """A board of standard size with 120 cards. The server judges by places, so the pictures can be plain."""
    board = Picture.from_pixels(np.zeros((ROWS * CELL, COLUMNS * CELL, 3), np.uint8))
    picture, grid = Picture.from_pixels(np.zeros((64, 64, 3), np.uint8)), Grid()
    cards = []
    for number in range(COLUMNS * ROWS):
        left, top = number % COLUMNS * CELL, number // COLUMNS * CELL
        place = Place.from_box(left + 48, top + 48, left + 112, top + 112)
        zone = grid.zone_of(place.x, place.y, board.width, board.height)
        cards.append(Card(number + 1, picture, "green", zone, (place,)))
    pack = Pack("Load", board, grid, tuple(cards))
    Library(home / "packs").add(pack)
    return pack


@contextmanager
def running_server(home: Path) -> Iterator[Server]:
    """The server on a free loopback port. Leaving the block kills it, with no chance to tidy up."""
    command = [sys.executable, "-m", "zoomin", "serve", "--port", "0", "--no-browser"]
    environment = {**os.environ, "ZOOMIN_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline() if process.stdout else "")
            if address is None:
                raise InputError("the server under test did not start")
            yield Server(process, int(address[1]))
        finally:
            process.kill()
