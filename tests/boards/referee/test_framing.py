from dataclasses import replace

import pytest

from boards.pack import Place
from boards.referee.framing import Framing
from tests.vision.camera import table
from tests.vision.camera.pinhole import FRAME, looking_from
from vision.camera.watcher import Advice, Observation


def framing(*boxes):
    places = tuple(Place.from_box(x, y, x + side, y + side) for x, y, side in boxes)
    return Framing(replace(table.pack(), cards=(replace(table.pack().cards[0], places=places),)))


@pytest.mark.parametrize(
    ("boxes", "elevation", "distance", "advice"),
    [
        ([(440, 20, 12)], 25, 1300, Advice.SMALL_CARDS),
        ([(440, 20, 12)], 45, 1300, None),
        ([(440, 20, 12)], 25, 750, None),
        ([(440, 20, 60)], 25, 1300, None),
        ([(440, 570, 12)], 25, 1300, None),
        ([(440, 570, 12), (440, 20, 12)], 25, 1300, Advice.SMALL_CARDS),
        ([(440, 580, 12)], 90, 850, Advice.CUT_OFF),
    ],
    ids=["far and low", "higher", "closer", "a larger card", "a nearer card", "a far copy", "out of sight"],
)
def test_the_view_must_suit_every_card(boxes, elevation, distance, advice):
    assert framing(*boxes).advice(Observation(looking_from(elevation, distance)[0]), FRAME) == advice


def test_other_advice_comes_first():
    seen = Observation(looking_from(25, 3000)[0], advice=Advice.TOO_DARK)
    assert framing((440, 20, 12)).advice(seen, FRAME) == Advice.TOO_DARK


def test_any_view_suits_a_board_with_no_cards():
    assert Framing(replace(table.pack(), cards=())).advice(Observation(looking_from(25)[0]), FRAME) is None
