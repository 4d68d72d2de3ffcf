import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards.grid import NUMBERINGS, Grid
from common.errors import InputError


@pytest.mark.parametrize("text", ["6x4", "6X4", " 6 x 4 ", "6×4"])
def test_columns_come_first(text):
    assert Grid.parse(text) == Grid(columns=6, rows=4)


@pytest.mark.parametrize(
    "text", ["0x4", "4x0", "-1x4", "101x1", "6", "6x", "6x4x2", "1.5x2", "", "a\nb", "9" * 5000]
)
def test_a_bad_grid_gets_one_line(text):
    with pytest.raises(InputError, match="grid") as refusal:
        Grid.parse(text)
    assert "\n" not in str(refusal.value) and len(str(refusal.value)) < 120


@pytest.mark.parametrize(
    ("numbering", "numbers"),
    [
        ("rows", (1, 2, 3, 4, 5, 6)),
        ("columns", (1, 3, 5, 2, 4, 6)),
        ("snake", (1, 2, 3, 6, 5, 4)),
        ("column-snake", (1, 4, 5, 2, 3, 6)),
        ("rows-from-bottom", (4, 5, 6, 1, 2, 3)),
        ("rows-from-right", (3, 2, 1, 6, 5, 4)),
        ("10, 20,30 0 7,8", (10, 20, 30, 0, 7, 8)),
    ],
)
def test_numberings(numbering, numbers):
    assert Grid.parse("3x2", numbering).numbers == numbers


@pytest.mark.parametrize("numbering", ["spiral", "", "1,2,3", "1,1,2,3,4,5", "1,2,3,4,5,-6"])
def test_a_bad_numbering_is_refused(numbering):
    with pytest.raises(InputError, match="number"):
        Grid.parse("3x2", numbering)


@pytest.mark.parametrize(
    ("x", "y", "zone"), [(0, 0, 1), (99, 99, 1), (99.5, 0, 2), (0, 100, 7), (599, 399, 24), (-50, 900, 19)]
)
def test_zone_borders_lie_between_pixels(x, y, zone):
    assert Grid().zone_of(x, y, 600, 400) == zone


@given(st.integers(1, 9), st.integers(1, 9), st.integers(50, 4000), st.sampled_from(list(NUMBERINGS)))
def test_each_box_holds_its_own_zone(columns, rows, width, numbering):
    grid = Grid.parse(f"{columns}x{rows}", numbering)
    boxes = grid.boxes(width, 777)
    assert sorted(boxes) == list(range(1, columns * rows + 1))
    for zone, (left, top, right, bottom) in boxes.items():
        assert grid.zone_of((left + right) / 2, (top + bottom) / 2, width, 777) == zone
