"""The real clip of a finger on a poster, and a pack whose cards all lie where it is held."""

import json
from dataclasses import replace
from itertools import islice

import numpy as np

from boards.pack import Picture, Place
from boards.referee.sources import open_source
from tests.vision.camera import table
from vision.camera.registration import BoardFinder


def frames(shared_data, first, last, step=1):
    return list(islice(open_source(str(shared_data / "footage/poster/clip.mp4")), first, last, step))


def pack(shared_data, labelled_frame):
    """The cards are 16 px wide, round the labelled tip of that frame."""
    case = shared_data / "footage/poster"
    board = Picture.from_file_data((case / "board.jpg").read_bytes())
    (tip,) = json.loads((case / "truth.json").read_bytes())["tips"][str(labelled_frame)]
    ((frame, _),) = frames(shared_data, labelled_frame, labelled_frame + 1)
    x, y = BoardFinder(board.pixels).find(frame).to_picture(np.array(tip, float)).tolist()
    small = replace(table.pack(), name="Poster", board=board, extras={})
    places = (Place.from_box(x - 8, y - 8, x + 8, y + 8),)
    return replace(
        small, cards=tuple(replace(c, places=places, zone=small.zone_of(x, y)) for c in small.cards)
    )
