from dataclasses import replace

import pytest

from boards.pack import Place
from boards.referee.judge import judge
from tests.vision.camera import table
from vision.camera.watcher import Fingertip, Side


@pytest.mark.parametrize(
    ("x", "direction", "sure", "verdict"),
    [
        (420, (1, 0), True, "right"),
        (420, (1, 0), False, "right"),
        (390, (0, 1), True, "right"),  # the finger's own width touches it
        (381, (1, 0), True, "right"),  # stops short, pointing at it
        (381, (-1, 0), True, "unsure"),  # as near, but pointing away
        (360, (1, 0), True, "wrong"),
        (360, (1, 0), False, "unsure"),
    ],
)
def test_verdicts_round_a_card_that_begins_at_400(x, direction, sure, verdict):
    card = replace(table.pack().cards[0], places=(Place.from_box(400, 280, 440, 320),))
    pack = replace(table.pack(), cards=(card, *table.pack().cards[1:]))
    assert judge(pack, Fingertip((0, 0), (x, 300), direction, Side.LEFT, sure), [card.id]).verdict == verdict
