"""Puzzle pages made from the small pack."""

from functools import cache

import numpy as np

from benchmarks.importing.pages import STYLES, Page, laid_out
from tests.vision.camera.table import pack
from vision.loading import flatten

NAMES = ("rooster", "grapes", "snail", "tangerine", "pineapple", "banana")


def scene_and_targets():
    cards = [card for card in pack().cards if card.name in NAMES]
    truth = {card.name: (card.places[0].x, card.places[0].y) for card in cards}
    return Page(pack().board.pixels, truth), {card.name: flatten(card.picture.pixels) for card in cards}


@cache
def page_with_key(style="below, with captions", *, hidden=True):
    """Unless the targets are `hidden` in the scene, they are painted out of it."""
    scene, targets = scene_and_targets()
    if not hidden:
        pixels = scene.pixels.copy()
        for x, y in np.array(list(scene.truth.values()), int):
            place = pixels[max(y - 60, 0) : y + 60, max(x - 60, 0) : x + 60]
            place[:] = np.median(place, axis=(0, 1))
        scene = Page(pixels, scene.truth)
    return laid_out(scene, targets, STYLES[style], np.random.default_rng(0))
