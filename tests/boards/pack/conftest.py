import numpy as np
import pytest

from boards.grid import Grid
from boards.pack import Card, Pack, Picture, Place, write_pack


@pytest.fixture
def tiny():
    """Two cards, of which the second is on the board twice."""
    board, first, second = (
        Picture.from_pixels(np.random.default_rng(side).integers(0, 256, (side, side, 3), np.uint8))
        for side in (100, 10, 12)
    )
    copies = (Place.from_box(24, 10, 34, 20), Place.from_box(70, 70, 80, 80))
    cards = (
        Card(1, first, "green", 1, (Place.from_box(10, 10, 20, 20),), difficulty=0.0, name="café <b>"),
        Card(2, second, "yellow", 1, copies, yellow_kind="-1/30"),
    )
    return Pack("Tiny", board, Grid.parse("2x2", "snake"), cards, ("Nobody",), {"notes.json": b"{}"})


@pytest.fixture
def folder(tiny, tmp_path):
    write_pack(tiny, tmp_path / "tiny")
    return tmp_path / "tiny"
