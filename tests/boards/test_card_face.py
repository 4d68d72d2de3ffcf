from dataclasses import replace

import numpy as np
import pytest

from boards.card_face import FRAME_COLOURS, draw_card_face
from boards.pack import COLOURS, YELLOW_KINDS, Card, Picture, Place

RED = (255, 0, 0)
CARD = Card(
    1, Picture.from_pixels(np.full((40, 80, 3), RED, np.uint8)), "green", 7, (Place.from_box(0, 0, 9, 9),)
)


@pytest.mark.parametrize("colour", COLOURS)
def test_the_frame_is_unbroken_and_the_picture_keeps_its_shape(colour):
    face = draw_card_face(replace(CARD, colour=colour))
    assert face.shape == (1050, 750, 3)
    assert (np.concatenate([face[20], face[-20], face[:, 20], face[:, -20]]) == FRAME_COLOURS[colour]).all()
    rows, columns = np.nonzero((face == RED).all(axis=2))
    assert np.ptp(columns) + 1 == 2 * (np.ptp(rows) + 1)


@pytest.mark.parametrize("zone", [24, 999_999])
def test_the_zone_stands_at_the_top_left(zone):
    rows, columns = np.nonzero((draw_card_face(CARD) != draw_card_face(replace(CARD, zone=zone))).any(axis=2))
    assert rows.max() < 166 and columns.min() > 44 and columns.max() < 204


def test_each_colour_has_a_shape_of_its_own():
    shapes = [
        (draw_card_face(replace(CARD, colour=colour))[:180, 500:] != FRAME_COLOURS[colour]).any(axis=2)
        for colour in COLOURS
    ]
    assert all(
        (first != second).sum() > 2000 for index, first in enumerate(shapes) for second in shapes[:index]
    )


def test_each_yellow_kind_looks_different():
    faces = {
        draw_card_face(replace(CARD, colour="yellow", yellow_kind=kind), 150).tobytes()
        for kind in YELLOW_KINDS
    }
    assert len(faces) == 4
