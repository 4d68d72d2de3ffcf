from dataclasses import replace

import numpy as np
import pytest

from benchmarks.importing.designs import DESIGNS, draw_face
from boards.card_face import draw_card_face
from boards.grid import Grid
from boards.importing.locating import OTHER_ZONE, RIVAL, Location
from boards.importing.zone_numbers import infer_grid, read_zone
from boards.pack import Place


@pytest.mark.parametrize(("zone", "turn"), [(6, 0), (9, 2), (17, 1), (40, 3), (128, 2)])
def test_the_number_is_read_any_way_up_and_in_another_typeface(zone, turn, app_pack):
    ours = draw_card_face(replace(app_pack.cards[0], zone=zone), 300)
    rng, design = np.random.default_rng(0), DESIGNS["white panel"]
    theirs = draw_face(design, app_pack.board.pixels, (300, 300), 80, "blue", zone, rng)[..., :3]
    assert [read_zone(np.rot90(face, turn)) for face in (ours, theirs)] == [zone, zone]


def test_a_plain_card_has_no_number():
    assert read_zone(np.full((400, 300, 3), 240, np.uint8)) is None


@pytest.mark.parametrize(
    "grid", [Grid(), Grid.parse("8x5", "snake"), Grid.parse("3x7", "columns"), Grid(3, 2, (4, 1, 6, 2, 5, 3))]
)
def test_the_grid_is_inferred_though_some_numbers_are_misread(grid):
    spots = np.random.default_rng(1).random((60, 2)).tolist()
    readings = [(x, y, grid.zone_of(x * 9000, y * 6000, 9000, 6000)) for x, y in spots]
    readings[:4] = [(x, y, 8) for x, y, _ in readings[:4]]
    assert infer_grid(readings, Grid()) == grid


def test_numbers_that_are_not_zones_give_no_grid():
    rng = np.random.default_rng(2)
    assert infer_grid([(*rng.random(2), int(rng.integers(1, 10))) for _ in range(30)], Grid()) is None


def test_the_printed_zone_chooses_between_look_alikes():
    left, right = Place.from_box(10, 10, 30, 30), Place.from_box(150, 10, 170, 30)
    found = Location(np.zeros((4, 4, 3), np.uint8), (left,), (RIVAL,), rivals=(right,))
    first, second, third = (found.in_zone(zone, Grid(3, 1), (300, 100)) for zone in (1, 2, 3))
    assert (first.places, first.remarks) == ((left,), ())
    assert second.places == (right,)
    assert (third.places, third.remarks) == ((left,), (RIVAL, OTHER_ZONE))
