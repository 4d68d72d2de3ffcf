"""Cases from the generator's drawing, taken before the matcher has chosen which figures become cards."""

import functools
from itertools import islice

import numpy as np

from benchmarks.matcher.cases import Case, Pose, degrade
from benchmarks.matcher.growth import WHOLE_DECK
from benchmarks.matcher.works import GENERATED, GENERATED_BOARD, Deck
from boards.generator import THEMES, draw_board
from vision.loading import flatten


@functools.cache
def generated_deck(seed: int) -> Deck:
    """Every other card is a transparent cut-out; the rest are on white and degraded, as if photographed."""
    theme = list(THEMES)[seed % len(THEMES)]
    drawn, rng = draw_board(seed, theme), np.random.default_rng(seed)
    cases = []
    for number, figure in enumerate(islice(drawn.candidates, WHOLE_DECK)):
        card = degrade(flatten(figure.picture), rng) if number % 2 else figure.picture
        truth = figure.truth
        cases.append(Case(card, (Pose(truth.x, truth.y, truth.angle, truth.scale),)))
    return Deck(GENERATED, f"{GENERATED_BOARD} {theme} {seed}", drawn.pixels, cases)
