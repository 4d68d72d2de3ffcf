from dataclasses import replace

import pytest

from boards.pack import Place
from boards.referee.judge import judge
from tests.vision.camera import table
from vision.camera.watcher import Advice, Fingertip, Side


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


def pack_with(*box):
    return replace(table.pack(), cards=(replace(table.pack().cards[0], places=(Place.from_box(*box),)),))


LOW, OVERHEAD = (0, 50), (0, 0)


@pytest.mark.parametrize(
    ("seen", "parallax", "touches", "said"),
    [
        ((420, 250), LOW, True, "right"),  # the nail is above the paper even so
        ((420, 200), LOW, False, Advice.TOUCH),
        ((420, 130), LOW, False, Advice.TOUCH),
        ((460, 200), LOW, False, Advice.TOUCH),  # a little to one side
        ((420, 200), LOW, True, "wrong"),
        ((420, 60), LOW, False, "wrong"),  # it would have to be too high
        ((520, 200), LOW, False, "wrong"),
        ((420, 400), LOW, False, "wrong"),  # it would have to be under the table
        ((420, 200), OVERHEAD, False, "wrong"),
        ((460, 300), LOW, False, "unsure"),  # touching would not help this near miss
    ],
)
def test_a_finger_that_may_be_in_the_air_over_the_card_is_asked_to_touch(seen, parallax, touches, said):
    tip = Fingertip((0, 0), seen, (0, -1), Side.BOTTOM, True, 25, 25, touches, parallax)
    ruling = judge(pack_with(400, 280, 440, 320), tip)
    assert (ruling.advice or ruling.verdict) == said
    assert ruling.advice is None or ruling.verdict == "unsure"


def test_a_card_that_a_touching_finger_only_hides_from_a_low_camera_is_not_found():
    tip = Fingertip((0, 0), (420, 320), (1, 0), Side.LEFT, True, 60, 60, True, (0, 120))
    assert judge(pack_with(400, 280, 440, 320), tip).verdict == "unsure"
    assert judge(pack_with(400, 360, 440, 400), tip).verdict == "right"
