import cv2
import numpy as np
import pytest

from benchmarks.importing.pages import Page, photographed
from benchmarks.importing.tables import TABLES
from boards.from_picture.margins import page_within_margin


def ruled_page():
    pixels = np.full((1000, 760, 3), 250, np.uint8)
    for y in (120, 500, 880):
        cv2.line(pixels, (40, y), (720, y), (0, 0, 0), 5)
    return pixels


@pytest.mark.parametrize("upright", [True, False])
@pytest.mark.parametrize("table", TABLES)
def test_a_curled_page_comes_out_flat_and_without_the_table(table, upright):
    rng = np.random.default_rng(list(TABLES).index(table))
    photo = photographed(Page(ruled_page(), {}), table, rng, width=1400).pixels
    view, curl = page_within_margin(photo if upright else np.ascontiguousarray(photo.swapaxes(0, 1)))
    flat = curl.flattened(view.pixels).min(axis=2)
    flat = cv2.resize(flat if upright else flat.T, (760, 1000))
    # Unflattened, this rule sags by 12 to 30 pixels.
    assert np.ptp(flat[60:200, 80:680].argmin(axis=0)) < 8
    assert np.percentile(flat[3:40, 8:-8], 1) > 0.6 * np.median(flat)


def test_a_scan_needs_no_cutting_out():
    assert page_within_margin(ruled_page()) is None
